import { keyFor, keyOf, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { Events } from '../../../api/kinds/core';
import { isDeleting, type OwnerReference } from '../../../api/object';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart } from './chart';
import { dependentsOf, isSolid, ownersOf } from './ownership';
import { alreadyReleased, type Work } from './steps';

/** Only these changes matter to ownership, so most writes wake nothing. */
function affectedKeys({ verb, server, key, object, previous }: WatchEvent, around: Surroundings): Key[] {
  const { ownerReferences, finalizers, namespace } = object.metadata;
  const ownersChanged = ownerReferences !== previous?.metadata.ownerReferences;
  const deletionChanged = verb === 'delete' || (isDeleting(object) && finalizers !== previous?.metadata.finalizers);
  if (!ownersChanged && !deletionChanged) return [];
  const view = around.viewOf(server);
  if (verb === 'create' && !isDeleting(object) && ownersOf(object, view, around.catalog).every(isSolid)) return [];
  const dependents = deletionChanged ? dependentsOf(object, view, around.catalog) : [];
  const waitingOwners = (previous?.metadata.ownerReferences ?? []).flatMap((reference: OwnerReference): Key[] => {
    const kind = around.catalog.of(reference);
    const owner = kind && view.get(kind, namespace, reference.name);
    return owner && isDeleting(owner) ? [keyFor(kind, owner.metadata.namespace, reference.name, server)] : [];
  });
  return [key, ...dependents.map(({ kind, object: dependent }) => keyOf(kind, dependent, server)), ...waitingOwners];
}

export default defineController<Work>({
  name: 'garbage-collector',
  title: 'Garbage collector',
  about: 'Deletes objects whose owners are gone, and carries out foreground and orphan deletion.',
  chart,
  watches: [watch((kind: Kind) => kind.id !== Events.id, affectedKeys)],
  begin(reconcile: Reconcile): Work | undefined {
    const object = reconcile.own(reconcile.kind);
    if (!object || alreadyReleased(object, reconcile)) return undefined;
    const owners = ownersOf(object, reconcile.view, reconcile.catalog);
    // As upstream's graph builder, which hands the collector only objects that are deleting or have lost an owner.
    return isDeleting(object) || !owners.every(isSolid) ? { object, owners, dependents: [] } : undefined;
  },
});
