import { parseKey, type Key } from '../../api/key';
import { isDeleting, type KubeObject, type Write } from '../../api/object';
import type { BadgeChange } from '../../engine/trace';
import { beginsDeletion, chainTo, decided, isDecisive, written, type Happening } from './chain';
import { familyOf } from './family';
import { holdsOf } from './holds';
import { reasonFor, titleOf, type Reason } from './reason';
import { wellKnown, type Records, type When } from './records';
import { summarise } from './summary';

export interface Explanation {
  key: Key;
  kind: string;
  name: string;
  standing: 'present' | 'deleting' | 'gone';
  /** The short answer: at most three sentences, out of `causes` and `holds`. */
  summary: Reason[];
  /** From the first cause to the latest. */
  causes: Reason[];
  /** What holds it back now. */
  holds: Reason[];
}

/** For these the question is why they came or went. For a set or a pool it is why it last changed. */
const REPLACEABLE_KINDS = ['Machine', 'Pod', 'Node'];

function lastAct(records: Records, key: Key, life: Write[], { atMs, writeCount }: When): Happening | undefined {
  const decision = records.decisionsAbout(key, atMs).findLast(({ note }): boolean => note.rule.effect === 'acts');
  const write = life.findLast((candidate): boolean => candidate.actor === 'user' || isDecisive(candidate));
  if (!decision || (write && write.atMs >= decision.visit.atMs)) return write && written(write);
  const carried = [...(decision.note.about ?? []), decision.pass.key]
    .flatMap((subject): Write[] => records.writesTo(subject, writeCount))
    .find(({ note }): boolean => note === decision.note);
  return carried ? written(carried) : decided(decision);
}

/** The happening that the question is about: a deletion, a ranking that passed it over, or its creation. */
function headOf(records: Records, key: Key, life: Write[], when: When): Happening | undefined {
  const deletion = life.find(beginsDeletion);
  if (deletion) return written(deletion);
  const birth = life[0] as Write;
  if (!REPLACEABLE_KINDS.includes(birth.object.kind)) return lastAct(records, key, life, when);
  const ranked = records
    .decisionsAbout(key, when.atMs)
    .findLast(
      ({ note, visit }): unknown =>
        note.rule.effect === 'acts' &&
        wellKnown(note).ranking?.some(({ name }): boolean => name === birth.object.metadata.name) &&
        visit.atMs >= birth.atMs,
    );
  return ranked ? decided(ranked) : written(birth);
}

/** Controllers of the family that `sim` has frozen or slowed, and passes that keep failing. */
function troubles(records: Records, key: Key, { atMs, writeCount }: When): Reason[] {
  const family = new Set(familyOf(records, key, writeCount));
  const passes = records.trace.passes.filter((pass): boolean => pass.endMs <= atMs && family.has(pass.key));
  const lastPasses = new Map(passes.map((pass) => [`${pass.chart} ${pass.key}`, pass] as const));
  const trouble = (actor: string, since: number, text: string, more: Partial<Reason>): Reason => {
    return { atMs: since, actor, who: titleOf(actor), text, pitfall: false, comparisons: [], switches: [], ...more };
  };
  const badges = new Map<string, BadgeChange>();
  for (const change of records.trace.badges)
    if (change.atMs <= atMs) badges.set(`${change.subject} ${change.slot}`, change);
  const involved = new Set(passes.map(({ controller }): string => `controller/${controller}`));
  const faults = [...badges.values()].flatMap(({ subject, badge, atMs: since }): Reason[] => {
    if (badge?.tone !== 'alarm' || !involved.has(subject)) return [];
    const more = { untilMs: badge.untilMs, release: '`sim clear` ends the fault.' };
    return [
      trouble(subject.slice('controller/'.length), since, `A simulated fault is in force: ${badge.label}.`, more),
    ];
  });
  const failures = [...lastPasses.values()]
    .filter(({ error }): unknown => error)
    .slice(-1)
    .map(({ controller, endMs, error, key: subject }): Reason => {
      const text = `Its last pass over ${parseKey(subject).name} failed: ${error?.replace(/\.$/, '')}.`;
      return trouble(controller, endMs, text, { subject, release: 'It tries again, waiting longer each time.' });
    });
  return [...faults, ...failures];
}

function standingOf({ verb, object }: { verb: Write['verb']; object: KubeObject }): Explanation['standing'] {
  if (verb === 'delete') return 'gone';
  return isDeleting(object) ? 'deleting' : 'present';
}

/** Why an object is as it is at a moment. Undefined if nothing of that key has existed by then. */
export function explain(records: Records, key: Key, when: When): Explanation | undefined {
  const writes = records.writesTo(key, when.writeCount);
  const last = writes.at(-1);
  if (!last) return undefined;
  const life = writes.filter(({ object }): boolean => object.metadata.uid === last.object.metadata.uid);
  const head = headOf(records, key, life, when) ?? written(life[0] as Write);
  const chain = chainTo(records, head).map(reasonFor);
  const since = lastAct(records, key, life, when);
  const sequel =
    since && since.atMs > head.atMs && since.atMs >= 0 && since.note !== (head.note ?? null) ? [reasonFor(since)] : [];
  const waits = holdsOf(records, key, when).map((hold): Reason => ({
    ...reasonFor(decided(hold)),
    subject: hold.subject,
  }));
  const holds = [...troubles(records, key, when), ...waits];
  return {
    key,
    kind: last.object.kind,
    name: last.object.metadata.name,
    standing: standingOf(last),
    summary: summarise(chain, sequel, holds, key),
    causes: [...chain, ...sequel],
    holds,
  };
}
