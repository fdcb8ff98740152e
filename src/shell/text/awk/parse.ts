import { unescaped } from '../bytes';
import type { Tool } from '../tool';
import { isPlace, JUMPS, type Expression, type Place, type Program, type Statement } from './syntax';

const SPACE = /^(?:[ \t\r]|\\\n|#.*)*/;
const TOKEN =
  /^(?:"(?:\\[^]|[^"\\\n])*"|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|\w+|\+\+|--|&&|\|\||>>|!~|\*\*=?|[-+*/%^<>=!]=|[^])/;
const PATTERN = /^\/((?:\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\\n])*\]|[^/\\\n[])*)\//;
const KEYWORDS = [...JUMPS, ...'BEGIN END function if else while do for in delete print printf getline'.split(' ')];
const BUILT_INS = /^(length|substr|index|split|g?sub|gensub|match|sprintf|to(upp|low)er|int|sqrt|close|system|fflush)$/;
const UNREPEATABLE = /^(s?rand|systime|strftime|mktime)$/;
/** gawk's, which would otherwise pass for ordinary variables. */
const UNSUPPORTED = /^(IGNORECASE|PROCINFO|FIELDWIDTHS|FPAT|RT|ARGIND|BEGINFILE|ENDFILE|ARGV|ARGC|switch)$/;
const COMPARISONS = ['<', '<=', '==', '!=', '>=', '>'];
const ONE: Expression = { kind: 'literal', value: 1 };

class Parser {
  private readonly program: Program = { begin: [], rules: [], end: [], functions: new Map() };
  private readonly called = new Set<string>();
  /** Among the arguments of `print`, a bare `>` redirects. */
  private printing = false;

  constructor(
    private readonly tool: Tool,
    private rest: string,
  ) {}

  parse(): Program {
    for (this.skip('\n', ';'); this.peek(); this.skip('\n', ';')) this.item();
    for (const name of this.called) {
      if (UNREPEATABLE.test(name))
        this.tool.fail('chance and time cannot be replayed. Pass the time in with -v now="$(date +%s)".');
      if (!this.program.functions.has(name))
        this.tool.fail(`the function ${name} is not defined, or not supported here`);
    }
    return this.program;
  }

  private peek(): string {
    this.rest = this.rest.replace(SPACE, '');
    return TOKEN.exec(this.rest)?.[0] ?? '';
  }

  private next(): string {
    const token = this.peek();
    this.rest = this.rest.slice(token.length);
    return token;
  }

  private accept(...tokens: string[]): string | undefined {
    return tokens.includes(this.peek()) ? this.next() : undefined;
  }

  private skip(...tokens: string[]): void {
    while (this.accept(...tokens));
  }

  private expect(token: string): void {
    if (!this.accept(token)) this.refuse();
  }

  private refuse(): never {
    return this.tool.fail(`syntax error at ${this.peek() ? `'${this.rest.slice(0, 20)}'` : 'the end of the program'}`);
  }

  private name(): string {
    const name = this.peek();
    if (UNSUPPORTED.test(name)) this.tool.unsupported(name);
    return /^[A-Za-z_]/.test(name) && !KEYWORDS.includes(name) ? this.next() : this.refuse();
  }

  private item(): void {
    const { program } = this;
    if (this.accept('BEGIN')) return void program.begin.push(this.block());
    if (this.accept('END')) return void program.end.push(this.block());
    if (this.accept('function')) {
      const name = this.name();
      const parameters = this.enclosed('(', ')').map((item) => (item.kind === 'variable' ? item.name : this.refuse()));
      this.skip('\n');
      return void program.functions.set(name, { parameters, body: this.block() });
    }
    const [from, to] = this.peek() === '{' ? [] : this.list();
    if (!['{', '\n', ';', ''].includes(this.peek())) this.refuse();
    program.rules.push({ from, to, action: this.peek() === '{' ? this.block() : { kind: 'print', args: [] } });
  }

  private block(): Statement {
    const body: Statement[] = [];
    this.expect('{');
    for (this.skip('\n', ';'); !this.accept('}'); this.skip('\n', ';')) body.push(this.statement());
    return { kind: 'block', body };
  }

  private condition(): Expression {
    const [test, extra] = this.enclosed('(', ')');
    return test && !extra ? test : this.refuse();
  }

  private statement(): Statement {
    this.skip('\n');
    if (this.peek() === '{') return this.block();
    if (this.accept(';')) return { kind: 'block', body: [] };
    if (this.accept('while')) return { kind: 'loop', test: this.condition(), body: this.statement() };
    if (this.accept('for')) return this.forLoop();
    if (this.accept('if')) {
      const [test, yes] = [this.condition(), this.statement()];
      this.skip('\n', ';');
      return { kind: 'if', test, yes, no: this.accept('else') ? this.statement() : undefined };
    }
    const statement = this.simpleStatement();
    return this.accept(';', '\n') || this.peek() === '}' ? statement : this.refuse();
  }

  private forLoop(): Statement {
    const each = /^\s*\(\s*(\w+)\s+in\s+(\w+)\s*\)/.exec(this.rest);
    if (each) {
      const [whole, variable = '', name = ''] = each;
      this.rest = this.rest.slice(whole.length);
      return { kind: 'each', variable, name, body: this.statement() };
    }
    this.expect('(');
    const [start, test, step] = [';', ';', ')'].map((end) => {
      this.skip('\n');
      const part = this.peek() === end ? undefined : this.expression();
      this.expect(end);
      return part;
    });
    return { kind: 'loop', start, test, step, body: this.statement() };
  }

