import type { Key } from '../../api/key';
import type { PassRecord } from '../../api/object';
import { SECOND } from '../../engine/duration';
import type { Visit } from '../../engine/trace';
import { familyOf } from './family';
import { decisionsOf, matters, subjectsOf, wellKnown, type Decision, type Records, type When } from './records';

/** A decision that is still in force, and the member of the family that it is about. */
export interface Hold extends Decision {
  subject: Key;
}

/** What a pass has noted up to `atMs` that still stands. A wait noted before a sleep has been served once it wakes. */
function standing(pass: PassRecord, atMs: number): Decision[] {
  const reached = pass.path.filter((visit): boolean => visit.atMs <= atMs);
  const woke = reached.findLast((visit, index): boolean => visit.atMs - (reached[index - 1] ?? visit).atMs >= SECOND);
  const awake = new Set<Visit>(reached.slice(woke ? reached.indexOf(woke) : 0));
  return decisionsOf(pass).filter(
    ({ visit, note }): boolean => awake.has(visit) && note.rule.effect !== 'acts' && matters(note),
  );
}

/** A pass that is under way may not have got to its waits yet, so until then the one before it speaks. */
function inForce(lane: PassRecord[], atMs: number): Decision[] {
  const [last, before] = [lane.at(-1), lane.at(-2)];
  const noted = last ? standing(last, atMs) : [];
  const justBegun = last && last.endMs > atMs && atMs - last.startMs < SECOND;
  return noted.length === 0 && before && justBegun ? standing(before, atMs) : noted;
}

function holdsOn(records: Records, subject: Key, { atMs, writeCount }: When, lanes: Map<string, Decision[]>): Hold[] {
  const decisions = new Set<Decision>();
  for (const { pass } of records.decisionsAbout(subject, atMs)) {
    const id = `${pass.chart} ${pass.key}`;
    if (!lanes.has(id)) {
      // No pass follows an object's last one, so its waits must end with it.
      const gone = records.writesTo(pass.key, writeCount).at(-1)?.verb === 'delete';
      lanes.set(id, gone ? [] : inForce(records.laneOf(pass, atMs), atMs));
    }
    for (const decision of lanes.get(id) ?? []) decisions.add(decision);
  }
  return [...decisions]
    .filter((decision): boolean => subjectsOf(decision).has(subject))
    .map((decision): Hold => ({ ...decision, subject }));
}

/** What holds an object back: its own waits first, then its family's and those that they name, a rule once. */
export function holdsOf(records: Records, key: Key, when: When): Hold[] {
  const subjects = new Set(familyOf(records, key, when.writeCount));
  const lanes = new Map<string, Decision[]>();
  const holds = new Map<string, Hold>();
  for (const subject of subjects) {
    for (const hold of holdsOn(records, subject, when, lanes)) {
      if (holds.has(hold.note.rule.id)) continue;
      holds.set(hold.note.rule.id, hold);
      for (const named of wellKnown(hold.note).because ?? []) subjects.add(named);
    }
  }
  return [...holds.values()];
}
