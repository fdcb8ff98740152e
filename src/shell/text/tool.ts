import type { Command } from '../command';
import { Failure } from '../failure';
import type { Invocation } from '../invocation';
import { decode, encode, fromBuffer, toBuffer } from './bytes';
import { readOptions, type Options } from './options';

const MOST_STEPS = 5_000_000;
export const MOST_BYTES = 64_000_000;

export interface Input {
  name: string;
  bytes: string;
}

/** One run of a text tool. Its arguments, files and output are all bytes. */
export class Tool {
  private steps = 0;
  private stdinRead = false;

  constructor(
    readonly call: Invocation,
    /** Its exit code when something is wrong. */
    private readonly troubleCode: number,
  ) {}

  write(bytes: string): void {
    this.call.stdout = this.bounded(this.call.stdout + bytes);
  }

  print(line: string): void {
    this.write(`${line}\n`);
  }

  bounded(bytes: string): string {
    return bytes.length > MOST_BYTES ? this.fail(`the text passed ${MOST_BYTES / 1e6} MB`) : bytes;
  }

  /** Counts a round of a loop that might never end. */
  step(cost: number = 1): void {
    if ((this.steps += cost) > MOST_STEPS) this.fail('it passed its limit of steps, and may never end');
  }

  fail(problem: string, exitCode: number = this.troubleCode): never {
    throw new Failure(`${this.call.name}: ${decode(problem)}`, exitCode);
  }

  unsupported(what: string): never {
    return this.fail(`${what} is not supported here`, 2);
  }

  /** Reports a problem, and goes on. */
  complain(problem: string): void {
    this.call.warn(`${this.call.name}: ${decode(problem)}`);
    this.call.exitCode = this.troubleCode;
  }

  count(text: string, what: string): number {
    return /^\s*\+?\d+$/.test(text) ? Number(text) : this.fail(`invalid ${what}: '${text}'`);
  }

  async readIfExists(name: string): Promise<string | undefined> {
    const { bash } = this.call;
    if (name !== '-' && name !== '/dev/stdin')
      return bash.fs.readFileBuffer(this.call.pathOf(decode(name))).then(fromBuffer, () => undefined);
    const bytes = this.stdinRead ? '' : this.call.piped;
    this.stdinRead = true;
    return bytes;
  }

  async read(name: string): Promise<string> {
    return (await this.readIfExists(name)) ?? this.fail(`${name}: No such file or directory`);
  }

  /** Standard input if no file is named. One that is missing is reported, and left out. */
  async inputs(names: readonly string[]): Promise<Input[]> {
    const found: Input[] = [];
    for (const name of names.length > 0 ? names : ['-']) {
      const bytes = await this.readIfExists(name);
      if (bytes === undefined) this.complain(`${name}: No such file or directory`);
      else found.push({ name, bytes });
    }
    return found;
  }

  async save(name: string, bytes: string, mode: 'writeFile' | 'appendFile' = 'writeFile'): Promise<void> {
    const { call } = this;
    if (name === '/dev/stdout') return this.write(bytes);
    if (name === '/dev/stderr') call.stderr += decode(bytes);
    else if (name !== '/dev/null')
      await call.bash.fs[mode](call.pathOf(decode(name)), toBuffer(bytes)).catch(() =>
        this.fail(`cannot write ${name}`),
      );
  }

  /** Runs a command, or a line of shell. Its errors are passed on, and its output is given back. */
  async spawn(command: string | string[], stdin: string = ''): Promise<{ stdout: string; exitCode: number }> {
    const text = typeof command === 'string' ? decode(command) : command.map(decode);
    const { stdout, stderr, exitCode } = await this.call.execute(text, { stdin: decode(stdin) });
    this.call.stderr += stderr;
    return { stdout: encode(stdout), exitCode };
  }
}

interface ToolSpec {
  names: readonly string[];
  /** As `readOptions` takes them. Without any, every word is an operand. */
  options?: string;
  troubleCode?: number;
  run(tool: Tool, options: Options): Promise<void> | void;
}

/** A command that does what GNU's does under `LC_ALL=C`, or else fails. */
export function textTool({ names, options, troubleCode = 1, run }: ToolSpec): Command {
  return {
    names,
    local: true,
    run(call, words) {
      call.stdoutKind = 'bytes';
      const typed = [...(options === undefined ? ['--'] : []), ...words.map(encode)];
      return run(new Tool(call, troubleCode), readOptions(call.name, typed, options ?? ''));
    },
  };
}
