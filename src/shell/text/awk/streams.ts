import { unescaped } from '../bytes';
import type { Tool } from '../tool';
import type { Memory } from './memory';
import { fromInput, numberOf } from './values';

/** Text that is read a record at a time. */
class Records {
  constructor(private rest: string) {}

  next(memory: Memory): string | undefined {
    const separator = memory.setting('RS');
    if (separator === '') this.rest = this.rest.replace(/^\n+/, '');
    const { rest } = this;
    if (rest === '') return undefined;
    const found = separator.length === 1 ? rest.indexOf(separator) : -1;
    const gaps =
      separator.length === 1
        ? [{ start: found, end: found + 1 }]
        : memory.pattern(separator || '\n\n+|\n+$').matches(rest);
    this.rest = '';
    for (const { start, end } of gaps) {
      if (start < 0 || end === start) continue;
      this.rest = rest.slice(end);
      return rest.slice(0, start);
    }
    return rest;
  }
}

/** An awk program's input, and the files and commands that it has open. */
export class Streams {
  private current: Records | undefined;
  private opened = false;
  private readonly readers = new Map<string, Records>();
  private readonly files = new Set<string>();
  /** What each command will be given when it is closed. */
  private readonly pipes = new Map<string, string>();

  constructor(
    private readonly tool: Tool,
    private readonly memory: Memory,
    private readonly operands: string[],
  ) {}

  /** Carries out `NAME=VALUE`. False if the word is not one. */
  assign(word: string): boolean {
    const [, name, value = ''] = /^([A-Za-z_]\w*)=(.*)$/s.exec(word) ?? [];
    if (name === 'IGNORECASE' || name === 'FPAT') this.tool.unsupported(name);
    if (name) this.memory.set(name, fromInput(unescaped(value)));
    return name !== undefined;
  }

  async nextRecord(): Promise<string | undefined> {
    const { memory } = this;
    for (;;) {
      const record = this.current?.next(memory);
      if (record !== undefined) {
        for (const counter of ['NR', 'FNR']) memory.set(counter, numberOf(memory.get(counter)) + 1);
        return record;
      }
      const name = this.operands.shift() ?? (this.opened ? undefined : '-');
      if (name === undefined) return undefined;
      if (this.assign(name)) continue;
      this.opened = true;
      this.current = new Records(await this.tool.read(name));
      memory.set('FILENAME', name);
      memory.set('FNR', 0);
    }
  }

  skipFile(): void {
    this.current = undefined;
  }

  /** Undefined at the end, and null if there is no such file. */
  async readFrom(name: string, isCommand: boolean): Promise<string | undefined | null> {
    if (!this.readers.has(name)) {
      const bytes = isCommand ? (await this.tool.spawn(name)).stdout : await this.tool.readIfExists(name);
      if (bytes === undefined) return null;
      this.readers.set(name, new Records(bytes));
    }
    return this.readers.get(name)?.next(this.memory);
  }

  async writeTo(name: string, operator: string, bytes: string): Promise<void> {
    if (operator === '|') return void this.pipes.set(name, this.tool.bounded((this.pipes.get(name) ?? '') + bytes));
    await this.tool.save(name, bytes, operator === '>' && !this.files.has(name) ? 'writeFile' : 'appendFile');
    this.files.add(name);
  }

  async system(command: string, stdin?: string): Promise<number> {
    const { stdout, exitCode } = await this.tool.spawn(command, stdin);
    this.tool.write(stdout);
    return exitCode;
  }

  async close(name: string): Promise<number> {
    const piped = this.pipes.get(name);
    const wasOpen = [this.pipes, this.files, this.readers].filter((open) => open.delete(name)).length > 0;
    return piped === undefined ? (wasOpen ? 0 : -1) : this.system(name, piped);
  }

  async closePipes(): Promise<void> {
    for (const name of [...this.pipes.keys()]) await this.close(name);
  }
}
