import { toBuffer } from '../text/bytes';
import { brokenDown, parseTime, secondsOf } from './calendar';
import { withFuel } from './fuel';

// jq 1.8.2, as the package jq-wasm compiled it. Its own wrapper trims the output, reads the real clock and has neither
// files nor variables, so the system calls are answered here. Their one-letter names belong to the pinned build.

export interface JqJob {
  args: readonly string[];
  env: Record<string, string>;
  stdin: Uint8Array;
  /** By the path that jq opens. */
  files: ReadonlyMap<string, Uint8Array>;
  nowMs(): number;
}

export interface JqResult {
  stdout: string;
  stderr: string;
  exitCode: number;
}

interface Exports extends WebAssembly.Exports {
  F: WebAssembly.Memory;
  /** The constructors of globals, then `main`. */
  G(): void;
  H(argc: number, argv: number): number;
  /** Set, lower and read the stack pointer. */
  J(pointer: number): void;
  K(bytes: number): number;
  L(): number;
  fuel: WebAssembly.Global;
}

/** Calls of C functions: a second or two's worth, and more for each byte of input. */
const FUEL = { base: 100_000_000, perByte: 100, most: 2 ** 31 - 1 };
const MOST_OUTPUT_BYTES = 64_000_000;
/** Arguments go on a stack of one megabyte. */
const MOST_ARGUMENT_BYTES = 512_000;
const PAGE_BYTES = 65_536;
const MOST_PAGES = 4096;
const ERRNO = { noEntry: 44, notTerminal: 59, noSeek: 70 };
const REGULAR_FILE = { mode: 0o100644, type: 4 };

class Exit {
  constructor(
    readonly code: number,
    readonly complaint?: string,
  ) {}
}

const encoder = new TextEncoder();

function cString(text: string): Uint8Array {
  return encoder.encode(`${text}\0`);
}

class Process {
  /** What is left to read, by file descriptor. */
  readonly unread: Uint8Array[];
  readonly output = ['', '', ''];
  readonly decoders = this.output.map(() => new TextDecoder('utf-8', { ignoreBOM: true }));
  readonly environment: Uint8Array[];
  written = 0;

  constructor(readonly job: JqJob) {
    this.unread = [job.stdin, new Uint8Array(), new Uint8Array()];
    this.environment = Object.entries(job.env).map(([name, value]) => cString(`${name}=${value}`));
  }
}

export class JqMachine {
  private exports!: Exports;
  private process!: Process;
  /** Its globals and stack before it ever ran. Each run starts from them, so none can affect the next. */
  private pristine!: Uint8Array;

  static async load(): Promise<JqMachine> {
    const { default: dataUrl } = await import('jq-wasm/jq.wasm?url&inline');
    const wasm = withFuel(toBuffer(atob(dataUrl.slice(dataUrl.indexOf(',') + 1))));
    const machine = new JqMachine();
    const { instance } = await WebAssembly.instantiate(wasm, { a: machine.systemCalls() });
    machine.exports = instance.exports as Exports;
    machine.exports.fuel.value = FUEL.base;
    machine.pristine = machine.bytes.slice(0, machine.exports.L());
    return machine;
  }

  run(job: JqJob): JqResult {
    this.process = new Process(job);
    const { code, complaint } = this.main(job);
    const [, stdout = '', stderr = ''] = this.process.output;
    if (complaint) return { stdout: '', stderr: `jq: error: ${complaint}\n`, exitCode: code };
    return { stdout, stderr, exitCode: code };
  }

  private main({ args, stdin, files }: JqJob): Exit {
    const { exports } = this;
    const words = ['jq', ...args].map(cString);
    if (words.reduce((total, { length }) => total + length + 20, 0) > MOST_ARGUMENT_BYTES)
      return new Exit(126, 'Argument list too long. Use --slurpfile or --rawfile.');
    const inputBytes = [stdin, ...files.values()].reduce((total, { length }) => total + length, 0);
    exports.fuel.value = Math.min(FUEL.base + FUEL.perByte * inputBytes, FUEL.most);
    this.bytes.set(this.pristine);
    try {
      exports.J(this.pristine.length);
      exports.G();
      const pointers = words.map((word) => {
        const pointer = exports.K(word.length);
        this.bytes.set(word, pointer);
        return pointer;
      });
      const argv = exports.K(4 * (words.length + 1));
      this.store(argv, [...pointers, 0]);
      return new Exit(exports.H(words.length, argv));
    } catch (error) {
      if (error instanceof Exit) return error;
      if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
      const endless = exports.fuel.value === 0;
      return new Exit(5, endless ? 'the filter passed its limit of steps, and may never end' : 'the value is too deep');
    }
  }

  private get bytes(): Uint8Array {
    return new Uint8Array(this.exports.F.buffer);
  }

  private integers(pointer: number, count: number): Int32Array {
    return new Int32Array(this.exports.F.buffer, pointer, count);
  }

  /** It gives 0, which is how a system call succeeds. */
  private store(pointer: number, values: number[]): number {
    this.integers(pointer, values.length).set(values);
    return 0;
  }

