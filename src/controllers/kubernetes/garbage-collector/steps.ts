import { CASCADE_FINALIZERS } from '../../../api/client';
import { ignoring } from '../../../api/errors';
import { keyOf, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { hasFinalizer, isDeleting, type KubeObject, type OwnerReference } from '../../../api/object';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { dependentsOf, isSolid, ownersOf, type Dependent, type Owner } from './ownership';
import { AWAITS_DEPENDENTS, COLLECTED, DANGLING_DROPPED, ORPHANED, RELEASED } from './rules';

export interface Work {
  object: KubeObject;
  owners: Owner[];
  dependents: Dependent[];
  /** As the server last gave it. */
  live?: KubeObject;
}

// client-go's retry.DefaultBackoff, whose first wait this is.
const ATTEMPTS = 4;
const RETRY_MS = 10;

/** By key: the version from which it removed its finalizer, until the cache has a later one. */
function releases(): Map<Key, number> {
  return new Map();
}

/** Upstream orphans an object's dependents once, when its deletion begins, and not again from a stale cache. */
export function alreadyReleased({ metadata }: KubeObject, reconcile: Reconcile): boolean {
  const released = reconcile.memory(releases);
  if (Number(metadata.resourceVersion) > (released.get(reconcile.key) ?? Infinity)) released.delete(reconcile.key);
  return released.has(reconcile.key);
}

function label({ kind, metadata }: KubeObject): string {
  return `${kind} ${metadata.name}`;
}

function countBlocking({ object, dependents }: Work): number {
  const blocks = ({ uid, blockOwnerDeletion }: OwnerReference): boolean =>
    uid === object.metadata.uid && blockOwnerDeletion === true;
  return count(dependents, (dependent) => dependent.object.metadata.ownerReferences?.some(blocks));
}

function dropOwners(reconcile: Reconcile, kind: Kind, object: KubeObject, uids: string[]): void {
  reconcile.write((client) => ignoring('NotFound', () => client.deleteOwners(kind, object, uids)));
}

export const guards = {
  conflicted: (_: Work, reconcile: Reconcile): boolean => reconcile.mayRetryConflict(ATTEMPTS),
  orphaning: ({ object }: Work): boolean => isDeleting(object) && hasFinalizer(object, CASCADE_FINALIZERS.orphan),
  deletingInForeground: ({ object }: Work): boolean =>
    isDeleting(object) && hasFinalizer(object, CASCADE_FINALIZERS.foreground),
  alreadyDeleting: ({ object }: Work): boolean => isDeleting(object),
  allOwnersSolid: ({ owners }: Work): Verdict =>
    given(owners.every(isSolid), { owners: owners.length, solid: count(owners, isSolid) }),
  someOwnerSolid: ({ owners }: Work): boolean => owners.some(isSolid),
  hasDependents: ({ dependents }: Work): boolean => dependents.length > 0,
  blocked: (work: Work): Verdict => given(countBlocking(work) > 0, { blocking: countBlocking(work) }),
};

export const actions = {
  backOff: (_: Work, reconcile: Reconcile): void => reconcile.retryAfter(RETRY_MS),
  readGraph(work: Work, reconcile: Reconcile): void {
    work.dependents = isDeleting(work.object) ? dependentsOf(work.object, reconcile.view, reconcile.catalog) : [];
  },
  confirmOwners(work: Work, reconcile: Reconcile): void {
    const { kind, catalog } = reconcile;
    reconcile.read(
      (view): Owner[] => {
        const live = view.get(kind, reconcile.namespace, reconcile.name);
        return live?.metadata.uid === work.object.metadata.uid ? ownersOf(live, view, catalog) : [];
      },
      (owners) => void (work.owners = owners),
    );
  },
  dropDangling({ object, owners }: Work, reconcile: Reconcile): void {
    reconcile.note(DANGLING_DROPPED, { object: label(object) });
    const dangling = owners.filter((owner) => !isSolid(owner));
    dropOwners(
      reconcile,
      reconcile.kind,
      object,
      dangling.map(({ reference }) => reference.uid),
    );
  },
  collect({ object, owners }: Work, reconcile: Reconcile): void {
    const { reference, standing } = owners.find((owner) => owner.standing === 'waiting') ?? required(owners[0]);
    reconcile.note(COLLECTED, {
      object: label(object),
      owner: `${reference.kind} ${reference.name}`,
      ownerGone: standing === 'gone',
    });
    const inForeground = standing === 'waiting' && dependentsOf(object, reconcile.view, reconcile.catalog).length > 0;
    reconcile.write((client) =>
      ignoring('NotFound', () => client.delete(reconcile.kind, object, inForeground ? { cascade: 'foreground' } : {})),
    );
  },
  orphanOne({ object, dependents }: Work, reconcile: Reconcile): void {
    const { kind, object: dependent } = required(dependents.shift());
    reconcile.note(
      ORPHANED,
      { object: label(dependent), owner: label(object) },
      { about: [keyOf(kind, dependent, reconcile.server)] },
    );
    dropOwners(reconcile, kind, dependent, [object.metadata.uid]);
  },
  awaitDependents(work: Work, reconcile: Reconcile): void {
    reconcile.note(AWAITS_DEPENDENTS, { owner: label(work.object), blocking: countBlocking(work) });
  },
  getObject(work: Work, reconcile: Reconcile): void {
    reconcile.read(
      (view) => view.get(reconcile.kind, reconcile.namespace, reconcile.name),
      (live) => void (work.live = live),
    );
  },
  release({ live }: Work, reconcile: Reconcile): void {
    if (!live) return;
    const ours: string[] = Object.values(CASCADE_FINALIZERS);
    const { resourceVersion, finalizers } = live.metadata;
    const metadata = { resourceVersion, finalizers: finalizers?.filter((name) => !ours.includes(name)) };
    reconcile.note(RELEASED, { owner: label(live) });
    reconcile.write(
      (client) => ignoring('NotFound', () => client.patch(reconcile.kind, live, { metadata })),
      () => void reconcile.memory(releases).set(reconcile.key, Number(resourceVersion)),
    );
  },
};
