import type { Container, PodSpec } from '../../../api/kinds/workloads';
import { parseDuration, SECOND } from '../../../engine/duration';

// Nothing runs in a pod, so what it would do is read from its command line.

export interface Outcome {
  afterMs: number;
  succeeds: boolean;
}

const SLEEP = /\bsleep\s+(\d+(?:\.\d+)?)([smhd]?)\b/g;
const ENDLESS = /\b(?:while|until|sleep\s+inf(?:inity)?|tail\s+-f)\b/;
const BRIEF = /(?:^|[\s/;])(?:echo|true|false|exit|date)\b/;
const FAILS = /(?:\bexit\s+[1-9]\d*|(?:^|[\s/;])false)[\s;]*$/;

function containerOutcome({ command = [], args = [] }: Container): Outcome | undefined {
  const line = [...command, ...args].join(' ');
  const sleeps = [...line.matchAll(SLEEP)];
  if (ENDLESS.test(line) || (sleeps.length === 0 && !BRIEF.test(line))) return undefined;
  const sleptMs = sleeps.reduce(
    (total, [, amount, unit]): number => total + (parseDuration(`${amount}${unit || 's'}`) ?? 0),
    0,
  );
  return { afterMs: Math.max(SECOND, sleptMs), succeeds: !FAILS.test(line) };
}

const outcomes = new WeakMap<Container[], Outcome | undefined>();

/** Undefined for a pod that runs until it is deleted. */
export function outcomeOf({ restartPolicy = 'Always', containers }: PodSpec): Outcome | undefined {
  if (restartPolicy === 'Always') return undefined;
  if (!outcomes.has(containers)) outcomes.set(containers, lastOf(containers.map(containerOutcome)));
  return outcomes.get(containers);
}

function lastOf(each: (Outcome | undefined)[]): Outcome | undefined {
  if (each.length === 0 || !each.every((outcome) => outcome !== undefined)) return undefined;
  return {
    afterMs: Math.max(...each.map(({ afterMs }): number => afterMs)),
    succeeds: each.every(({ succeeds }): boolean => succeeds),
  };
}

/** Every probe passes at its first try. */
export function readinessDelayMs({ containers }: PodSpec): number {
  const delays = containers.flatMap(({ readinessProbe, startupProbe }): number[] => [
    readinessProbe?.initialDelaySeconds ?? 0,
    startupProbe?.initialDelaySeconds ?? 0,
  ]);
  return Math.max(0, ...delays) * SECOND;
}
