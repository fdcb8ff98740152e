import { parseInteger } from '../api/quantity';
import { parseDuration, parseGoDuration } from '../engine/duration';
import { fail, Failure } from './failure';

/** What a word of a command line can name. */
export type Operand = 'objects' | 'kinds' | 'controllers' | 'nodes' | 'machines' | 'namespaces' | 'contexts' | 'checks';

export interface Flag {
  /** `duration` is Go's; `span` also takes days. A `list` may be repeated, and splits at commas; `repeated` does not split. */
  type: 'boolean' | 'string' | 'integer' | 'duration' | 'span' | 'list' | 'repeated';
  help: string;
  short?: string;
  /** The value when none follows `=`. Such a flag never takes the next word. */
  bare?: string;
  choices?: readonly string[];
  /** What its value names, for completion. */
  completes?: Operand;
  /** It is accepted, but nothing simulates it: using it gives a notice. */
  inert?: boolean;
}

/** By long name, without the dashes. */
export type Flags = Record<string, Flag>;

const TRUE_WORDS = ['1', 't', 'T', 'true', 'TRUE', 'True'];
const FALSE_WORDS = ['0', 'f', 'F', 'false', 'FALSE', 'False'];

/** A parsed command line. Every value has been checked against its flag's type. */
export class Arguments {
  readonly positionals: string[] = [];
  /** How many positionals came before `--`, if there was one. */
  dashAt: number | undefined;
  readonly given = new Map<string, string[]>();

  /** The positionals, of which there may be at most `most`. */
  limited(most: number): string[] {
    const extra = this.positionals[most];
    return extra === undefined ? this.positionals : fail(`unexpected argument "${extra}"`);
  }

  has(name: string): boolean {
    return this.given.has(name);
  }

  string(name: string): string | undefined {
    return this.given.get(name)?.at(-1);
  }

  /** Of a flag that has `choices`. */
  choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
    return choices.find((choice) => choice === this.string(name));
  }

  boolean(name: string, fallback: boolean = false): boolean {
    return this.has(name) ? TRUE_WORDS.includes(this.string(name) ?? '') : fallback;
  }

  integer(name: string): number | undefined {
    return this.has(name) ? Number(this.string(name)) : undefined;
  }

  /** Of a `duration` or a `span`. */
  milliseconds(name: string): number | undefined {
    const text = this.string(name) ?? '';
    return parseGoDuration(text) ?? parseDuration(text);
  }

  /** Of a `list` or a `repeated` flag. */
  list(name: string): string[] {
    return this.given.get(name) ?? [];
  }
}

function valueProblem({ type, choices }: Flag, value: string): string | undefined {
  const quoted = JSON.stringify(value);
  if (choices && !choices.includes(value)) return `must be one of ${choices.join(', ')}`;
  if (type === 'boolean' && !TRUE_WORDS.includes(value) && !FALSE_WORDS.includes(value))
    return `strconv.ParseBool: parsing ${quoted}: invalid syntax`;
  if (type === 'integer' && parseInteger(value) === undefined)
    return `strconv.ParseInt: parsing ${quoted}: invalid syntax`;
  if (type === 'integer' && !Number.isSafeInteger(Number(value)))
    return `strconv.ParseInt: parsing ${quoted}: value out of range`;
  if (type === 'duration' && parseGoDuration(value) === undefined)
    return `time: ${/^\d+$/.test(value) ? 'missing unit in' : 'invalid'} duration ${quoted}`;
  if (type === 'span' && parseDuration(value) === undefined) return 'expected a duration such as 30s, 5m or 1h30m';
  return undefined;
}

/** Reads flags as Go's pflag does: `-ojson`, `-o=json`, `-o json`, `-Aw`, `--a=b`, `--a b`, anywhere before `--`. */
export function parseFlags(words: readonly string[], flags: Flags, command: string): Arguments {
  const parsed = new Arguments();
  const refuse = (problem: string): never => {
    throw new Failure(`error: ${problem}\nSee '${command} --help' for usage.`);
  };
  let next = 0;
  const set = (name: string, flag: Flag, attached: string | undefined, typed: string): void => {
    const value = attached ?? bareValue(flag) ?? words[next++] ?? refuse(`flag needs an argument: ${typed}`);
    const problem = valueProblem(flag, value);
    const label = `${flag.short ? `-${flag.short}, ` : ''}--${name}`;
    if (problem) refuse(`invalid argument ${JSON.stringify(value)} for "${label}" flag: ${problem}`);
    parsed.given.set(name, [...parsed.list(name), ...(flag.type === 'list' ? value.split(',') : [value])]);
  };
  const readShorthands = (word: string): void => {
    for (let at = 1; at < word.length; at++) {
      const [name, flag] =
        Object.entries(flags).find(([, { short }]) => short === word[at]) ??
        refuse(`unknown shorthand flag: '${word[at]}' in -${word.slice(at)}`);
      const rest = word.slice(at + 1);
      if (rest.startsWith('=')) return set(name, flag, rest.slice(1), word);
      if (bareValue(flag) === undefined) return set(name, flag, rest || undefined, `'${word[at]}' in ${word}`);
      set(name, flag, undefined, word);
    }
  };
  while (next < words.length) {
    const word = words[next++] ?? '';
    if (parsed.dashAt !== undefined || word === '-' || !word.startsWith('-')) parsed.positionals.push(word);
    else if (word === '--') parsed.dashAt = parsed.positionals.length;
    else if (!word.startsWith('--')) readShorthands(word);
    else {
      const [name, attached] = splitAt(word.slice(2), '=');
      const flag = Object.hasOwn(flags, name) ? flags[name] : undefined;
      set(name, flag ?? refuse(`unknown flag: --${name}`), attached, word);
    }
  }
  return parsed;
}

export function bareValue(flag: Flag): string | undefined {
  return flag.type === 'boolean' ? 'true' : flag.bare;
}

/** The text before and after the first `separator`; the second is undefined if there is none. */
export function splitAt(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + separator.length)];
}
