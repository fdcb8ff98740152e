import { ignoring } from '../../../api/errors';
import { mergePatch } from '../../../api/merge-patch';
import { nameOf, type TemplateMeta } from '../../../api/object';
import type { Rule } from '../../../engine/rule';
import type { Reconcile } from '../../../runtime/reconcile';
import { findReferred, type Found } from '../api/contract';
import type { Machine } from '../api/types';
import { metadataToApply } from './applied';
import { upstream } from './source';

// Cluster API v1.11.3, updateExternalObject of both the MachineSet and the KubeadmControlPlane controller.

export interface PartUpdate extends Found {
  metadata: ReturnType<typeof metadataToApply>;
}

const PART_UPDATED: Rule<{ part: string }> = {
  id: 'capi/part-updated',
  effect: 'reports',
  source: upstream('machineset/machineset_controller.go', 'updateExternalObject'),
  evidence: 'read',
  say: ({ part }) => `It copies its template's labels and annotations to ${part}.`,
};

/** What a Machine's infrastructure object and bootstrap config lack of the labels and annotations that are wanted. */
export function partUpdatesFor(machine: Machine, wanted: TemplateMeta, reconcile: Reconcile): PartUpdate[] {
  const metadata = metadataToApply(machine, wanted, reconcile);
  return [machine.spec.infrastructureRef, machine.spec.bootstrap.configRef].flatMap((reference) => {
    const found = findReferred(reconcile, reconcile.namespace, reference);
    return found && mergePatch(found.object, { metadata }) !== found.object ? [{ ...found, metadata }] : [];
  });
}

export function updatePart({ kind, object, metadata }: PartUpdate, reconcile: Reconcile): void {
  reconcile.note(PART_UPDATED, { part: `${kind.kind} ${nameOf(object)}` });
  reconcile.write((client) => ignoring('NotFound', () => client.patch(kind, object, { metadata })));
}
