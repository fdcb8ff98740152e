import { required } from '../../engine/required';
import { FUNCTIONS } from './functions';
import { TemplateError, tokensOf, unquoted, type Token } from './tokens';
import { Float, quoted, type Value } from './values';

// The grammar of Go's text/template (Go 1.24, text/template/parse/parse.go).

type Term =
  | { type: 'constant'; value: Value }
  | { type: 'variable' | 'function'; name: string }
  | { type: 'dot' }
  | { type: 'group'; pipeline: Pipeline };

/** A term and the fields after it, such as `$node.spec.taints`. */
export type Operand = Term & { fields: string[]; at: number; text: string };
export type Command = [Operand, ...Operand[]];

export interface Pipeline {
  variables: string[];
  /** With `=`, and not `:=`. */
  assigns: boolean;
  commands: Command[];
}

export interface Control {
  type: 'if' | 'with' | 'range';
  pipeline: Pipeline;
  body: Node[];
  otherwise: Node[];
}

export type Node =
  | Control
  | { type: 'text'; text: string }
  | { type: 'action'; pipeline: Pipeline }
  | { type: 'break' | 'continue' }
  | { type: 'template'; name: string; pipeline?: Pipeline };

/** By name. The one that runs is `MAIN`. */
export type Templates = Map<string, Node[]>;
export const MAIN = 'output';

const CONSTANTS = new Map<string, Value>(Object.entries({ true: true, false: false, nil: null }));
const MOST_NESTING = 100;

function numberOf({ text, at }: Token): Value {
  const digits = text.replace(/^[+-]/, '').replace(/(?<=[\da-f])_(?=[\da-f])/gi, '');
  const amount = Number(digits.replace(/^0(?=\d+$)/, '0o')) * (text.startsWith('-') ? -1 : 1);
  if (!Number.isFinite(amount)) throw new TemplateError(`bad number syntax: "${text}"`, at);
  if (/^[\d.]*[.e]/i.test(digits)) return new Float(amount);
  if (!Number.isSafeInteger(amount)) throw new TemplateError(`a number as large as ${text} is not supported here`, at);
  return amount;
}

class Parser {
  readonly templates: Templates = new Map();
  private readonly tokens: Token[];
  private next = 0;
  private variables = ['$'];
  private loops = 0;
  private nesting = 0;

  constructor(private readonly source: string) {
    this.tokens = tokensOf(source);
    const nodes = this.nodes();
    if (this.peek().type !== 'eof') this.refuse(`unexpected {{${this.peek(1).text}}}`);
    this.define(MAIN, nodes);
  }

  private peek(ahead: number = 0): Token {
    return this.tokens[this.next + ahead] ?? required(this.tokens.at(-1));
  }

  private take(): Token {
    this.next++;
    return this.peek(-1);
  }

  private accept(text: string): boolean {
    const found = this.peek().text === text;
    if (found) this.next++;
    return found;
  }

  private refuse(problem: string): never {
    throw new TemplateError(problem, this.peek().at);
  }

  private unexpected(context: string): never {
    const { type, text } = this.peek();
    return this.refuse(type === 'eof' ? 'unexpected EOF' : `unexpected ${quoted(text)} in ${context}`);
  }

  private close(context: string): void {
    if (!this.accept('}}')) this.unexpected(context);
  }

  private nested<T>(read: () => T): T {
    if (++this.nesting > MOST_NESTING) this.refuse(`nesting over ${MOST_NESTING} deep is not supported here`);
    const result = read();
    this.nesting--;
    return result;
  }

  private define(name: string, nodes: Node[]): void {
    const isBlank = (list: Node[] = []): boolean => list.every((node) => node.type === 'text' && !node.text.trim());
    if (isBlank(this.templates.get(name))) this.templates.set(name, nodes);
    else if (!isBlank(nodes)) this.refuse(`template: multiple definition of template "${name}"`);
  }

  /** Up to an `else`, an `end` or the end of the text. */
  private nodes(): Node[] {
    const nodes: Node[] = [];
    for (let token = this.peek(); token.type !== 'eof'; token = this.peek()) {
      if (token.type === 'open' && ['else', 'end'].includes(this.peek(1).text)) break;
      this.next++;
      if (token.type === 'text') nodes.push({ type: 'text', text: token.text });
      else if (this.nesting === 0 && this.accept('define')) this.definition();
      else nodes.push(this.nested(() => this.action()));
    }
    return nodes;
  }

  private end(): void {
    if (!this.accept('{{')) this.unexpected('input');
    if (!this.accept('end')) this.refuse('expected end; found {{else}}');
    this.close('end');
  }

  private templateName(context: string): string {
    return this.peek().type === 'string' ? unquoted(this.take()) : this.unexpected(context);
  }

