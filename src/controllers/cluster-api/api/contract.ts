import type { Catalog } from '../../../api/catalog';
import type { Kind } from '../../../api/kind';
import type { KubeObject } from '../../../api/object';
import type { View } from '../../../api/view';
import { CONTROL_PLANE_GROUP } from './names';
import type { ClusterPart, InfraMachine, InfraTemplate, ObjectReference, Template } from './types';

// Cluster API takes whatever kind a reference names to keep its contract, and so do these. Nothing can check that,
// so every field of the contract's types is optional.

export function asInfraMachineKind(kind: Kind): Kind<InfraMachine> {
  return kind as Kind<InfraMachine>;
}

export function infraMachineKind(
  catalog: Catalog,
  { apiGroup, kind }: ObjectReference,
): Kind<InfraMachine> | undefined {
  const found = catalog.find(apiGroup, kind);
  return found && asInfraMachineKind(found);
}

export function infraTemplateKind(
  catalog: Catalog,
  { apiGroup, kind }: ObjectReference,
): Kind<InfraTemplate> | undefined {
  return catalog.find(apiGroup, kind);
}

export interface Found<T extends KubeObject = KubeObject> {
  kind: Kind<T>;
  object: T;
}

/** The object of any kind that a reference names, if there is one. */
export function findReferred(
  { catalog, view }: { catalog: Catalog; view: View },
  namespace: string | undefined,
  reference: ObjectReference | undefined,
): Found | undefined {
  const kind = reference && catalog.find(reference.apiGroup, reference.kind);
  const object = kind && view.get(kind, namespace, reference.name);
  return object && { kind, object };
}

export function asClusterPart(found: Found | undefined): Found<ClusterPart> | undefined {
  return found as Found<ClusterPart> | undefined;
}

/** Whether a controller here reconciles it. A control plane that a dump only named has no template, and is left be. */
export function isSimulated({ kind, object }: Found<ClusterPart>): boolean {
  return !kind.inert && (kind.group !== CONTROL_PLANE_GROUP || object.spec?.machineTemplate !== undefined);
}

export function asTemplate(found: Found): Template {
  return found.object as Template;
}