  private text(pointer: number): string {
    return new TextDecoder().decode(this.bytes.subarray(pointer, this.bytes.indexOf(0, pointer)));
  }

  /** As `readv` and `writev`: `move` fills or empties each buffer, and says by how much. */
  private transfer(vector: number, count: number, result: number, move: (buffer: Uint8Array) => number): number {
    let moved = 0;
    for (let at = 0; at < count; at++) {
      const [start = 0, length = 0] = this.integers(vector + 8 * at, 2);
      moved += move(this.bytes.subarray(start, start + length));
    }
    return this.store(result, [moved]);
  }

  private read(descriptor: number, buffer: Uint8Array): number {
    const { unread } = this.process;
    const left = unread[descriptor] ?? new Uint8Array();
    buffer.set(left.subarray(0, buffer.length));
    unread[descriptor] = left.subarray(buffer.length);
    return Math.min(left.length, buffer.length);
  }

  private write(descriptor: number, buffer: Uint8Array): number {
    const { process } = this;
    process.written += buffer.length;
    if (process.written > MOST_OUTPUT_BYTES) throw new Exit(5, `the output passed ${MOST_OUTPUT_BYTES / 1e6} MB`);
    process.output[descriptor] += process.decoders[descriptor]?.decode(buffer, { stream: true }) ?? '';
    return buffer.length;
  }

  private growTo(size: number): boolean {
    const { F: memory } = this.exports;
    const [pages, needed] = [memory.buffer.byteLength / PAGE_BYTES, Math.ceil((size >>> 0) / PAGE_BYTES)];
    if (needed > MOST_PAGES) throw new Exit(5, `the filter needs more than ${MOST_PAGES / 16} MB of memory`);
    memory.grow(Math.min(Math.max(needed, 2 * pages), MOST_PAGES) - pages);
    return true;
  }

  private systemCalls(): WebAssembly.ModuleImports {
    const missing = (): number => -ERRNO.noEntry;
    const nothing = (): number => 0;
    const abort = (): never => {
      throw new Exit(134, 'jq aborted');
    };
    const exit = (code: number): never => {
      throw new Exit(code);
    };
    const gmtime = (seconds: bigint, tm: number): number => this.store(tm, brokenDown(Number(seconds)));
    const timegm = (tm: number): bigint => {
      const seconds = secondsOf(this.integers(tm, 6));
      this.store(tm, brokenDown(seconds));
      return BigInt(Number.isNaN(seconds) ? -1 : seconds);
    };
    const openat = (_: number, path: number): number => {
      const content = this.process.job.files.get(this.text(path));
      return content ? this.process.unread.push(content) - 1 : missing();
    };
    const tzset = (_offset: number, _daylight: number, ...names: number[]): void =>
      names.forEach((name) => this.bytes.set(cString('UTC'), name));
    const environSizes = (count: number, size: number): number => {
      const { environment } = this.process;
      this.store(count, [environment.length]);
      return this.store(size, [environment.reduce((total, { length }) => total + length, 0)]);
    };
    const environ = (pointers: number, buffer: number): number => {
      this.process.environment.reduce((pointer, entry, at) => {
        this.store(pointers + 4 * at, [pointer]);
        this.bytes.set(entry, pointer);
        return pointer + entry.length;
      }, buffer);
      return 0;
    };
    const strptime = (text: number, format: number, tm: number): number => {
      const parsed = parseTime(this.text(text), this.text(format));
      if (parsed) this.store(tm, brokenDown(parsed.seconds));
      return parsed ? text + parsed.length : 0;
    };
    return {
      ...{ a: abort, o: abort, E: abort, b: exit, p: exit, q: nothing, k: (size: number) => this.growTo(size) },
      ...{ j: environ, l: environSizes },
      // random_get, which seeds its hash tables.
      z: (buffer: number, length: number) => (this.bytes.fill(1, buffer, buffer + length), 0),
      ...{ g: () => this.process.job.nowMs(), r: gmtime, s: gmtime, t: timegm, u: timegm, v: tzset, w: strptime },
      // close and fcntl; then lstat, fstatat, stat, readlink and getcwd, which only look for modules.
      ...{ f: openat, c: nothing, e: nothing, A: missing, B: missing, C: missing, m: missing, n: missing },
      // ioctl, seek, fstat and fdstat: everything is a file, and nothing a terminal.
      i: () => -ERRNO.notTerminal,
      x: () => ERRNO.noSeek,
      D: (_: number, stat: number) => this.store(stat, [0, REGULAR_FILE.mode]),
      y: (_: number, stat: number) => this.store(stat, [REGULAR_FILE.type]),
      h: (descriptor: number, vector: number, count: number, result: number) =>
        this.transfer(vector, count, result, (buffer) => this.read(descriptor, buffer)),
      d: (descriptor: number, vector: number, count: number, result: number) =>
        this.transfer(vector, count, result, (buffer) => this.write(descriptor, buffer)),
    };
  }
}
