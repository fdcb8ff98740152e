import { required } from '../../engine/required';
import { FUNCTIONS } from './functions';
import { MAIN, type Command, type Control, type Node, type Operand, type Pipeline, type Templates } from './parse';
import { TemplateError } from './tokens';
import { isInteger, isNil, isTrue, textOf, typeOf, type Value } from './values';

// Go 1.24, text/template/exec.go.

type Jump = 'break' | 'continue' | undefined;

const MOST = { steps: 5_000_000, letters: 64_000_000, depth: 400 };

/** One run of a template. What it printed before a `TemplateError` stays in `output`. */
export class Execution {
  output = '';
  private variables: { name: string; value: Value }[] = [];
  private steps = 0;
  private depth = 0;
  private running = MAIN;
  private place = { at: 0, text: '' };

  constructor(
    private readonly templates: Templates,
    private readonly allowsMissingKeys: boolean,
  ) {}

  run(dot: Value, name: string = MAIN): void {
    const nodes = this.templates.get(name) ?? this.refuse(`template "${name}" not defined`);
    const { variables, running } = this;
    [this.variables, this.running] = [[{ name: '$', value: dot }], name];
    this.walk(nodes, dot);
    [this.variables, this.running] = [variables, running];
  }

  private refuse(problem: string): never {
    throw new TemplateError(`executing "${this.running}" at <${this.place.text}>: ${problem}`, this.place.at);
  }

  private count(): void {
    if (++this.steps > MOST.steps || this.output.length > MOST.letters || this.depth > MOST.depth)
      this.refuse('the template passed its limit of steps, and may never end');
  }

  private walk(nodes: Node[], dot: Value): Jump {
    let jump: Jump;
    this.depth++;
    this.count();
    for (const node of nodes) if ((jump = this.step(node, dot))) break;
    this.depth--;
    return jump;
  }

  private step(node: Node, dot: Value): Jump {
    this.count();
    if (node.type === 'text') this.output += node.text;
    else if (node.type === 'template') this.run(node.pipeline && this.pipeline(node.pipeline, dot), node.name);
    else if (node.type === 'action') {
      const value = this.pipeline(node.pipeline, dot);
      if (node.pipeline.variables.length === 0) this.output += textOf(value ?? '<no value>');
    } else return 'body' in node ? this.control(node, dot) : node.type;
    return undefined;
  }

  private control(node: Control, dot: Value): Jump {
    const { length } = this.variables;
    const value = this.pipeline(node.pipeline, dot);
    let jump: Jump;
    if (node.type === 'range') jump = this.range(node, value) ? undefined : this.walk(node.otherwise, dot);
    else if (isTrue(value)) jump = this.walk(node.body, node.type === 'with' ? value : dot);
    else jump = this.walk(node.otherwise, dot);
    this.variables.length = length;
    // Go's range also catches a break in its own else.
    return node.type === 'range' && jump === 'break' ? undefined : jump;
  }

  private *entries(value: Value, variables: number): Generator<[Value, Value]> {
    if (Array.isArray(value) || value instanceof Map) yield* value.entries();
    else if (isInteger(value)) {
      if (variables > 1) this.refuse(`can't use ${value} to iterate over more than one variable`);
      for (let at = 0; at < value; at++) yield [at, typeof value === 'bigint' ? BigInt(at) : at];
    } else if (!isNil(value)) this.refuse(`range can't iterate over ${textOf(value)}`);
  }

  /** Whether there was anything to go through. */
  private range({ pipeline: { variables }, body }: Control, value: Value): boolean {
    const { length } = this.variables;
    let ran = false;
    for (const entry of this.entries(value, variables.length)) {
      ran = true;
      variables.forEach((name, at) => (this.variable(name).value = entry.at(at - variables.length)));
      const jump = this.walk(body, entry[1]);
      this.variables.length = length;
      if (jump === 'break') break;
    }
    return ran;
  }

  private variable(name: string): { value: Value } {
    return this.variables.findLast((variable) => variable.name === name) ?? this.refuse(`undefined variable: ${name}`);
  }

  private pipeline({ variables, assigns, commands }: Pipeline, dot: Value): Value {
    const [value] = commands.reduce<Value[]>((piped, command) => [this.command(command, dot, piped) ?? undefined], []);
    for (const name of variables)
      if (assigns) this.variable(name).value = value;
      else this.variables.push({ name, value });
    return value;
  }

  private command(command: Command, dot: Value, piped: Value[]): Value {
    const [first, ...rest] = command;
    if (first.type === 'function' && first.fields.length === 0) return this.call(first.name, command, dot, piped);
    const value = this.operand(first, dot);
    if (first.text === 'nil') this.refuse('nil is not a command');
    if (rest.length + piped.length > 0) this.refuse(`can't give argument to non-function ${first.text}`);
    return value;
  }

  private call(name: string, command: Command, dot: Value, piped: Value[]): Value {
    const { takes, variadic, stopsAt, run } = required(FUNCTIONS.get(name));
    const [first, ...operands] = command;
    const given = operands.length + piped.length;
    this.place = first;
    if (given < takes || (given > takes && !variadic))
      this.refuse(`wrong number of args for ${name}: want ${variadic ? 'at least ' : ''}${takes} got ${given}`);
    const values: Value[] = [];
    for (const operand of operands) {
      values.push(this.operand(operand, dot));
      if (isTrue(values.at(-1)) === stopsAt) return values.at(-1);
    }
    this.place = { at: first.at, text: command.map(({ text }) => text).join(' ') };
    try {
      const result = run([...values, ...piped]);
      if (typeof result === 'string') this.steps += result.length >> 4;
      return result;
    } catch (error) {
      if (!(error instanceof TemplateError || error instanceof RangeError)) throw error;
      return this.refuse(`error calling ${name}: ${error.message}`);
    }
  }

  private operand(operand: Operand, dot: Value): Value {
    const start = this.term(operand, dot);
    this.place = operand;
    return operand.fields.reduce<Value>((receiver, field) => this.field(receiver, field), start);
  }

  private term(operand: Operand, dot: Value): Value {
    this.place = operand;
    if (operand.type === 'dot') return dot;
    if (operand.type === 'constant') return operand.value;
    if (operand.type === 'group') return this.pipeline(operand.pipeline, dot);
    return operand.type === 'variable'
      ? this.variable(operand.name).value
      : this.call(operand.name, [operand], dot, []);
  }

  private field(receiver: Value, name: string): Value {
    if (receiver === null) return this.refuse(`nil pointer evaluating interface {}.${name}`);
    if (receiver !== undefined && !(receiver instanceof Map))
      return this.refuse(`can't evaluate field ${name} in type ${typeOf(receiver)}`);
    if (!this.allowsMissingKeys && !receiver?.has(name))
      this.refuse(`${receiver ? 'map has' : 'nil data;'} no entry for key "${name}"`);
    return receiver?.get(name);
  }
}
