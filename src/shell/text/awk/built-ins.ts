import { lowerCase, upperCase } from '../bytes';
import type { Pattern } from '../pattern';
import type { Tool } from '../tool';
import type { Memory, Table } from './memory';
import type { Streams } from './streams';
import { isPlace, type Expression, type Place } from './syntax';
import { formatted, fromInput, numberOf, type Value } from './values';

export interface Slot {
  get(): Value;
  set(value: Value): void;
}

export interface Evaluator {
  tool: Tool;
  memory: Memory;
  streams: Streams;
  evaluate(expression: Expression): Promise<Value>;
  patternOf(expression: Expression): Promise<Pattern>;
  slot(place: Place): Promise<Slot>;
}

export const RECORD: Place = { kind: 'field', index: { kind: 'literal', value: 0 } };

/** The arguments of one call, each evaluated as what the function needs. */
class Call {
  constructor(
    readonly awk: Evaluator,
    private readonly name: string,
    readonly args: Expression[],
  ) {}

  at(index: number): Expression {
    return this.args[index] ?? this.awk.tool.fail(`too few arguments for ${this.name}`);
  }

  async text(index: number): Promise<string> {
    return this.awk.memory.text(await this.awk.evaluate(this.at(index)));
  }

  async number(index: number): Promise<number> {
    return numberOf(await this.awk.evaluate(this.at(index)));
  }

  emptiedTable(index: number): Table {
    const { memory, tool } = this.awk;
    const array = this.at(index);
    const table = array.kind === 'variable' ? memory.table(array.name) : tool.fail(`${this.name} needs an array`);
    table.clear();
    return table;
  }
}

async function substitute(call: Call, most: number): Promise<number> {
  const { awk } = call;
  const [pattern, replacement, target = RECORD] = [await awk.patternOf(call.at(0)), await call.text(1), call.args[2]];
  const slot = isPlace(target) ? await awk.slot(target) : awk.tool.fail('the third argument cannot be changed');
  const [result, count] = pattern.replace(awk.memory.text(slot.get()), ({ groups: [whole = ''] }, ordinal) =>
    ordinal > most
      ? undefined
      : replacement.replace(/\\\\\\[\\&]|\\{0,2}&/g, (piece) =>
          piece === '&' ? whole : piece === '\\\\&' ? `\\${whole}` : piece.slice(piece.length / 2),
        ),
  );
  if (count > 0) slot.set(awk.tool.bounded(result));
  return count;
}

const FUNCTIONS: Record<string, (call: Call, awk: Evaluator) => Promise<Value>> = {
  async length({ args: [operand = RECORD] }, awk) {
    const table = operand.kind === 'variable' ? awk.memory.cell(operand.name).table : undefined;
    return table?.size ?? awk.memory.text(await awk.evaluate(operand)).length;
  },
  async substr(call) {
    const [text, start] = [await call.text(0), Math.max(Math.trunc(await call.number(1)), 1) - 1];
    return text.slice(start, call.args[2] && start + Math.max(Math.trunc(await call.number(2)), 0));
  },
  async split(call, awk) {
    const [text, typed] = [await call.text(0), call.args[2]];
    const separator = !typed
      ? awk.memory.setting('FS')
      : await (typed.kind === 'pattern' ? awk.patternOf(typed) : call.text(2));
    if (call.args[3]) awk.tool.unsupported('a fourth argument of split');
    const table = call.emptiedTable(1);
    awk.memory.split(text, separator).forEach((part, at) => table.set(String(at + 1), fromInput(part)));
    return table.size;
  },
  async match(call, awk) {
    const text = await call.text(0);
    const { value: match } = (await awk.patternOf(call.at(1))).matches(text).next();
    const table = call.args[2] && call.emptiedTable(2);
    match?.groups.forEach((group, at) => table?.set(String(at), fromInput(group)));
    awk.memory.set('RSTART', match ? match.start + 1 : 0);
    awk.memory.set('RLENGTH', match ? match.end - match.start : -1);
    return awk.memory.get('RSTART');
  },
  async gensub(call, awk) {
    const [pattern, replacement, which] = [await awk.patternOf(call.at(0)), await call.text(1), await call.text(2)];
    const text = awk.memory.text(await awk.evaluate(call.args[3] ?? RECORD));
    return pattern.replace(text, ({ groups }, ordinal) =>
      /^g/i.test(which) || ordinal === Math.max(numberOf(which), 1)
        ? replacement.replace(/\\([^])|&/g, (_, sign = '0') => (/\d/.test(sign) ? (groups[Number(sign)] ?? '') : sign))
        : undefined,
    )[0];
  },
  async sprintf(call, awk) {
    const [format, values]: [string, Value[]] = [await call.text(0), []];
    for (const argument of call.args.slice(1)) values.push(await awk.evaluate(argument));
    return formatted(awk.tool, format, values);
  },
  sub: (call) => substitute(call, 1),
  gsub: (call) => substitute(call, Infinity),
  index: async (call) => (await call.text(0)).indexOf(await call.text(1)) + 1,
  toupper: async (call) => upperCase(await call.text(0)),
  tolower: async (call) => lowerCase(await call.text(0)),
  int: async (call) => Math.trunc(await call.number(0)),
  sqrt: async (call) => Math.sqrt(await call.number(0)),
  close: async (call, { streams }) => streams.close(await call.text(0)),
  system: async (call, { streams }) => streams.system(await call.text(0)),
  fflush: async () => 0,
};

export function callBuiltIn(awk: Evaluator, name: string, args: Expression[]): Promise<Value> {
  return FUNCTIONS[name]?.(new Call(awk, name, args), awk) ?? awk.tool.unsupported(name);
}
