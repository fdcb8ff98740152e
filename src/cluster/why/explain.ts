import type { Key } from '../../api/key';
import { Nodes } from '../../api/kinds/node';
import { Pods } from '../../api/kinds/workloads';
import { isDeleting, type KubeObject, type Write } from '../../api/object';
import { required } from '../../engine/required';
import { beginsDeletion, chainTo, decided, isDecisive, written, type Cause } from './chain';
import { holdsOf } from './holds';
import { reasonFor, type Reason } from './reason';
import { wellKnown, type Records, type When } from './records';
import { countWhile } from '../../engine/order';
import { summarise } from './summary';
import { troublesOf } from './troubles';

export interface Explanation {
  key: Key;
  kind: string;
  name: string;
  /** The moment that it is of. */
  atMs: number;
  /** `refused`: the server did not let it be created. */
  standing: 'present' | 'deleting' | 'gone' | 'refused';
  /** The short answer, cause first: at most three sentences, out of `causes` and `holds`. */
  summary: Reason[];
  /** From the first cause to the latest. */
  causes: Reason[];
  /** What holds it back now. */
  holds: Reason[];
}

/** For these the question is why they came or went. For a set or a pool it is why it last changed. */
function isReplaceable({ model }: Records, kindId: string): boolean {
  return kindId === Pods.id || kindId === Nodes.id || model.isMachineKind(kindId);
}

function lastAct(records: Records, key: Key, life: Write[], { atMs, writeCount }: When): Cause | undefined {
  const decision = records.decisionsAbout(key, atMs).findLast(({ note }) => note.rule.effect === 'acts');
  const write = life.findLast((candidate) => candidate.actor === 'user' || isDecisive(candidate));
  if (!decision || (write && write.atMs >= decision.visit.atMs)) return write && written(write);
  const { reconcile, visit, note } = decision;
  const { writes } = records.trace;
  const from = countWhile(writes, (earlier) => earlier.atMs <= visit.atMs);
  const carried = writes.slice(from, writeCount).find((later) => later.reconcile === reconcile);
  return carried ? { ...written(carried), note } : decided(decision);
}

/** The cause that the question is about: a deletion, a ranking that passed it over, or its creation. */
function headOf(records: Records, key: Key, life: Write[], when: When): Cause | undefined {
  const deletion = life.find(beginsDeletion);
  if (deletion) return written(deletion);
  const birth = required(life[0]);
  if (!isReplaceable(records, birth.kind)) return lastAct(records, key, life, when);
  const ranked = records
    .decisionsAbout(key, when.atMs)
    .findLast(
      ({ note, visit }) =>
        note.rule.effect === 'acts' &&
        wellKnown(note).ranking?.some(({ name }) => name === birth.object.metadata.name) &&
        visit.atMs >= birth.atMs,
    );
  return ranked ? decided(ranked) : written(birth);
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
  const life = writes.filter(({ object }) => object.metadata.uid === last.object.metadata.uid);
  const asked = headOf(records, key, life, when);
  // What built the starting cluster is no part of the run.
  const head = asked && asked.atMs >= 0 ? asked : written(required(life[0]));
  const chain = chainTo(records, head).map((link) => reasonFor(records.model, link));
  const since = lastAct(records, key, life, when);
  const sequel =
    since && since.atMs > head.atMs && since.atMs >= 0 && since.note !== (head.note ?? null)
      ? [reasonFor(records.model, since)]
      : [];
  const { holds, reached } = holdsOf(records, key, when);
  const { faults, failures } = troublesOf(records, key, reached, when);
  return {
    key,
    kind: last.object.kind,
    name: last.object.metadata.name,
    atMs: when.atMs,
    standing: standingOf(last),
    summary: summarise({ chain, sequel, holds, faults, ofLife: isReplaceable(records, last.kind) }, when.atMs),
    causes: [...chain, ...sequel],
    holds: [...faults, ...holds.map(({ reason }) => reason), ...failures],
  };
}
