import { compareText } from '../engine/order';
import { fail, Failure } from './failure';
import { bareValue, parseFlags, type Arguments, type Flags, type Operand } from './flags';
import type { Invocation } from './invocation';

/** The default export of each file in `commands/`. It prints through `call`, and fails by throwing `Failure` or `ApiError`. */
export interface Command {
  names: readonly string[];
  /** For help and completion, if it has verbs. */
  suite?: Suite;
  /** It works on text alone, and so does not count towards the run's limit of commands. */
  local?: boolean;
  run(call: Invocation, words: string[]): Promise<void> | void;
}

/** The default export of each file in `oc/verbs/` and `sim/verbs/`. */
export interface Verb {
  /** One word or several, such as `create job`. */
  name: string;
  aliases?: readonly string[];
  /** What follows the name in its help, such as `TYPE NAME`. */
  usage: string;
  summary: string;
  /** `raw` leaves every word after the name as a positional. */
  flags?: Flags | 'raw';
  /** For completion: the words that can be its first positional, what the others name, and the words that can follow those. */
  opens?: readonly string[];
  completes?: Operand;
  closes?: readonly string[];
  /** The exit code of an error, for a verb whose 1 means something else. */
  errorCode?: number;
  run(call: Invocation, args: Arguments): Promise<void> | void;
}

export interface Suite {
  summary: string;
  verbs: readonly Verb[];
  /** Flags that every verb takes, also before its name. */
  flags?: Flags;
  /** How its hints spell the command, if not as it was typed. */
  hintName?: string;
  /** Runs before any verb whose flags were parsed. */
  prepare?(call: Invocation, args: Arguments): Promise<void>;
}

/** A command made of verbs, with `--help` for itself and for each. */
export function commandWithVerbs(names: readonly string[], suite: Suite): Command {
  return { names, suite, run: (call, words) => dispatch(call, suite, words) };
}

/** The verb with the longest name that the words spell, and the words without that name. */
export function findVerb(suite: Suite, words: readonly string[]): { verb?: Verb; spelled: string[]; rest: string[] } {
  const places: number[] = [];
  for (let at = 0; at < words.length && places.length < 3; at++) {
    const word = words[at] ?? '';
    const common = Object.entries(suite.flags ?? {}).find(
      ([name, { short }]) => word === `--${name}` || (short !== undefined && word === `-${short}`),
    );
    if (!word.startsWith('-')) places.push(at);
    else if (common && bareValue(common[1]) === undefined) at++;
  }
  const spelled = places.map((at) => words[at] ?? '');
  for (let length = places.length; length > 0; length--) {
    const typed = spelled.slice(0, length).join(' ');
    const verb = suite.verbs.find(({ name, aliases }) => name === typed || !!aliases?.includes(typed));
    if (verb) return { verb, spelled, rest: words.filter((_, at) => !places.slice(0, length).includes(at)) };
  }
  return { spelled, rest: [...words] };
}

async function dispatch(call: Invocation, suite: Suite, typed: string[]): Promise<void> {
  const words = typed[0] === 'help' ? [...typed.slice(1), '--help'] : typed;
  const { verb, spelled, rest } = findVerb(suite, words);
  const own = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
  const wantsHelp = own.includes('--help') || own.includes('-h');
  if (!verb || wantsHelp) call.purpose = 'help';
  if (!verb) {
    if (spelled.length === 0 || (wantsHelp && verbsUnder(suite, spelled[0]).length > 0))
      return call.print(suiteHelp(call.name, suite, spelled[0]));
    return refuseVerb(call.name, suite, spelled);
  }
  if (wantsHelp) return call.print(verbHelp(call.name, suite, verb));
  if (!verb.errorCode) return parseAndRun(call, suite, verb, rest);
  try {
    await parseAndRun(call, suite, verb, rest);
  } catch (error) {
    call.report(error);
    call.exitCode = verb.errorCode;
  }
}

async function parseAndRun(call: Invocation, suite: Suite, verb: Verb, rest: string[]): Promise<void> {
  if (verb.flags === 'raw') return verb.run(call, parseFlags(['--', ...rest], {}, verb.name));
  const flags = { ...suite.flags, ...verb.flags };
  const args = parseFlags(rest, flags, `${suite.hintName ?? call.name} ${verb.name}`);
  for (const name of args.given.keys())
    if (flags[name]?.inert) call.notice(`${call.name} ${verb.name} accepts --${name}, but it has no effect here.`);
  await call.openKubeconfig(args);
  await suite.prepare?.(call, args);
  return verb.run(call, args);
}

function verbsUnder({ verbs }: Suite, group: string | undefined): Verb[] {
  const within = ({ name, aliases = [] }: Verb): boolean =>
    group === undefined || [name, ...aliases].some((spelling) => spelling.startsWith(`${group} `));
  return verbs.filter(within).sort((a, b) => compareText(a.name, b.name));
}

/** Names the words up to the first that no verb goes on with, and the verbs that share those before it. */
function refuseVerb(command: string, suite: Suite, spelled: string[]): never {
  for (let known = spelled.length; known > 0; known--) {
    const siblings = verbsUnder(suite, spelled.slice(0, known).join(' ')).map(({ name }) => name);
    const asked = [command, ...spelled.slice(0, known + 1)].join(' ');
    if (siblings.length > 0) fail(`"${asked}" is not supported here. Choose from: ${siblings.join(', ')}.`);
  }
  throw new Failure(
    `error: unknown command "${spelled[0]}" for "${command}": the playground does not support it.\nSee '${command} --help' for the commands that it has.`,
  );
}

function listing(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}   ${right}`).join('\n');
}

function suiteHelp(command: string, suite: Suite, group: string | undefined): string {
  const rows = verbsUnder(suite, group).map(({ name, summary }): [string, string] => [name, summary]);
  return `${suite.summary}\n\nCommands:\n${listing(rows)}\n\nUse "${command} COMMAND --help" for more about one.`;
}

function verbHelp(command: string, suite: Suite, verb: Verb): string {
  const flags = verb.flags === 'raw' ? {} : { ...verb.flags, ...suite.flags };
  const rows = Object.entries(flags).map(([name, { short, help, choices, inert }]): [string, string] => [
    `${short ? `-${short}, ` : '    '}--${name}`,
    `${help}${choices ? ` One of: ${choices.join(', ')}.` : ''}${inert ? ' It has no effect here.' : ''}`,
  ]);
  const options = rows.length > 0 ? `\n\nOptions:\n${listing(rows)}` : '';
  return `${verb.summary}\n\nUsage:\n  ${`${command} ${verb.name} ${verb.usage}`.trim()}${options}`;
}
