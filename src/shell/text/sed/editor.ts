import { linesOf, lowerCase, unescaped, upperCase } from '../bytes';
import type { Pattern } from '../pattern';
import type { Input, Tool } from '../tool';
import type { Address, SedCommand, Substitution } from './parse';

/** How a command ends the cycle: printing the pattern space, dropping it, or keeping it for another round. */
type Ending = 'print' | 'drop' | 'again';

const CASES: Record<string, (bytes: string) => string> = { u: upperCase, l: lowerCase, e: (bytes) => bytes };

function expanded(replacement: string, groups: string[]): string {
  let [lasting, once] = ['e', 'e'];
  return replacement.replace(/\\(?:x[\da-fA-F]{2}|[^])|&|[^\\&]+/g, (piece) => {
    if (/^\\[ULE]/.test(piece)) lasting = piece.charAt(1).toLowerCase();
    if (/^\\[ul]/.test(piece)) once = piece.charAt(1);
    if (/^\\[ULEul]/.test(piece)) return '';
    const group = piece === '&' ? 0 : /^\\\d/.test(piece) ? Number(piece.charAt(1)) : undefined;
    const text = CASES[lasting]?.(group === undefined ? unescaped(piece) : (groups[group] ?? '')) ?? '';
    const first = CASES[once]?.(text.charAt(0));
    if (text) once = 'e';
    return first + text.slice(1);
  });
}

/** Runs a script of GNU sed's. */
export class Editor {
  hasQuit = false;
  private lines: { text: string; ended: boolean }[] = [];
  private lineNumber = 0;
  private space = '';
  private hold = '';
  private output = '';
  /** The last line written had no end, and gets one only if more follows. */
  private endOwed = false;
  private appended: string | undefined;
  private substituted = false;
  private lastPattern: Pattern | undefined;
  /** The line at which each open range began. */
  private readonly ranges = new Map<SedCommand, number>();
  private readonly written = new Set<string>();

  constructor(
    private readonly tool: Tool,
    private readonly commands: readonly SedCommand[],
    private readonly quiet: boolean,
    private readonly end: string,
  ) {}

  /** The output for these files, read as one stream. */
  async edit(inputs: readonly Input[]): Promise<string> {
    this.lines = inputs.flatMap(({ bytes }) =>
      linesOf(bytes, this.end).map((text, at, all) => ({
        text,
        ended: at < all.length - 1 || bytes.endsWith(this.end),
      })),
    );
    Object.assign(this, { lineNumber: 0, output: '', endOwed: false });
    this.ranges.clear();
    for (const command of this.commands)
      if (command.from?.kind === 'line' && command.from.line + command.from.step === 0) this.ranges.set(command, 0);
    for (let ending: Ending = 'drop'; !this.hasQuit && (ending === 'again' || !this.atLast);) {
      if (ending !== 'again') [this.space, this.substituted] = [this.nextLine(), false];
      ending = await this.cycle();
      if (ending === 'print' && !this.quiet) this.printSpace();
      this.flushAppended();
    }
    return this.output;
  }

  private get atLast(): boolean {
    return this.lineNumber >= this.lines.length;
  }

  private nextLine(): string {
    this.flushAppended();
    return this.lines[this.lineNumber++]?.text ?? '';
  }

  private write(bytes: string): void {
    this.output = this.tool.bounded(this.output + (this.endOwed ? this.end : '') + bytes);
    this.endOwed = false;
  }

  private printSpace(): void {
    const ended = this.lines[this.lineNumber - 1]?.ended;
    this.write(this.space + (ended ? this.end : ''));
    this.endOwed = !ended;
  }

  private flushAppended(): void {
    if (this.appended !== undefined) this.write(this.appended);
    this.appended = undefined;
  }

  private use(pattern: Pattern | undefined): Pattern {
    return (this.lastPattern = pattern ?? this.lastPattern ?? this.tool.fail('no previous regular expression'));
  }

