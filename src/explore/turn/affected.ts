import { Events } from '../../api/kinds/core';
import { keyFor, parseKey, type Key } from '../../api/key';
import { isA } from '../../api/kind';
import { isDeleting, type Write } from '../../api/object';
import { beginsDeletion, isDecisive } from '../../cluster/why/chain';
import type { Records } from '../../cluster/why/records';
import type { Finding } from '../../engine/trace';
import type { Run } from '../../scenario/simulate';
import type { Trouble } from './trouble';

/** The write that a check reported on; or, for a check that waits, the last change to what it is about. */
export function writeBehind(records: Records, { atMs, subject, writeCount = 0 }: Finding): Write | undefined {
  const last = records.trace.writes[writeCount - 1];
  if (last?.atMs === atMs) return last;
  const life = records.writesTo(subject ?? '', writeCount);
  const object = life.at(-1)?.object;
  return life.findLast(object && isDeleting(object) ? beginsDeletion : isDecisive) ?? last;
}

/** An Event stands for the object that it is about. */
function standsFor(records: Records, key: Key): Key {
  const object = records.writesTo(key, Infinity)[0]?.object;
  if (!object || !isA(Events, object)) return key;
  const { namespace, name } = object.involvedObject;
  const kind = records.model.api.catalog.of(object.involvedObject);
  return kind ? keyFor(kind, namespace, name, parseKey(key).server) : key;
}

/** The objects in the lists that an expectation read, the last changed first. */
function listedBy(records: Records, { step, writeCount }: Trouble): Key[] {
  const lists = (step?.keysRead ?? []).map(parseKey).filter(({ name }) => !name);
  const isListed = ({ server, kind, object }: Write): boolean =>
    lists.some(
      (list) =>
        list.server === server && list.kind === kind && ['', object.metadata.namespace].includes(list.namespace),
    );
  const writes = records.trace.writes.slice(0, writeCount).filter(isListed).reverse();
  return [...new Set(writes.map(({ key }) => key))];
}

function standingAfter(last: Write | undefined): string {
  return !last || last.verb === 'delete' ? 'absent' : isDeleting(last.object) ? 'deleting' : 'present';
}

/** The first of some objects that another run has deleted or kept by then, where this one has not. */
function faringOtherwise(records: Records, keys: Key[], { atMs, writeCount }: Trouble, other: Run): Key | undefined {
  const theirs = new Map(other.trace.writes.filter((write) => write.atMs <= atMs).map((write) => [write.key, write]));
  return keys.find((key) => standingAfter(records.writesTo(key, writeCount).at(-1)) !== standingAfter(theirs.get(key)));
}

export interface Affected {
  key?: Key;
  /** It is only the last changed of a list. */
  guessed: boolean;
  /** The write that showed the trouble, or else the last change to the object. */
  symptom?: Write;
}

/**
 * The object that a trouble is about. That is the one that an expectation names, or else
 * the subject of a finding, or else one of a list. `cured` is a run without the trouble.
 */
export function affectedBy(records: Records, trouble: Trouble, cured?: Run): Affected {
  const { step, writeCount, atMs } = trouble;
  const exists = (key: Key): boolean => records.writesTo(key, writeCount).length > 0;
  const finding =
    trouble.finding ??
    records.trace.findings.find(
      (one) => one.atMs <= atMs && !cured?.trace.findings.some(({ check }) => check === one.check),
    );
  const listed = listedBy(records, trouble);
  const singled =
    step?.keysRead?.find(exists) ?? finding?.subject ?? (cured && faringOtherwise(records, listed, trouble, cured));
  const found = singled ?? listed[0];
  const key = found && standsFor(records, found);
  const life = records.writesTo(found ?? '', writeCount);
  const symptom = finding && writeBehind(records, finding);
  return {
    key,
    guessed: !singled,
    symptom: symptom ?? life.find((write) => write.atMs === atMs) ?? life.findLast(isDecisive),
  };
}
