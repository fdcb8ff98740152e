import type { Catalog } from '../../../api/catalog';
import { CASCADE_FINALIZERS } from '../../../api/client';
import type { Kind } from '../../../api/kind';
import { hasFinalizer, isDeleting, type KubeObject, type OwnerReference } from '../../../api/object';
import type { View } from '../../../api/view';

export interface Dependent {
  kind: Kind;
  object: KubeObject;
}

export interface Owner {
  reference: OwnerReference;
  /** `waiting`: it is being deleted in the foreground. */
  standing: 'solid' | 'waiting' | 'gone';
}

export function isSolid({ standing }: Owner): boolean {
  return standing === 'solid';
}

export function dependentsOf(owner: KubeObject, view: View, catalog: Catalog): Dependent[] {
  const dependents: Dependent[] = [];
  for (const kind of catalog.all())
    if (view.table(kind).size > 0) for (const object of view.ownedBy(kind, owner)) dependents.push({ kind, object });
  return dependents;
}

/** Kubernetes v1.34, pkg/controller/garbagecollector/garbagecollector.go, classifyReferences. */
export function ownersOf(object: KubeObject, view: View, catalog: Catalog): Owner[] {
  return (object.metadata.ownerReferences ?? []).map((reference): Owner => {
    const kind = catalog.of(reference);
    // The real collector cannot look up a kind that is not installed, and so leaves the object alone.
    if (!kind) return { reference, standing: 'solid' };
    const owner = view.get(kind, object.metadata.namespace, reference.name);
    if (owner?.metadata.uid !== reference.uid) return { reference, standing: 'gone' };
    const waiting = isDeleting(owner) && hasFinalizer(owner, CASCADE_FINALIZERS.foreground);
    return { reference, standing: waiting ? 'waiting' : 'solid' };
  });
}