  private isAt(address: Address): boolean {
    if (address.kind === 'pattern') return this.use(address.pattern).test(this.space);
    if (address.kind !== 'line') return this.atLast;
    const past = this.lineNumber - address.line;
    return address.step ? past >= 0 && past % address.step === 0 : past === 0;
  }

  private selects(command: SedCommand): boolean {
    const { from, to } = command;
    if (!from || !to) return !from || this.isAt(from);
    const { lineNumber, ranges } = this;
    const began = ranges.get(command);
    if (began === undefined && !this.isAt(from)) return false;
    const lastLine = to.kind === 'line' ? to.line : to.kind === 'more' ? (began ?? lineNumber) + to.lines : undefined;
    const closes =
      lastLine === undefined ? (began !== undefined || to.kind === 'last') && this.isAt(to) : lineNumber >= lastLine;
    if (closes) ranges.delete(command);
    else ranges.set(command, began ?? lineNumber);
    return began === undefined || lineNumber <= (lastLine ?? lineNumber);
  }

  private async cycle(): Promise<Ending> {
    for (let at = 0, command = this.commands[0]; command; command = this.commands[++at]) {
      const { name, target = at, text } = command;
      if (this.selects(command) === command.negated) {
        if (name === '{') at = target;
      } else if ('btT'.includes(name)) {
        if (name === 'b' || this.substituted === (name === 't')) at = target;
        if (name !== 'b') this.substituted = false;
        this.space = this.tool.bounded(this.space);
        this.tool.step(1 + this.space.length / 100);
      } else if (name === 'r') this.appended = (this.appended ?? '') + ((await this.tool.readIfExists(text)) ?? '');
      else if (name === 'w' && text !== '/dev/stdout') {
        await this.tool.save(text, this.space + this.end, this.written.has(text) ? 'appendFile' : 'writeFile');
        this.written.add(text);
      } else {
        const ending = this.perform(command);
        if (ending) return ending;
      }
    }
    return 'print';
  }

  private perform(command: SedCommand): Ending | undefined {
    const { name, text, substitution, translation } = command;
    const { space, hold, end } = this;
    if (substitution) this.substitute(substitution);
    else if (translation) this.space = space.replace(/[^]/g, (byte) => translation.get(byte) ?? byte);
    else if (name === 'a') this.appended = (this.appended ?? '') + (text && `${text}\n`);
    else if (name === 'i' || (name === 'c' && !this.ranges.has(command))) this.write(`${text}\n`);
    else if (name === '=') this.write(`${this.lineNumber}\n`);
    else if (name === 'p' || name === 'w') this.printSpace();
    else if (name === 'P') this.write(space.split(end, 1)[0] + end);
    else if (name === 'g' || name === 'G') this.space = name === 'g' ? hold : space + end + hold;
    else if (name === 'h' || name === 'H') this.hold = name === 'h' ? space : hold + end + space;
    else if (name === 'x') [this.space, this.hold] = [hold, space];
    else if (name === 'z') this.space = '';
    else if (name === 'q' || name === 'Q') {
      this.hasQuit = true;
      this.tool.call.exitCode ||= Number(text);
      return name === 'q' ? 'print' : 'drop';
    } else if (name === 'n' || name === 'N') {
      if (this.atLast) return 'print';
      if (name === 'n' && !this.quiet) this.printSpace();
      this.space = (name === 'N' ? space + end : '') + this.nextLine();
    } else if (name === 'D' && space.includes(end)) {
      this.tool.step();
      this.space = space.slice(space.indexOf(end) + 1);
      return 'again';
    }
    return 'cdD'.includes(name) ? 'drop' : undefined;
  }

  private substitute({ pattern, replacement, first, global, prints }: Substitution): void {
    const [result, count] = this.use(pattern).replace(this.space, ({ groups }, ordinal) =>
      ordinal === first || (global && ordinal > first) ? expanded(replacement, groups) : undefined,
    );
    this.space = this.tool.bounded(result);
    this.substituted ||= count > 0;
    if (count > 0 && prints) this.printSpace();
  }
}
