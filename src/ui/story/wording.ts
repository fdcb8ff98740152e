import type { Step } from '../../scenario/format';
import type { StepResult } from '../../scenario/simulate';
import type { Printed } from '../../shell/shell';

/** Text that a command printed, or else words about it. */
export interface Reading {
  value?: string;
  words?: string;
}

/** An expectation, in the values that its commands printed. */
export interface Comparison {
  expected?: Reading;
  happened: Reading;
  /** What the values are of, such as `spec.replicas of machineset web`. */
  subject?: string;
  /** Where the script's own output says too little: what the commands within it printed. */
  behind: { subject: string; output: string }[];
}

const [MOST_LINES, MOST_LETTERS] = [4, 320];
const FLAG_WITH_VALUE = /^(-[nolL]|--(namespace|output|selector|context|field-selector|sort-by|template))$/;

function shortened(text: string): string {
  const lines = text.trim().split('\n');
  const shown = lines.slice(0, MOST_LINES).join('\n');
  const rest = lines.length - MOST_LINES;
  return (shown.length > MOST_LETTERS ? `${shown.slice(0, MOST_LETTERS)}…` : shown) + (rest > 0 ? `\n… and ${rest} more` : '');
}

/** The kinds and names that an `oc get` asks for. */
function targetOf({ words }: Printed): string | undefined {
  const [, verb, ...names] = words.filter((word, index) => !word.startsWith('-') && !FLAG_WITH_VALUE.test(words[index - 1] ?? ''));
  const selector = /(?:^| )(?:-l ?|--(?:field-)?selector[ =])(\S+)/.exec(words.join(' '))?.[1];
  const target = names.map((name) => name.replace(/\.[\w.-]+\//, ' ').replace('/', ' ')).join(' ');
  return verb === 'get' ? target + (selector ? ` with ${selector}` : '') : undefined;
}

function fieldsOf({ words }: Printed): string[] {
  const template = words.find((word) => word.includes('jsonpath=')) ?? '';
  return [...template.matchAll(/\{\.+([^}]+)\}/g)].map(([, path = '']) =>
    path.replace(/^items\[\*\]\./, '').replace(/\[\?\(@\.\w+==["']([^"']+)["']\)\]/g, '[$1]').replaceAll('\\', ''),
  );
}

function subjectOf(printed: Printed): string {
  const [target, fields] = [targetOf(printed), fieldsOf(printed)];
  if (!target) return printed.words.join(' ');
  return fields.length > 0 ? `${fields.join(', ')} of ${target}` : target;
}

function checked({ words, output }: Printed): Comparison {
  const findings = output.replace(/^\S+ [\w-]+: /gm, '').trim();
  const checks = words.slice(2).join(', ');
  return { happened: { words: shortened(findings) || `No finding${checks && ` of ${checks}`}.` }, behind: [] };
}

export function comparisonOf({ stdout, stderr, exitCode, held, printed = [] }: StepResult, step: Step): Comparison {
  const output = (stdout + stderr).trim();
  const [only] = printed.length === 1 && printed[0]?.output.trim() === output ? printed : [];
  const { equals, matches } = step;
  if (only?.words[0] === 'sim' && only.words[1] === 'check' && (output || exitCode === 0)) return checked(only);

  const lists = only && targetOf(only) !== undefined && fieldsOf(only).length === 0;
  const nothing = { words: lists ? 'none' : only ? 'no value' : 'no output' };
  const behind = printed
    .filter((one) => one !== only && !/^[{[]/.test(one.output))
    .map((one) => ({ subject: subjectOf(one), output: shortened(one.output) }));
  const subject = only ? subjectOf(only) : printed.length > 0 ? `from ${[...new Set(printed.map(subjectOf))].join('; ')}` : undefined;
  const happened = output ? { value: shortened(output) } : nothing;
  if (matches !== undefined) return { expected: { words: 'a match for', value: matches }, happened, subject, behind: [] };
  if (equals?.trim()) return { expected: { value: shortened(equals) }, happened, subject, behind: [] };
  if (equals !== undefined && only) return { expected: nothing, happened, subject, behind: [] };
  // A script that speaks only of what is wrong, or only by its exit code.
  if (output) return { happened: only ? happened : { words: shortened(output) }, subject, behind: [] };
  if (behind.length > 0) return { happened: {}, behind };
  return { happened: { words: held ? 'Its test passed.' : `Its test printed nothing, and exited with ${exitCode}.` }, subject, behind };
}

/** How the moment of the verdict relates to the time that the step allows. */
export function whenText({ held }: StepResult, { within, throughout }: Step): string {
  if (held) return throughout ? `for all of ${throughout}, up to` : 'at';
  return within ? `still after ${within}, at` : 'at';
}
