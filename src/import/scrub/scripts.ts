import { Bash } from 'just-bash/browser';
import { fieldsOf } from '../../api/merge-patch';
import type { Documents } from './documents';
import { hole, joined, spelled, type Flow, type Sink, type Text } from './flow';
import { runProgram, type Shell } from './programs';

type Script = ReturnType<Bash['transform']>['ast'];
type Statement = Script['statements'][number];
type Command = Statement['pipelines'][number]['commands'][number];
type Simple = Extract<Command, { type: 'SimpleCommand' }>;
type Word = Simple['args'][number];
type Part = Word['parts'][number];

const SYNTAX =
  'if then elif else fi for in do done while until case esac function time eq ne lt le gt ge ' +
  'HOME PWD USER PATH IFS REPLY RANDOM SECONDS BASH_REMATCH PIPESTATUS';

/** A comment with a quote in it may as well be the end of a string. */
const COMMENT = /^\s*#(.*)|\s#\s([^\n'"`()\\]*)$/gm;

/** Follows the values of shell scripts to the commands that use them. */
export class Scripts implements Shell {
  readonly script: Sink = { name: 'script', take: (text) => void this.run(text) };
  private readonly parser = new Bash();
  private readonly functions = new Set<string>();

  constructor(
    readonly flow: Flow,
    readonly documents: Documents,
  ) {
    flow.mask.keep(SYNTAX);
    flow.fill(hole('KUBE_EDITOR') + hole('EDITOR'), this.script);
    flow.fill(hole('KUBECONFIG'), flow.searched);
  }

  file(name: Text): string {
    this.flow.send(name, this.flow.searched);
    return `\ue002${spelled(name).split('/').at(-1)?.replaceAll('\ue000', '')}`;
  }

  isFunction(name: string): boolean {
    return this.functions.has(name);
  }

  assign(name: string, value: Text): void {
    this.flow.mask.keep(name);
    this.flow.assign(name, value);
  }

  /** Returns what it may print. */
  run(script: Text): Text {
    this.flow.fill(script, this.script);
    for (const [, whole, trailing] of script.matchAll(COMMENT)) this.flow.unread.take(whole ?? trailing ?? '');
    const tree = this.parse(script);
    if (tree) return this.statements(tree.statements, '');
    // It cannot run. Its words stay legible, but for those that may be values.
    const values = /(?:=|\s--\S+\s+|:\s)(?:'[^']*'|"[^"]*"|\S+)/g;
    this.flow.searched.take(script.replace(COMMENT, '').replace(values, ' '));
    return '';
  }

  private parse(script: Text): Script | undefined {
    try {
      return this.parser.transform(script).ast;
    } catch {
      return undefined;
    }
  }

  private statements(statements: readonly Statement[] | null, input: Text): Text {
    const pipelines = (statements ?? []).flatMap(({ pipelines }) => pipelines);
    return this.flow.anyOf(
      pipelines.map(({ commands }) => commands.reduce((piped, command) => this.command(command, piped), input)),
    );
  }

  private command(command: Command, piped: Text): Text {
    let input = piped;
    const outputs: string[] = [];
    for (const { operator, target } of command.redirections) {
      if (target.type === 'HereDoc') this.flow.mask.keep(target.delimiter);
      if (target.type === 'HereDoc') input = this.flow.anyOf([this.hereDocument(target.content)]);
      else if (operator === '<<<') input = this.flow.anyOf([this.word(target)]);
      else if (operator === '<') input = hole(this.file(this.word(target)));
      else outputs.push(this.file(this.word(target)));
    }
    const output = this.body(command, input);
    for (const file of outputs) this.flow.assign(file, output);
    return output;
  }

  private body(command: Command, input: Text): Text {
    const all = (...blocks: (Statement[] | null)[]): Text =>
      this.flow.anyOf(blocks.map((block) => this.statements(block, input)));
    switch (command.type) {
      case 'SimpleCommand':
        return this.simple(command, input);
      case 'If':
        return all(...command.clauses.flatMap(({ condition, body }) => [condition, body]), command.elseBody);
      case 'For':
        this.assign(command.variable, this.flow.anyOf((command.words ?? []).map((word) => this.word(word))));
        return all(command.body);
      case 'CStyleFor':
        this.compare([command.init, command.condition, command.update]);
        return all(command.body);
      case 'While':
      case 'Until':
        return all(command.condition, command.body);
      case 'Case':
        this.compare([command.word, command.items.map(({ patterns }) => patterns)]);
        return all(...command.items.map(({ body }) => body));
      case 'Subshell':
      case 'Group':
        return all(command.body);
      case 'FunctionDef':
        this.functions.add(command.name);
        this.assign(command.name, this.command(command.body, ''));
        return '';
      default:
        this.compare(command.expression);
        return '';
    }
  }

  private simple({ assignments, name, args }: Simple, input: Text): Text {
    for (const { name: variable, value, array } of assignments)
      for (const word of array ?? (value ? [value] : [])) this.assign(variable.replace(/\[.*/, ''), this.word(word));
    if (!name) return '';
    const words = [name, ...args].map((word) => this.word(word));
    return runProgram(this, words, input);
  }

  /** Sends every word and variable under a node of a test, a sum or a pattern to be searched for. */
  private compare(node: unknown): void {
    if (typeof node !== 'object' || node === null) return;
    const { type, name, variable, value, command, originalText } = fieldsOf(node);
    if (type === 'Word') return this.flow.send(this.word(node as Word), this.flow.searched);
    if (type === 'ArithCommandSubst') this.run(String(command));
    if (type === 'ArithmeticExpression') this.flow.mask.search(String(originalText ?? ''));
    if (type === 'ArithNumber') this.flow.mask.keep(String(value));
    if (type === 'ArithVariable' || type === 'ArithAssignment') {
      this.flow.mask.search(String(name ?? variable));
      this.flow.fill(hole(String(name ?? variable)), this.flow.searched);
    }
    for (const child of Object.values(node)) this.compare(child);
  }

  private hereDocument({ parts }: Word): Text {
    return parts.map((part) => this.part(part)).join('');
  }

  private word({ parts }: { parts: Part[] }): Text {
    return joined(parts.map((part) => this.part(part)));
  }

  private part(part: Part): Text {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'Escaped':
        return part.value;
      case 'DoubleQuoted':
        return this.word(part);
      case 'Glob':
        return part.pattern;
      case 'TildeExpansion':
        return '~';
      case 'ParameterExpansion':
        return this.expansion(part);
      case 'CommandSubstitution':
        return this.statements(part.body.statements, '');
      case 'ProcessSubstitution': {
        const name = `substitution${this.flow.anyOf([]).replace(/\D/g, '')}`;
        this.flow.assign(this.file(name), this.statements(part.body.statements, ''));
        return name;
      }
      case 'BraceExpansion':
        return this.flow.anyOf(
          part.items.map((item) => (item.type === 'Word' ? this.word(item.word) : `${item.start}..${item.end}`)),
        );
      default:
        this.compare(part);
        return this.flow.anyOf([]);
    }
  }

  private expansion({ parameter, operation }: Extract<Part, { type: 'ParameterExpansion' }>): Text {
    // Every argument of a function may be any of its parameters.
    const name = parameter.replace(/\[.*/, '').replace(/^(?:\d+|\*)$/, '@');
    if (/^[A-Z_]+$/.test(name)) this.flow.mask.search(name);
    if (operation && 'word' in operation && operation.word) this.assign(name, this.word(operation.word));
    else this.compare(operation);
    return hole(name);
  }
}
