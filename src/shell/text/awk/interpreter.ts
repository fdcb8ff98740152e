import type { Pattern } from '../pattern';
import type { Tool } from '../tool';
import { callBuiltIn, RECORD, type Evaluator, type Slot } from './built-ins';
import { Memory, type Cell } from './memory';
import { Streams } from './streams';
import type { Expression, Jump, Place, Program, Rule, Statement } from './syntax';
import { compare, fromInput, isTrue, numberOf, UNSET, type Value } from './values';

type Of<Kind> = Extract<Expression | Statement, { kind: Kind }>;

const MOST_CALLS_DEEP = 1000;

/** Thrown to leave a loop, a function, a record or the program. */
class Leaving {
  constructor(
    readonly to: Jump,
    readonly value: Value,
  ) {}
}

/** Runs `part`, and gives back the jump that ended it, if it is one of these. */
async function catching(jumps: Jump[], part: () => Promise<unknown>): Promise<Leaving | undefined> {
  try {
    await part();
    return undefined;
  } catch (thrown) {
    if (thrown instanceof Leaving && jumps.includes(thrown.to)) return thrown;
    throw thrown;
  }
}

export class AwkInterpreter implements Evaluator {
  readonly memory: Memory;
  readonly streams: Streams;
  private readonly openRanges = new Set<Rule>();
  private depth = 0;

  constructor(
    readonly tool: Tool,
    private readonly program: Program,
    operands: string[],
  ) {
    this.memory = new Memory(tool);
    this.streams = new Streams(tool, this.memory, operands);
  }

  /** `settings` are like `NAME=VALUE`. */
  async run(settings: string[]): Promise<void> {
    const { begin, rules, end } = this.program;
    for (const setting of settings)
      if (!this.streams.assign(setting)) this.tool.fail(`'${setting}' is not in NAME=VALUE form`);
    const stray = await catching(['next', 'nextfile', 'break', 'continue', 'return'], async () => {
      await catching(['exit'], async () => {
        await this.perform({ kind: 'block', body: begin });
        if (rules.length + end.length > 0) await this.readRecords();
      });
      await catching(['exit'], () => this.perform({ kind: 'block', body: end }));
    });
    if (stray) this.tool.fail(`\`${stray.to}' is not allowed here`);
    await this.streams.closePipes();
  }

  async evaluate(expression: Expression): Promise<Value> {
    const { memory } = this;
    switch (expression.kind) {
      case 'literal':
        return expression.value;
      case 'pattern':
        return Number(memory.pattern(expression.source).test(memory.text(memory.field(0))));
      case 'list': {
        const [only, another] = expression.items;
        return only && !another ? this.evaluate(only) : this.tool.fail('syntax error at a list');
      }
      case 'unary': {
        const value = await this.evaluate(expression.operand);
        return expression.operator === '!'
          ? Number(!isTrue(value))
          : numberOf(value) * (expression.operator === '-' ? -1 : 1);
      }
      case 'binary':
        return this.binary(expression);
      case 'choice':
        return this.evaluate((await this.holds(expression.test)) ? expression.yes : expression.no);
      case 'assign':
        return this.assign(expression);
      case 'in':
        return Number(memory.table(expression.name).has(await this.key(expression.subscripts)));
      case 'call':
        return this.invoke(expression);
      case 'getline':
        return this.getline(expression);
      default:
        return (await this.slot(expression)).get();
    }
  }

  async patternOf(expression: Expression): Promise<Pattern> {
    return this.memory.pattern(expression.kind === 'pattern' ? expression.source : await this.text(expression));
  }

  async slot(place: Place): Promise<Slot> {
    const { memory } = this;
    if (place.kind === 'variable')
      return { get: () => memory.get(place.name), set: (value) => memory.set(place.name, value) };
    if (place.kind === 'field') {
      const index = Math.trunc(numberOf(await this.evaluate(place.index)));
      return { get: () => memory.field(index), set: (value) => memory.setField(index, value) };
    }
    const [key, table] = [await this.key(place.subscripts), memory.table(place.name)];
    if (!table.has(key)) table.set(key, UNSET);
    return { get: () => table.get(key) ?? UNSET, set: (value) => table.set(key, value) };
  }

  private async readRecords(): Promise<void> {
    const { streams } = this;
    for (let record = await streams.nextRecord(); record !== undefined; record = await streams.nextRecord()) {
      this.memory.setField(0, record);
      const left = await catching(['next', 'nextfile'], async () => {
        for (const rule of this.program.rules) if (await this.applies(rule)) await this.perform(rule.action);
      });
      if (left?.to === 'nextfile') streams.skipFile();
    }
  }

  private async applies(rule: Rule): Promise<boolean> {
    const { from, to } = rule;
    if (!this.openRanges.has(rule) && from && !(await this.holds(from))) return false;
    if (to) this.openRanges[(await this.holds(to)) ? 'delete' : 'add'](rule);
    return true;
  }

  private async holds(test: Expression): Promise<boolean> {
    return isTrue(await this.evaluate(test));
  }

  private async text(expression: Expression): Promise<string> {
    return this.memory.text(await this.evaluate(expression));
  }

  private async key(subscripts: Expression[]): Promise<string> {
    const parts: string[] = [];
    for (const subscript of subscripts) parts.push(await this.text(subscript));
    return parts.join(this.memory.setting('SUBSEP'));
  }

