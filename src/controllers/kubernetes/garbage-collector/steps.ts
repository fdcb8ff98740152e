import { CASCADE_FINALIZERS } from '../../../api/client';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { hasFinalizer, isDeleting, type KubeObject, type OwnerReference } from '../../../api/object';
import { count } from '../../../engine/order';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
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

function dropOwners(pass: Pass, kind: Kind, object: KubeObject, uids: string[]): void {
  pass.write((client): unknown =>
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
  readGraph(work: Work, pass: Pass): void {
    work.dependents = isDeleting(work.object) ? dependentsOf(work.object, pass.view, pass.catalog) : [];
  },
  confirmOwners(work: Work, pass: Pass): void {
    const { kind, catalog } = pass;
    pass.read(
      ({ view }): Owner[] => {
        const live = view.get(kind, pass.namespace, pass.name);
        return live?.metadata.uid === work.object.metadata.uid ? ownersOf(live, view, catalog) : [];
      },
      (owners): void => void (work.owners = owners),
    );
  },
  dropDangling({ object, owners }: Work, pass: Pass): void {
    pass.note(DANGLING_DROPPED, { object: label(object) });
    const dangling = owners.filter((owner): boolean => !isSolid(owner));
    dropOwners(
      pass,
      pass.kind,
      object,
      dangling.map(({ reference }): string => reference.uid),
    );
  },
  collect({ object, owners }: Work, pass: Pass): void {
    const { reference, standing } =
      owners.find((owner): boolean => owner.standing === 'waiting') ?? (owners[0] as Owner);
    pass.note(COLLECTED, {
      object: label(object),
      owner: `${reference.kind} ${reference.name}`,
      ownerGone: standing === 'gone',
    });
    const inForeground = standing === 'waiting' && dependentsOf(object, pass.view, pass.catalog).length > 0;
    pass.write((client): unknown =>
      ignoring('NotFound', (): unknown =>
        client.delete(pass.kind, object, inForeground ? { cascade: 'foreground' } : {}),
      ),
    );
  },
  orphanOne({ object, dependents }: Work, pass: Pass): void {
    const { kind, object: dependent } = dependents.shift() as Dependent;
    pass.note(
      ORPHANED,
      { object: label(dependent), owner: label(object) },
      { about: [keyOf(kind, dependent, pass.server)] },
    );
    dropOwners(pass, kind, dependent, [object.metadata.uid]);
  },
  awaitDependents(work: Work, pass: Pass): void {
    pass.note(AWAITS_DEPENDENTS, { owner: label(work.object), blocking: countBlocking(work) });
  },
  release({ object }: Work, pass: Pass): void {
    const ours: string[] = Object.values(CASCADE_FINALIZERS);
    pass.note(RELEASED, { owner: label(object) });
    pass.write((client): unknown =>
      ignoring('NotFound', (): unknown => {
        const finalizers = client
          .get(pass.kind, object)
          .metadata.finalizers?.filter((name): boolean => !ours.includes(name));
        return client.patch(pass.kind, object, { metadata: { finalizers } });
      }),
    );
  },
};
