import type { Catalog } from '../../../api/catalog';
import type { Kind } from '../../../api/kind';
import type { InfraMachine, InfraTemplate, ObjectReference } from './types';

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
