import type { Key } from '../../api/key';
import type { ReconcileRecord, Write } from '../../api/object';
import { SECOND } from '../../engine/duration';
import type { Visit } from '../../engine/trace';
import { relativesOf } from './relatives';
import { decisionsOf, matters, subjectsOf, wellKnown, type Decision, type Records, type When } from './records';

/** A decision that is still in force, and the relative that it is about. */
export interface Hold extends Decision {
  subject: Key;
}

/** What a reconcile has noted up to `atMs` that still stands. A wait noted before a sleep has been served once it wakes. */
function standing(pass: ReconcileRecord, atMs: number): Decision[] {
  const reached = pass.path.filter((visit) => visit.atMs <= atMs);
  const woke = reached.findLast((visit, index) => visit.atMs - (reached[index - 1] ?? visit).atMs >= SECOND);
  const awake = new Set<Visit>(reached.slice(woke ? reached.indexOf(woke) : 0));
  return decisionsOf(pass).filter(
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
  const pass = speaking(lane, atMs);
  if (!pass) return [];
  const outdated = records
    .writesTo(pass.key, writeCount)
    .some(
      (write, index, { length }) =>
        (write.verb === 'delete' && index === length - 1) ||
        (write.actor !== pass.controller && write.atMs > Math.max(pass.lastStartMs, pass.endMs) && changesSpec(write)),
    );
  return outdated ? [] : standing(pass, atMs);
}

function changesSpec({ object, previous }: Write): boolean {
  return object.metadata.generation !== previous?.metadata.generation;
}

/** The latest first, since a later wait is usually what an earlier one waits for. */
function holdsOn(records: Records, subject: Key, when: When, lanes: Map<string, Decision[]>): Hold[] {
  const decisions = new Set<Decision>();
  for (const { pass } of records.decisionsAbout(subject, when.atMs)) {
    const id = `${pass.chart} ${pass.key}`;
    if (!lanes.has(id)) lanes.set(id, inForce(records, records.laneOf(pass, when.atMs), when));
    for (const decision of lanes.get(id) ?? []) decisions.add(decision);
  }
  return [...decisions]
    .filter((decision) => subjectsOf(decision).has(subject))
    .sort((a, b) => b.visit.atMs - a.visit.atMs)
    .map((decision): Hold => ({ ...decision, subject }));
}

/** What holds an object back: its own waits first, then its relatives' and those that they name, a rule once. */
export function holdsOf(records: Records, key: Key, when: When): Hold[] {
  const subjects = new Set(relativesOf(records, key, when.writeCount));
  const lanes = new Map<string, Decision[]>();
  const holds = new Map<string, Hold>();
  for (const subject of subjects) {
    for (const hold of holdsOn(records, subject, when, lanes)) {
      if (holds.has(hold.note.rule.id)) continue;
      holds.set(hold.note.rule.id, hold);
      for (const named of wellKnown(hold.note).because ?? []) subjects.add(named);
    }
  }
  const steady = ({ note }: Hold): boolean => wellKnown(note).steady === true;
  const all = [...holds.values()];
  return [...all.filter((hold) => !steady(hold)), ...all.filter((hold) => steady(hold) && hold.subject === key)];
}