  private simpleStatement(): Statement {
    const ends = (): boolean => [';', '\n', '}', '>', '>>', '|'].includes(this.peek());
    const to = JUMPS.find((jump) => this.accept(jump));
    if (to) return { kind: 'jump', to, value: ends() ? undefined : this.expression() };
    if (this.accept('delete'))
      return { kind: 'delete', name: this.name(), subscripts: ends() ? undefined : this.enclosed('[', ']') };
    if (this.accept('do')) {
      const body = this.statement();
      this.skip('\n', ';');
      this.expect('while');
      return { kind: 'loop', body, test: this.condition(), testsLast: true };
    }
    const kind = (['print', 'printf'] as const).find((word) => this.accept(word));
    if (!kind) return { kind: 'expression', expression: this.expression() };
    this.printing = true;
    const listed = ends() ? [] : this.list();
    const operator = this.accept('>', '>>', '|');
    const redirection = operator ? { operator, target: this.concatenation() } : undefined;
    this.printing = false;
    const [first, second] = listed;
    return { kind, args: first?.kind === 'list' && !second ? first.items : listed, redirection };
  }

  private list(): Expression[] {
    const items = [this.expression()];
    while (this.accept(',')) {
      this.skip('\n');
      items.push(this.expression());
    }
    return items;
  }

  private enclosed(open: string, close: string): Expression[] {
    const { printing } = this;
    this.expect(open);
    this.printing = false;
    const items = this.peek() === close ? [] : this.list();
    this.printing = printing;
    this.expect(close);
    return items;
  }

  private expression(): Expression {
    const test = this.binary(['||'], () => this.binary(['&&'], () => this.membership()));
    if (!this.accept('?')) return test;
    const yes = this.expression();
    this.expect(':');
    return { kind: 'choice', test, yes, no: this.expression() };
  }

  private binary(operators: string[], operand: () => Expression): Expression {
    let left = operand();
    for (let operator = this.accept(...operators); operator; operator = this.accept(...operators)) {
      if (operator === '&&' || operator === '||') this.skip('\n');
      left = { kind: 'binary', operator, left, right: operand() };
    }
    return left;
  }

  private membership(): Expression {
    const comparisons = COMPARISONS.filter((operator) => operator !== '>' || !this.printing);
    const key = this.binary(['~', '!~'], () => this.binary(comparisons, () => this.piped()));
    return this.accept('in')
      ? { kind: 'in', name: this.name(), subscripts: key.kind === 'list' ? key.items : [key] }
      : key;
  }

  private piped(): Expression {
    const command = this.concatenation();
    if (this.printing || !this.accept('|')) return command;
    this.expect('getline');
    return { kind: 'getline', command, place: this.getlinePlace() };
  }

  private concatenation(): Expression {
    const sum = (): Expression => this.binary(['+', '-'], () => this.binary(['*', '/', '%'], () => this.unary()));
    let left = sum();
    while (/^([\w"$(.]|!$|\+\+|--)/.test(this.peek()) && !KEYWORDS.includes(this.peek()))
      left = { kind: 'binary', operator: ' ', left, right: sum() };
    return left;
  }

  private unary(): Expression {
    const operator = this.accept('!', '-', '+');
    if (operator) return { kind: 'unary', operator, operand: this.unary() };
    const left = this.changed();
    return this.accept('^', '**') ? { kind: 'binary', operator: '^', left, right: this.unary() } : left;
  }

  /** A primary, with whatever assigns to it. */
  private changed(): Expression {
    const place = this.primary();
    if (!isPlace(place)) return place;
    const step = this.accept('++', '--');
    if (step) return { kind: 'assign', place, operator: step.charAt(0), value: ONE, givesOld: true };
    const operator = this.accept('=', '+=', '-=', '*=', '/=', '%=', '^=');
    return operator ? { kind: 'assign', place, operator: operator.slice(0, -1), value: this.expression() } : place;
  }

  private place(): Place {
    const place = this.primary();
    return isPlace(place) ? place : this.refuse();
  }

  private getlinePlace(): Place | undefined {
    return /^[A-Za-z_$]/.test(this.peek()) ? this.place() : undefined;
  }

  private primary(): Expression {
    const token = this.peek();
    if (/^"./s.test(token)) return { kind: 'literal', value: unescaped(this.next().slice(1, -1)) };
    if (/^(0\d|0x)/.test(this.rest)) this.tool.unsupported('an octal or hexadecimal number');
    if (/^\.?\d/.test(token)) return { kind: 'literal', value: Number(this.next()) };
    if (this.accept('$')) return { kind: 'field', index: this.primary() };
    if (this.accept('++', '--')) return { kind: 'assign', place: this.place(), operator: token.charAt(0), value: ONE };
    if (this.accept('getline'))
      return { kind: 'getline', place: this.getlinePlace(), file: this.accept('<') ? this.primary() : undefined };
    if (token === '(') return { kind: 'list', items: this.enclosed('(', ')') };
    if (token.startsWith('/')) {
      const [whole, source = ''] = PATTERN.exec(this.rest) ?? this.refuse();
      this.rest = this.rest.slice(whole.length);
      return { kind: 'pattern', source };
    }
    const name = this.name();
    if (BUILT_INS.test(name))
      return { kind: 'call', name, args: name === 'length' && this.peek() !== '(' ? [] : this.enclosed('(', ')') };
    if (this.rest.startsWith('(')) {
      this.called.add(name);
      return { kind: 'call', name, args: this.enclosed('(', ')') };
    }
    return this.peek() === '['
      ? { kind: 'element', name, subscripts: this.enclosed('[', ']') }
      : { kind: 'variable', name };
  }
}

export function parseProgram(tool: Tool, source: string): Program {
  return new Parser(tool, source).parse();
}
