import { encode } from '../bytes';
import { Pattern } from '../pattern';
import type { Tool } from '../tool';
import { fromInput, numberOf, textOf, UNSET, type Value } from './values';

export type Table = Map<string, Value>;

/** A variable. One that was unset when it was passed to a function can still become its caller's array. */
export interface Cell {
  value?: Value;
  table?: Table;
  caller?: Cell;
}

const DEFAULTS = {
  FS: ' ',
  OFS: ' ',
  RS: '\n',
  ORS: '\n',
  SUBSEP: '\x1c',
  CONVFMT: '%.6g',
  OFMT: '%.6g',
  NR: 0,
  FNR: 0,
};
const MOST_FIELDS = 100_000;

/** An awk program's variables, and its current record. */
export class Memory {
  /** The parameters of the function that is running. */
  locals = new Map<string, Cell>();
  private readonly globals = new Map<string, Cell>(Object.entries(DEFAULTS).map(([name, value]) => [name, { value }]));
  private readonly patterns = new Map<string, Pattern>();
  private record = '';
  private fields: Value[] = [];

  constructor(private readonly tool: Tool) {
    const environment = this.table('ENVIRON');
    for (const [name, value] of Object.entries(tool.call.exported)) environment.set(name, fromInput(encode(value)));
  }

  cell(name: string): Cell {
    if (name === 'NF') return { value: this.fields.length };
    let global = this.globals.get(name);
    if (!global) this.globals.set(name, (global = {}));
    return this.locals.get(name) ?? global;
  }

  get(name: string): Value {
    const { value = UNSET, table } = this.cell(name);
    return table ? this.tool.fail(`attempt to use array \`${name}' in a scalar context`) : value;
  }

  set(name: string, value: Value): void {
    this.get(name);
    if (name === 'NF') this.resize(numberOf(value));
    else this.cell(name).value = value;
  }

  table(name: string): Table {
    const tableOf = (cell: Cell): Table => {
      if (cell.value !== undefined) this.tool.fail(`attempt to use scalar \`${name}' as an array`);
      return (cell.table ??= cell.caller ? tableOf(cell.caller) : new Map());
    };
    return tableOf(this.cell(name));
  }

  text(value: Value, format: 'CONVFMT' | 'OFMT' = 'CONVFMT'): string {
    return textOf(this.tool, value, typeof value === 'number' ? textOf(this.tool, this.get(format)) : undefined);
  }

  setting(name: keyof typeof DEFAULTS): string {
    return this.text(this.get(name));
  }

  pattern(source: string): Pattern {
    const pattern = this.patterns.get(source) ?? new Pattern(this.tool, [source], { syntax: 'extended', of: 'awk' });
    this.patterns.set(source, pattern);
    return pattern;
  }

  split(text: string, separator: string | Pattern): string[] {
    if (text === '') return [];
    if (separator === ' ') return text.split(/[ \t\n]+/).filter(Boolean);
    if (typeof separator === 'string')
      return separator.length > 1 ? this.split(text, this.pattern(separator)) : text.split(separator);
    const gaps = [...separator.matches(text)].filter(({ start, end }) => end > start);
    return [{ end: 0 }, ...gaps].map(({ end }, at) => text.slice(end, gaps[at]?.start));
  }

  field(index: number): Value {
    if (index < 0) this.tool.fail(`attempt to access field ${index}`);
    return index === 0 ? fromInput(this.record) : (this.fields[index - 1] ?? '');
  }

  setField(index: number, value: Value): void {
    this.field(index);
    if (index > 0) {
      this.resize(Math.max(index, this.fields.length));
      this.fields[index - 1] = value;
      return this.resize(this.fields.length);
    }
    this.record = this.text(value);
    const lines = this.setting('RS') === '' ? this.record.split('\n') : [this.record];
    this.fields = lines.flatMap((line) => this.split(line, this.setting('FS'))).map(fromInput);
  }

  private resize(length: number): void {
    if (!(length >= 0 && length <= MOST_FIELDS)) this.tool.fail(`a record cannot have ${length} fields`);
    this.fields = Array.from({ length }, (_, at) => this.fields[at] ?? '');
    this.record = this.fields.map((field) => this.text(field)).join(this.setting('OFS'));
  }
}
