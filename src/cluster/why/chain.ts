import equal from 'fast-deep-equal';
import { parseKey, type Key } from '../../api/key';
import { isA } from '../../api/kind';
import { Nodes } from '../../api/kinds/node';
import { Pods } from '../../api/kinds/workloads';
import { fieldsOf } from '../../api/merge-patch';
import { isDeleting, type KubeObject, type ReconcileRecord, type Write } from '../../api/object';
import type { Note } from '../../engine/rule';
import { standsOut } from './dated';
import { mirrorsOf } from './relatives';
import { decisionsOf, subjectsOf, wellKnown, type Decision, type Records } from './records';

/** One link of a chain of causes: a write, a decision, or a write with the decision that it carries out. */
export interface Cause {
  atMs: number;
  write?: Write;
  reconcile?: ReconcileRecord;
  note?: Note;
}

export function decided({ reconcile, visit, note }: Decision): Cause {
  return { atMs: visit.atMs, reconcile, note };
}

export function written(write: Write): Cause {
  return { atMs: write.atMs, write, reconcile: write.reconcile, note: write.note };
}

export function beginsDeletion({ verb, object, previous }: Write): boolean {
  return verb !== 'create' && !(previous && isDeleting(previous)) && (verb === 'delete' || isDeleting(object));
}

export function replicasOf(object: KubeObject | undefined): number | undefined {
  const replicas = fieldsOf(object?.spec).replicas;
  return typeof replicas === 'number' ? replicas : undefined;
}

/** Whether a write changes what other controllers must do, unlike one that only keeps the books. */
export function isDecisive(write: Write): boolean {
  const { verb, actor, note, object, previous } = write;
  if (verb !== 'update' || beginsDeletion(write) || note?.rule.effect === 'acts') return true;
  if (actor !== 'user') return replicasOf(object) !== replicasOf(previous);
  return !equal(object.spec, previous?.spec) || !equal(object.status, previous?.status);
}

function latest(writes: (Write | undefined)[]): Write | undefined {
  return writes.reduce((a, b) => (a && (!b || a.index > b.index) ? a : b), undefined);
}

/** The writes to an object that a reconcile had seen. */
export function seenBy(records: Records, reconcile: ReconcileRecord, key: Key): Write[] {
  return records.writesTo(key, reconcile.laggingKinds?.[parseKey(key).kind] ?? reconcile.seenWrites);
}

/** The last thing that another actor did to an object, as a reconcile saw it. */
function lastChange(records: Records, reconcile: ReconcileRecord, key: Key): Write | undefined {
  const writes = seenBy(records, reconcile, key);
  const last = writes.at(-1);
  if (last?.verb === 'delete') return last;
  if (last && isDeleting(last.object)) return writes.findLast(beginsDeletion);
  return writes.findLast(
    (write) =>
      write.verb === 'create' ||
      (write.actor !== reconcile.controller && isDecisive(write)) ||
      (write.actor === 'user' && write === reconcile.cause),
  );
}

function lastLoss(records: Records, reconcile: ReconcileRecord, key: Key): Write | undefined {
  const last = seenBy(records, reconcile, key).at(-1);
  return last && (last.verb === 'delete' || isDeleting(last.object)) ? lastChange(records, reconcile, key) : undefined;
}

/** A decision about a Node that nothing has befallen is about its load, which fell when a pod last left it or made room. */
function lastDeparture(records: Records, reconcile: ReconcileRecord, birth: Write): Write | undefined {
  const departures = records.trace.writes
    .slice(birth.index, reconcile.seenWrites)
    .filter((write) => write.kind === Pods.id && write.server === birth.server && beginsDeletion(write))
    .filter(({ actor }) => actor !== reconcile.controller);
  return (
    departures.findLast(({ object }) => isA(Pods, object) && object.spec.nodeName === birth.object.metadata.name) ??
    departures.at(-1)
  );
}

function strikingActsOf(reconcile: ReconcileRecord | undefined, key: Key, atMs: number): Decision[] {
  return (reconcile ? decisionsOf(reconcile) : [])
    .filter((decision) => decision.visit.atMs <= atMs && subjectsOf(decision).has(key))
    .filter(({ note }) => note.rule.effect === 'acts' && standsOut(reconcile, note));
}

