import { CONTROLS, unescaped } from '../bytes';
import { bracketLength, Pattern } from '../pattern';
import type { Tool } from '../tool';

/** An empty pattern, which means the last one used, is undefined. */
export type Address =
  | { kind: 'pattern'; pattern: Pattern | undefined }
  | { kind: 'line'; line: number; step: number }
  | { kind: 'more'; lines: number }
  | { kind: 'last' };

export interface Substitution {
  pattern: Pattern | undefined;
  replacement: string;
  first: number;
  global: boolean;
  prints: boolean;
}

export interface SedCommand {
  from?: Address;
  to?: Address;
  negated: boolean;
  name: string;
  /** Its text, label, file or exit code. */
  text: string;
  /** Where a branch leads, or where a block ends. */
  target?: number;
  substitution?: Substitution;
  translation?: Map<string, string>;
}

class Parser {
  private readonly commands: SedCommand[] = [];
  private readonly blocks: SedCommand[] = [];

  constructor(
    private readonly tool: Tool,
    private rest: string,
    private readonly syntax: 'basic' | 'extended',
  ) {}

  parse(): SedCommand[] {
    const { commands, tool } = this;
    for (this.take(/^(?:[\s;]|#.*)*/); this.rest; this.take(/^(?:[\s;]|#.*)*/)) commands.push(this.command());
    if (this.blocks.length > 0) tool.fail("unmatched `{'");
    for (const branch of commands.filter(({ name }) => 'btT'.includes(name))) {
      const { text: label } = branch;
      branch.target = label ? commands.findIndex(({ name, text }) => name === ':' && text === label) : commands.length;
      if (branch.target < 0) tool.fail(`can't find label for jump to \`${label}'`);
    }
    return commands;
  }

  /** The first group of what it takes, or else all of it. */
  private take(pattern: RegExp): string | undefined {
    const match = pattern.exec(this.rest);
    this.rest = this.rest.slice(match?.[0].length ?? 0);
    return match?.[1] ?? match?.[0];
  }

  private delimited(delimiter: string, what: string, isPattern: boolean = false): string {
    let text = '';
    for (;;) {
      const bracket = isPattern ? bracketLength(this.rest) : 0;
      const piece = this.take(bracket ? new RegExp(`^[^]{${bracket}}`) : /^(?:\\[^]|[^\n])/);
      if (piece === undefined) this.tool.fail(`unterminated ${what}`);
      if (piece === delimiter) return text;
      text += piece === `\\${delimiter}` && (isPattern || delimiter !== '&') ? delimiter : piece;
    }
  }

  private pattern(source: string, flags: string): Pattern | undefined {
    const [ignoreCase, multiline] = [/i/i.test(flags), /m/i.test(flags)];
    return source
      ? new Pattern(this.tool, [source], { syntax: this.syntax, of: 'sed', ignoreCase, multiline })
      : undefined;
  }

  private address(): Address | undefined {
    if (this.take(/^\$/)) return { kind: 'last' };
    const more = this.take(/^\+(\d+)/);
    if (more) return { kind: 'more', lines: Number(more) };
    const line = this.take(/^\d+/);
    if (line) return { kind: 'line', line: Number(line), step: Number(this.take(/^~(\d+)/) ?? 0) };
    const delimiter = this.take(/^\/|^\\(.)/);
    if (!delimiter) return undefined;
    const source = this.delimited(delimiter, 'address regex', true);
    return { kind: 'pattern', pattern: this.pattern(source, this.take(/^[IM]*/) ?? '') };
  }

  private command(): SedCommand {
    const { tool } = this;
    const from = this.address();
    const to = from && this.take(/^\s*,\s*/) ? (this.address() ?? tool.fail("unexpected `,'")) : undefined;
    if (from?.kind === 'line' && from.line + from.step === 0 && to?.kind !== 'pattern')
      tool.fail('invalid usage of line address 0');
    const negated = !!this.take(/^\s*!/);
    const name = this.take(/^[ \t]*([^\n;])/) ?? tool.fail('missing command');
    const command: SedCommand = { from, to, negated, name, text: '' };
    if (name === '{') this.blocks.push(command);
    else if (name === '}') (this.blocks.pop() ?? tool.fail("unexpected `}'")).target = this.commands.length;
    else if ('aic'.includes(name)) command.text = this.text();
    else if (':btT'.includes(name)) command.text = this.take(/^[ \t]*([^\s;}]*)/) ?? '';
    else if ('rw'.includes(name)) command.text = this.take(/^[ \t]*(.+)/) ?? tool.fail('missing filename');
    else if ('qQ'.includes(name)) command.text = this.take(/^[ \t]*(\d*)/) ?? '';
    else if (name === 's') command.substitution = this.substitution();
    else if (name === 'y') command.translation = this.translation();
    else if ('elFRWv'.includes(name)) tool.unsupported(`the command ${name}`);
    else if (!'dDgGhHnNpPxz='.includes(name)) tool.fail(`unknown command: \`${name}'`);
    if (!'{:'.includes(name) && !/^[ \t]*($|[\n;}#])/.test(this.rest))
      tool.fail(
        name === 's' ? "unknown option to `s', or one that is not supported here" : 'extra characters after command',
      );
    return command;
  }

  /** Blanks before the text are dropped, unless a backslash comes first. */
  private text(): string {
    const kept = this.take(/^[ \t]*(\\\n?|)/);
    const text = this.take(/^(?:\\[^]|[^\n])*/) ?? '';
    if (!kept && !text) this.tool.fail("expected \\ after `a', `c' or `i'");
    return text.replace(/\\([^])/g, (_, letter) => (letter !== 'b' && CONTROLS[letter]) || letter);
  }

  private substitution(): Substitution {
    const delimiter = this.take(/^[^\n\\]/) ?? '';
    const source = this.delimited(delimiter, "`s' command", true);
    const replacement = this.delimited(delimiter, "`s' command");
    const flags = this.take(/^[gpiImM\d]*/) ?? '';
    const pattern = this.pattern(source, flags);
    for (const [, group] of replacement.matchAll(/\\([^])/g))
      if (pattern && Number(group) > pattern.groupCount)
        this.tool.fail(`invalid reference \\${group} on \`s' command's RHS`);
    const first = Number(/\d+/.exec(flags) ?? 1) || this.tool.fail("number option to `s' command may not be zero");
    return { pattern, replacement, first, global: flags.includes('g'), prints: flags.includes('p') };
  }

  private translation(): Map<string, string> {
    const delimiter = this.take(/^[^\n\\]/) ?? '';
    const [from = '', to = ''] = [1, 2].map(() => unescaped(this.delimited(delimiter, "`y' command")));
    if (from.length !== to.length) this.tool.fail("strings for `y' command are different lengths");
    return new Map([...from].map((byte, at) => [byte, to.charAt(at)]));
  }
}

export function parseScript(tool: Tool, script: string, syntax: 'basic' | 'extended'): SedCommand[] {
  return new Parser(tool, script, syntax).parse();
}
