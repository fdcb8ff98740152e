import type { Container, PodSpec } from '../../../api/kinds/workloads';
import { parseDuration, SECOND } from '../../../engine/duration';
import { memoized } from '../../../engine/memo';

// Nothing runs in a pod, so what it would do is read from its command line.

export interface Outcome {
  afterMs: number;
  succeeds: boolean;
}

const SLEEP = /\bsleep\s+(\d+(?:\.\d+)?)([smhd]?)\b/g;
const ENDLESS = /\b(?:while|until|sleep\s+inf(?:inity)?|tail\s+-f)\b/;
const BRIEF = /(?:^|[\s/;])(?:echo|true|false|exit|date)\b/;
const FAILS = /(?:\bexit\s+[1-9]\d*|(?:^|[\s/;])false)[\s;]*$/;

/** The parts of a command line that its outcome is read from. */
export function tellingWords(line: string): string[] {
  return [SLEEP, ENDLESS, BRIEF, FAILS].flatMap((pattern) => line.match(new RegExp(pattern, 'g')) ?? []);
}

function containerOutcome({ command = [], args = [] }: Container): Outcome | undefined {
  const line = [...command, ...args].join(' ');
  const sleeps = [...line.matchAll(SLEEP)];
  if (ENDLESS.test(line) || (sleeps.length === 0 && !BRIEF.test(line))) return undefined;
  const sleptMs = sleeps.reduce(
    (total, [, amount, unit]) => total + (parseDuration(`${amount}${unit || 's'}`) ?? 0),
    0,
  );
  return { afterMs: Math.max(SECOND, sleptMs), succeeds: !FAILS.test(line) };
}

const outcomeOfAll = memoized((containers: Container[]) => lastOf(containers.map(containerOutcome)));

/** Undefined for a pod that runs until it is deleted. */
export function outcomeOf({ restartPolicy = 'Always', containers }: PodSpec): Outcome | undefined {
  return restartPolicy === 'Always' ? undefined : outcomeOfAll(containers);
}

function lastOf(each: (Outcome | undefined)[]): Outcome | undefined {
  if (each.length === 0 || !each.every((outcome) => outcome !== undefined)) return undefined;
  return {
    afterMs: Math.max(...each.map(({ afterMs }) => afterMs)),
    succeeds: each.every(({ succeeds }) => succeeds),
  };
}

/** Every probe passes at its first try. */
export function readinessDelayMs({ containers }: PodSpec): number {
  let seconds = 0;
  for (const { readinessProbe, startupProbe } of containers)
    seconds = Math.max(seconds, readinessProbe?.initialDelaySeconds ?? 0, startupProbe?.initialDelaySeconds ?? 0);
  return seconds * SECOND;
}
