import { isA } from '../../api/kind';
import { Events } from '../../api/kinds/core';
import type { Write } from '../../api/object';
import { plural } from '../../engine/rule';
import type { Step } from '../../scenario/format';
import type { StepResult } from '../../scenario/simulate';
import type { Printed } from '../../shell/shell';
import { listedBy, subjectOf, targetOf } from './printed';

/** Text that a command printed, or else words about it. */
export interface Reading {
  words?: string;
  value?: string;
  after?: string;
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
const MOST_NAMES = 4;

function shortened(text: string): string {
  const lines = text.trim().split('\n');
  const shown = lines.slice(0, MOST_LINES).join('\n');
  const rest = lines.length - MOST_LINES;
  return (
    (shown.length > MOST_LETTERS ? `${shown.slice(0, MOST_LETTERS)}…` : shown) +
    (rest > 0 ? `\n… and ${rest} more` : '')
  );
}

function checked({ words, output }: Printed): Comparison {
  const findings = output.replace(/^\S+ [\w-]+: /gm, '').trim();
  const checks = words.slice(2).join(', ');
  return { happened: { words: shortened(findings) || `No finding${checks && ` of ${checks}`}.` }, behind: [] };
}

function namesOf(objects: string[]): string {
  const rest = objects.length - MOST_NAMES;
  const names = objects.slice(0, MOST_NAMES).map((object) => object.slice(object.indexOf('/') + 1));
  return names.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

function inventoryOf(printed: Printed): string | undefined {
  const objects = listedBy(printed);
  const kinds = new Set(objects?.map((object) => object.split('/')[0]));
  if (!objects?.length) return objects && `no ${targetOf(printed)}`;
  return `${plural(objects.length, (kinds.size === 1 && [...kinds][0]) || 'object')}: ${namesOf(objects)}`;
}

/** Objects that should not be there. An Event is told by its message, since its name says nothing. */
function present(objects: string[], writes: readonly Write[]): Reading {
  const last = writes.findLast(({ object }) => objects.at(-1) === `event/${object.metadata.name}`)?.object;
  if (last && isA(Events, last)) return { words: shortened(`${plural(objects.length, 'Event')}: ${last.message}`) };
  return { value: namesOf(objects), after: objects.length > 1 ? 'are there' : 'is there' };
}

function isGone({ keysRead = [], decidedAtMs = 0 }: StepResult, writes: readonly Write[]): boolean {
  const lastTo = (own: string): Write | undefined =>
    writes.findLast(({ key, atMs }) => key === own && atMs <= decidedAtMs);
  return keysRead.length === 1 && lastTo(keysRead[0] ?? '')?.verb === 'delete';
}

/** A script that is one command, and prints what that prints. */
function ofCommand(result: StepResult, only: Printed, { equals }: Step, writes: readonly Write[]): Comparison {
  const [output, objects] = [only.output.trim(), listedBy(only)];
  const comparison = { subject: subjectOf(only), behind: [] };
  if (!output && isGone(result, writes)) return { ...comparison, happened: { words: 'It is gone.' } };
  if (equals?.trim() === '' && objects?.length) return { ...comparison, happened: present(objects, writes) };
  if (!output) return { ...comparison, happened: { words: objects ? 'There is none.' : 'It has no value.' } };
  return { ...comparison, happened: { value: shortened(output) } };
}

function ofScript({ printed = [], held, exitCode }: StepResult, output: string, wanted: boolean): Comparison {
  const behind = printed.map((one) => ({ subject: subjectOf(one), output: inventoryOf(one) ?? shortened(one.output) }));
  const sources = new Set(printed.map((one) => inventoryOf(one) ?? subjectOf(one)));
  const subject = sources.size > 0 ? `from ${[...sources].join('; ')}` : undefined;
  // One that asks for no output speaks only of what is wrong.
  if (output)
    return { happened: wanted ? { value: shortened(output) } : { words: shortened(output) }, subject, behind: [] };
  if (behind.length > 0 && !(held && wanted)) return { happened: {}, behind };
  const words =
    exitCode === 0
      ? 'Its script passed, and printed nothing.'
      : `Its script printed nothing, and exited with ${exitCode}.`;
  return { happened: { words }, subject, behind: [] };
}

export function comparisonOf(result: StepResult, step: Step, writes: readonly Write[]): Comparison {
  const { stdout, stderr, exitCode, printed = [] } = result;
  const { equals, matches } = step;
  const output = (stdout + stderr).trim();
  const [only] = printed.length === 1 && printed[0]?.output.trim() === output ? printed : [];
  if (only?.words[0] === 'sim' && only.words[1] === 'check' && (output || exitCode === 0)) return checked(only);
  // A bare true or false says less than what it was worked out from.
  const inventory = !only && /^(true|false)$/.test(output) && printed.map(inventoryOf).findLast(Boolean);
  if (inventory) return { happened: { words: inventory }, behind: [] };
  const value = equals?.trim() ? { value: shortened(equals) } : undefined;
  const expected = matches === undefined ? value : { words: 'a match for', value: matches };
  return { expected, ...(only ? ofCommand(result, only, step, writes) : ofScript(result, output, !!expected)) };
}
