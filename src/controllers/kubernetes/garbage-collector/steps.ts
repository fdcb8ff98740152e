import { CASCADE_FINALIZERS } from '../../../api/client';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { hasFinalizer, isDeleting, type KubeObject, type OwnerReference } from '../../../api/object';
import { count } from '../../../engine/order';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { dependentsOf, isSolid, ownersOf, type Dependent, type Owner } from './ownership';
import { AWAITS_DEPENDENTS, COLLECTED, DANGLING_DROPPED, ORPHANED, RELEASED } from './rules';

export interface Work {
  object: KubeObject;
  owners: Owner[];
  dependents: Dependent[];
}

function label({ kind, metadata }: KubeObject): string {
  return `${kind} ${metadata.name}`;
}

function countBlocking({ object, dependents }: Work): number {
  const blocks = ({ uid, blockOwnerDeletion }: OwnerReference): boolean =>
    uid === object.metadata.uid && blockOwnerDeletion === true;
  return count(dependents, (dependent): unknown => dependent.object.metadata.ownerReferences?.some(blocks));
}

function dropOwners(reconcile: Reconcile, kind: Kind, object: KubeObject, uids: string[]): void {
  reconcile.write((client): unknown =>
    ignoring('NotFound', (): unknown => {
      const ownerReferences = client
        .get(kind, object)
        .metadata.ownerReferences?.filter(({ uid }): boolean => !uids.includes(uid));
      return client.patch(kind, object, { metadata: { ownerReferences } });
    }),
  );
}

export const guards = {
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
  readGraph(work: Work, reconcile: Reconcile): void {
    work.dependents = isDeleting(work.object) ? dependentsOf(work.object, reconcile.view, reconcile.catalog) : [];
  },
  confirmOwners(work: Work, reconcile: Reconcile): void {
    const { kind, catalog } = reconcile;
    reconcile.read(
      ({ view }): Owner[] => {
        const live = view.get(kind, reconcile.namespace, reconcile.name);
        return live?.metadata.uid === work.object.metadata.uid ? ownersOf(live, view, catalog) : [];
      },
      (owners): void => void (work.owners = owners),
    );
  },
  dropDangling({ object, owners }: Work, reconcile: Reconcile): void {
    reconcile.note(DANGLING_DROPPED, { object: label(object) });
    const dangling = owners.filter((owner): boolean => !isSolid(owner));
    dropOwners(
      reconcile,
      reconcile.kind,
      object,
      dangling.map(({ reference }): string => reference.uid),
    );
  },
  collect({ object, owners }: Work, reconcile: Reconcile): void {
    const { reference, standing } =
      owners.find((owner): boolean => owner.standing === 'waiting') ?? (owners[0] as Owner);
    reconcile.note(COLLECTED, {
      object: label(object),
      owner: `${reference.kind} ${reference.name}`,
      ownerGone: standing === 'gone',
    });
    const inForeground = standing === 'waiting' && dependentsOf(object, reconcile.view, reconcile.catalog).length > 0;
    reconcile.write((client): unknown =>
      ignoring('NotFound', (): unknown =>
        client.delete(reconcile.kind, object, inForeground ? { cascade: 'foreground' } : {}),
      ),
    );
  },
  orphanOne({ object, dependents }: Work, reconcile: Reconcile): void {
    const { kind, object: dependent } = dependents.shift() as Dependent;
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
  release({ object }: Work, reconcile: Reconcile): void {
    const ours: string[] = Object.values(CASCADE_FINALIZERS);
    reconcile.note(RELEASED, { owner: label(object) });
    reconcile.write((client): unknown =>
      ignoring('NotFound', (): unknown => {
        const finalizers = client
          .get(reconcile.kind, object)
          .metadata.finalizers?.filter((name): boolean => !ours.includes(name));
        return client.patch(reconcile.kind, object, { metadata: { finalizers } });
      }),
    );
  },
};