  private definition(): void {
    const name = this.templateName('define clause');
    this.close('define clause');
    this.templateBody(name);
  }

  private templateBody(name: string): void {
    const { variables, loops } = this;
    [this.variables, this.loops] = [['$'], 0];
    const nodes = this.nested(() => this.nodes());
    this.define(name, nodes);
    this.end();
    [this.variables, this.loops] = [variables, loops];
  }

  private action(): Node {
    const { text: word } = this.take();
    if (word === 'if' || word === 'with' || word === 'range') return this.control(word);
    if (word === 'break' || word === 'continue') {
      this.close(`{{${word}}}`);
      return this.loops > 0 ? { type: word } : this.refuse(`{{${word}}} outside {{range}}`);
    }
    if (word === 'template' || word === 'block') {
      const name = this.templateName(`${word} clause`);
      const pipeline = word === 'template' && this.accept('}}') ? undefined : this.pipeline(`${word} clause`);
      if (word === 'block') this.templateBody(name);
      return { type: 'template', name, pipeline };
    }
    this.next--;
    return { type: 'action', pipeline: this.pipeline('command') };
  }

  private control(type: Control['type']): Control {
    const { length } = this.variables;
    const pipeline = this.pipeline(type);
    this.loops += Number(type === 'range');
    const body = this.nodes();
    this.loops -= Number(type === 'range');
    const hasElse = this.peek(1).text === 'else' && this.accept('{{') && this.accept('else');
    // `else if` and `else with` share the `end` of the first.
    const chained = hasElse && type !== 'range' && this.accept(type);
    if (hasElse && !chained) this.close('else');
    const otherwise = chained ? [this.nested(() => this.control(type))] : this.nodes();
    if (!chained) this.end();
    this.variables.length = length;
    return { type, pipeline, body, otherwise };
  }

  private pipeline(context: string, closer: string = '}}'): Pipeline {
    const variables: string[] = [];
    let sign = ',';
    while (sign === ',' && this.peek().type === 'variable' && [':=', '=', ','].includes(this.peek(1).text)) {
      variables.push(this.take().text);
      sign = this.take().text;
      if (sign === ',' && (context !== 'range' || variables.length > 1))
        this.refuse(`too many declarations in ${context}`);
    }
    if (sign === ',' && variables.length > 0) this.refuse('range can only initialize variables');
    this.variables.push(...variables);
    const commands: Command[] = [];
    while (!this.accept(closer)) commands.push(this.command(context, closer));
    if (commands.length === 0) this.refuse(`missing value for ${context}`);
    const idle = commands.findIndex(([{ type, text }], at) => at > 0 && (type === 'constant' || text === '.'));
    if (idle > 0) this.refuse(`non executable command in pipeline stage ${idle + 1}`);
    return { variables, assigns: sign === '=', commands };
  }

  private command(context: string, closer: string): Command {
    const operands: Command = [this.operand(context)];
    while (!this.accept('|') && this.peek().text !== closer)
      operands.push(this.peek().spaced ? this.operand('operand') : this.unexpected('operand'));
    return operands;
  }

  private operand(context: string): Operand {
    const { at, type } = this.peek();
    const fields = type === 'field' ? [this.take().text.slice(1)] : [];
    const term: Term = type === 'field' ? { type: 'dot' } : this.term(context);
    const takesFields = type === 'field' || (term.type !== 'constant' && term.type !== 'dot');
    while (takesFields && this.peek().type === 'field' && !this.peek().spaced) fields.push(this.take().text.slice(1));
    const last = this.peek(-1);
    return { ...term, fields, at, text: this.source.slice(at, last.at + last.text.length) };
  }

  private term(context: string): Term {
    if (this.accept('.')) return { type: 'dot' };
    if (this.accept('('))
      return { type: 'group', pipeline: this.nested(() => this.pipeline('parenthesized pipeline', ')')) };
    if (['sign', 'close'].includes(this.peek().type)) this.unexpected(context);
    const token = this.take();
    const { type, text: name } = token;
    if (type === 'number') return { type: 'constant', value: numberOf(token) };
    if (type === 'string') return { type: 'constant', value: unquoted(token) };
    if (type === 'character') {
      const [letter, more] = unquoted(token);
      if (!letter || more) this.refuse(`malformed character constant: ${name}`);
      return { type: 'constant', value: letter.codePointAt(0) };
    }
    if (type === 'variable')
      return this.variables.includes(name) ? { type, name } : this.refuse(`undefined variable "${name}"`);
    if (CONSTANTS.has(name)) return { type: 'constant', value: CONSTANTS.get(name) };
    return FUNCTIONS.has(name) ? { type: 'function', name } : this.refuse(`function "${name}" not defined`);
  }
}

/** Throws `TemplateError`. */
export function parseGoTemplate(source: string): Templates {
  return new Parser(source).templates;
}