/** The values in a status, apart from its conditions, which are written separately and decide nothing here. */
function statusValues(object: KubeObject | undefined): string | undefined {
  return JSON.stringify(object?.status, (name, value: unknown) => (name === 'conditions' ? undefined : value));
}

/** The write whose status a reconcile read, if a decision that stands out is behind it. */
function misleadingStatus(records: Records, reconcile: ReconcileRecord, key: Key): Write | undefined {
  const write = seenBy(records, reconcile, key).findLast(
    ({ object, previous }) => statusValues(object) !== statusValues(previous),
  );
  return write && strikingActsOf(write.reconcile, key, write.atMs).length > 0 ? write : undefined;
}

/**
 * A reconcile's `cause` is only the first write that woke it, so the cause is found by structure.
 * Controllers react at once, so of the changes that could have called for the decision, the latest did.
 */
function causeOf(records: Records, { write, reconcile, note }: Cause): Write | undefined {
  if (write?.verb === 'delete' && !beginsDeletion(write))
    return records.writesTo(write.key, write.index).findLast(beginsDeletion);
  if (!reconcile) return undefined;
  const { because = [] } = wellKnown(note);
  const named = latest(
    because.map((key) => misleadingStatus(records, reconcile, key) ?? lastChange(records, reconcile, key)),
  );
  if (named) return named;
  const selves = [reconcile.key, ...mirrorsOf(records, reconcile.key)];
  const reconciled = seenBy(records, reconcile, reconcile.key).at(-1)?.object;
  const changed = write && write.verb !== 'create' ? [...selves, write.key] : selves;
  const owners = reconciled ? records.ownersOf(reconciled) : [];
  const replaced = reconciled && write?.verb === 'create' ? records.dependentsOf(reconciled) : [];
  const lost = [...owners, ...replaced.filter((key) => parseKey(key).kind === write?.kind)];
  const cause = latest([
    ...changed.map((key) => lastChange(records, reconcile, key)),
    ...lost.map((key) => lastLoss(records, reconcile, key)),
  ]);
  if (cause?.key === reconcile.key && cause.kind === Nodes.id && cause.verb === 'create')
    return lastDeparture(records, reconcile, cause) ?? cause;
  // A set may have been lowered several times at once, each time by the reconcile that marked another machine.
  const mark = write && lastChange(records, reconcile, write.key);
  if (!cause || !mark?.reconcile || mark.verb === 'create' || mark.actor !== cause.actor) return cause;
  return seenBy(records, reconcile, cause.key).findLast((other) => other.reconcile === mark.reconcile) ?? cause;
}

/** The decisions that stand out behind a write: in its own reconcile, or at any time during the deletion that it ends. */
function strikingBehind(records: Records, { write, atMs }: Cause, cause: Write | undefined): Decision[] {
  if (!write) return [];
  if (write.verb !== 'delete' || beginsDeletion(write)) return strikingActsOf(write.reconcile, write.key, atMs);
  return records
    .decisionsAbout(write.key, atMs)
    .filter(({ reconcile, note, visit }) => visit.atMs >= (cause?.atMs ?? atMs) && standsOut(reconcile, note));
}

/** From the first cause to `head`. Each cause is an earlier write than the last, so the walk ends. */
export function chainTo(records: Records, head: Cause): Cause[] {
  const chain: Cause[] = [];
  const told = new Set<string>();
  const add = (link: Cause): void => {
    const sentence = link.note?.rule.say(link.note.facts);
    if (sentence === undefined || !told.has(sentence)) chain.push(link);
    if (sentence !== undefined) told.add(sentence);
  };
  for (let link: Cause | undefined = head; link;) {
    const cause: Write | undefined = link.atMs < 0 ? undefined : causeOf(records, link);
    const striking = strikingBehind(records, link, cause);
    if (link.note || striking.length === 0) add(link);
    for (const decision of striking.toReversed()) add(decided(decision));
    link = cause && written(cause);
  }
  return chain.reverse();
}
