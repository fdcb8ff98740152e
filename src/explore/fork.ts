import type { Trace } from '../api/object';
import { decided, written, type Cause } from '../cluster/why/chain';
import { describeWrite } from '../cluster/why/reason';
import { decisionsOf, matters, subjectsOf, type Decision } from '../cluster/why/records';
import { SECOND } from '../engine/duration';
import { addTo } from '../engine/grouping';

/** The same decision this much sooner or later is the same: an extra write or a poll shifts what follows. */
export const SLACK_MS = 15 * SECOND;

export type Pair<T> = [left: T, right: T];

export function mapPair<T, U>([left, right]: Pair<T>, change: (item: T, side: 0 | 1) => U): Pair<U> {
  return [change(left, 0), change(right, 1)];
}

/** A decision as it is compared: by what it does, since releases word and count the same step differently. */
export interface Choice extends Cause {
  effect: string;
}

export interface Fork {
  atMs: number;
  choices: Pair<Choice | undefined>;
}

/** For each object, the changes that controllers made to it. */
function choicesOf(trace: Trace): Map<string, Choice[]> {
  const lanes = new Map<string, Choice[]>();
  for (const write of trace.writes.slice(trace.firstWrite)) {
    if (write.note?.rule.effect === 'acts')
      addTo(lanes, write.key, { ...written(write), effect: `${write.actor} ${describeWrite(write)}` });
  }
  return lanes;
}

export function firstFork(traces: Pair<Trace>): Fork | undefined {
  const [left, right] = mapPair(traces, choicesOf);
  let first: Fork | undefined;
  for (const lane of new Set([...left.keys(), ...right.keys()])) {
    const [ours, theirs] = [left.get(lane) ?? [], right.get(lane) ?? []];
    const differs = ours.findIndex(({ effect, atMs }, index) => {
      const other = theirs[index];
      return effect !== other?.effect || Math.abs(atMs - other.atMs) > SLACK_MS;
    });
    const index = differs < 0 ? ours.length : differs;
    const atMs = Math.min(ours[index]?.atMs ?? Infinity, theirs[index]?.atMs ?? Infinity);
    if (atMs < (first?.atMs ?? Infinity)) first = { atMs, choices: [ours[index], theirs[index]] };
  }
  return first;
}

/** What the same controller decided at that time, in a run that has no such choice: at best of the same object. */
export function counterpart(trace: Trace, { reconcile, note, atMs }: Cause): Cause | undefined {
  const state = reconcile?.path.find(({ notes }) => note && notes?.includes(note))?.state;
  const likeness = (other: Decision): number =>
    4 * Number(other.visit.state === state) +
    2 * Number(note?.about?.some((key) => subjectsOf(other).has(key)) ?? false) +
    Number(other.note.rule.effect === 'acts');
  const [likest] = trace.reconciles
    .filter(({ controller, key }) => controller === reconcile?.controller && key === reconcile.key)
    .flatMap(decisionsOf)
    .filter(({ visit }) => Math.abs(visit.atMs - atMs) < SECOND)
    .filter((other) => other.visit.state === state || matters(other.note))
    .sort((a, b) => likeness(b) - likeness(a) || Math.abs(a.visit.atMs - atMs) - Math.abs(b.visit.atMs - atMs));
  return likest && decided(likest);
}
