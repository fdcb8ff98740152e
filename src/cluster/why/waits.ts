import type { Key } from '../../api/key';
import type { ReconcileRecord, Write } from '../../api/object';
import { SECOND } from '../../engine/duration';
import type { Visit } from '../../engine/trace';
import { decisionsOf, matters, subjectsOf, type Decision, type Records, type When } from './records';

/** What a reconcile has noted up to `atMs` that still stands. A wait noted before a sleep has been served once it wakes. */
function standing(reconcile: ReconcileRecord, atMs: number): Decision[] {
  const reached = reconcile.path.filter((visit) => visit.atMs <= atMs);
  const woke = reached.findLast((visit, index) => visit.atMs - (reached[index - 1] ?? visit).atMs >= SECOND);
  const awake = new Set<Visit>(reached.slice(woke ? reached.indexOf(woke) : 0));
  return decisionsOf(reconcile).filter(
    ({ visit, note }) => awake.has(visit) && note.rule.effect !== 'acts' && matters(note),
  );
}

/** A reconcile that is under way may not have decided anything yet, and until then the one before it speaks. */
function speaking(lane: ReconcileRecord[], atMs: number): ReconcileRecord | undefined {
  const last = lane.at(-1);
  if (!last || last.endMs <= atMs || atMs - last.startMs >= SECOND) return last;
  const decided = decisionsOf(last).some(({ visit, note }) => visit.atMs <= atMs && matters(note));
  return decided ? last : lane.at(-2);
}

/** A reconcile's waits end once its object is gone, or has been changed under it. */
function inForce(records: Records, lane: ReconcileRecord[], { atMs, writeCount }: When): Decision[] {
  const reconcile = speaking(lane, atMs);
  if (!reconcile) return [];
  const outdated = records
    .writesTo(reconcile.key, writeCount)
    .some(
      (write, index, { length }) =>
        (write.verb === 'delete' && index === length - 1) ||
        (write.actor !== reconcile.controller &&
          write.atMs > Math.max(reconcile.lastStartMs, reconcile.endMs) &&
          changesSpec(write)),
    );
  return outdated ? [] : standing(reconcile, atMs);
}

function changesSpec({ object, previous }: Write): boolean {
  return object.metadata.generation !== previous?.metadata.generation;
}

/** The waits that are in force at one moment. */
export class Waits {
  private readonly lanes = new Map<string, Decision[]>();

  constructor(
    private readonly records: Records,
    private readonly when: When,
  ) {}

  /** The latest first, since a later wait is usually what an earlier one waits for. */
  on(subject: Key): Decision[] {
    const { records, when, lanes } = this;
    const found = new Set<Decision[]>();
    for (const { reconcile } of records.decisionsAbout(subject, when.atMs)) {
      const id = `${reconcile.chart} ${reconcile.key}`;
      if (!lanes.has(id)) lanes.set(id, inForce(records, records.laneOf(reconcile, when.atMs), when));
      found.add(lanes.get(id) ?? []);
    }
    return [...found]
      .flat()
      .filter((decision) => subjectsOf(decision).has(subject))
      .sort((a, b) => b.visit.atMs - a.visit.atMs);
  }

  /** Since when every reconcile that decided anything has waited by this rule. */
  sinceMs({ reconcile, note, visit }: Decision, subject: Key): number {
    let sinceMs = visit.atMs;
    for (const earlier of this.records.laneOf(reconcile, reconcile.startMs).reverse()) {
      const decisions = decisionsOf(earlier).filter((one) => matters(one.note));
      const same = decisions.find((one) => one.note.rule === note.rule && subjectsOf(one).has(subject));
      if (!same && decisions.length > 0) break;
      sinceMs = Math.min(sinceMs, same?.visit.atMs ?? sinceMs);
    }
    return sinceMs;
  }
}