  private arithmetic(a: number, operator: string, b: number): number {
    if ('/%'.includes(operator) && b === 0) this.tool.fail('division by zero attempted');
    return { '+': a + b, '-': a - b, '*': a * b, '/': a / b, '%': a % b }[operator] ?? a ** b;
  }

  private async binary({ operator, left, right }: Of<'binary'>): Promise<Value> {
    if (operator === '&&') return Number((await this.holds(left)) && (await this.holds(right)));
    if (operator === '||') return Number((await this.holds(left)) || (await this.holds(right)));
    if (operator === ' ') return this.tool.bounded((await this.text(left)) + (await this.text(right)));
    const a = await this.evaluate(left);
    if (operator.endsWith('~'))
      return Number((await this.patternOf(right)).test(this.memory.text(a)) === (operator === '~'));
    const b = await this.evaluate(right);
    if (!/[<=>]/.test(operator)) return this.arithmetic(numberOf(a), operator, numberOf(b));
    const order = compare(a, b, (value) => this.memory.text(value));
    return Number(operator === '!=' ? order !== 0 : operator.includes(order < 0 ? '<' : order > 0 ? '>' : '='));
  }

  private async assign({ place, operator, value, givesOld }: Of<'assign'>): Promise<Value> {
    const given = await this.evaluate(value);
    const slot = await this.slot(place);
    const old = numberOf(slot.get());
    const result = operator ? this.arithmetic(old, operator, numberOf(given)) : given;
    slot.set(result);
    return givesOld ? old : result;
  }

  private async invoke({ name, args }: Of<'call'>): Promise<Value> {
    const { memory, tool } = this;
    const { parameters, body } = this.program.functions.get(name) ?? {};
    if (!parameters || !body) return callBuiltIn(this, name, args);
    const cells: Cell[] = [];
    for (const argument of args) {
      const caller = argument.kind === 'variable' ? memory.cell(argument.name) : undefined;
      cells.push(caller ? { ...caller, caller } : { value: await this.evaluate(argument) });
    }
    tool.step(10);
    // Waiting empties the stack, so that the limit is the same in every browser.
    await Promise.resolve();
    if (++this.depth > MOST_CALLS_DEEP) tool.fail(`functions are nested over ${MOST_CALLS_DEEP} deep`);
    const { locals } = memory;
    memory.locals = new Map(parameters.map((parameter, at) => [parameter, cells[at] ?? {}]));
    try {
      return (await catching(['return'], () => this.perform(body)))?.value ?? UNSET;
    } finally {
      memory.locals = locals;
      this.depth--;
    }
  }

  private async getline({ place = RECORD, file, command }: Of<'getline'>): Promise<number> {
    const source = file ?? command;
    const record = await (source ? this.streams.readFrom(await this.text(source), !file) : this.streams.nextRecord());
    if (typeof record !== 'string') return record === null ? -1 : 0;
    (await this.slot(place)).set(fromInput(record));
    return 1;
  }

  private async perform(statement: Statement | undefined): Promise<unknown> {
    const { memory } = this;
    if (!statement) return;
    switch (statement.kind) {
      case 'block':
        for (const inner of statement.body) await this.perform(inner);
        return;
      case 'expression':
        return this.evaluate(statement.expression);
      case 'if':
        return this.perform((await this.holds(statement.test)) ? statement.yes : statement.no);
      case 'loop':
        return this.loop(statement);
      case 'each':
        for (const key of [...memory.table(statement.name).keys()]) {
          memory.set(statement.variable, key);
          if (!(await this.round(statement.body))) break;
        }
        return;
      case 'delete': {
        const table = memory.table(statement.name);
        return statement.subscripts ? table.delete(await this.key(statement.subscripts)) : table.clear();
      }
      case 'jump': {
        const value = statement.value ? await this.evaluate(statement.value) : UNSET;
        if (statement.to === 'exit' && statement.value) this.tool.call.exitCode = numberOf(value) & 0xff;
        throw new Leaving(statement.to, value);
      }
      default:
        return this.print(statement);
    }
  }

  /** Whether the loop goes on. */
  private async round(body: Statement): Promise<boolean> {
    this.tool.step(5);
    return (await catching(['break', 'continue'], () => this.perform(body)))?.to !== 'break';
  }

  private async loop({ start, test, step, body, testsLast }: Of<'loop'>): Promise<void> {
    if (start) await this.evaluate(start);
    if (testsLast && !(await this.round(body))) return;
    while ((!test || (await this.holds(test))) && (await this.round(body))) if (step) await this.evaluate(step);
  }

  private async print({ kind, args, redirection }: Of<'print' | 'printf'>): Promise<void> {
    const { memory } = this;
    const parts: string[] = [];
    if (kind === 'printf') parts.push(memory.text(await callBuiltIn(this, 'sprintf', args)));
    else
      for (const argument of args.length > 0 ? args : [RECORD])
        parts.push(memory.text(await this.evaluate(argument), 'OFMT'));
    const bytes = parts.join(memory.setting('OFS')) + (kind === 'print' ? memory.setting('ORS') : '');
    if (redirection) await this.streams.writeTo(await this.text(redirection.target), redirection.operator, bytes);
    else this.tool.write(bytes);
  }
}
