import type { Client } from '../../api/client';
import { Nodes, type Node, type Taint } from '../../api/kinds/node';
import type { Named } from '../../api/object';

// Autoscaler 1.35, utils/taints/taints.go.

export const TO_BE_DELETED = 'ToBeDeletedByClusterAutoscaler';
export const DELETION_CANDIDATE = 'DeletionCandidateOfClusterAutoscaler';

export function taintOf(node: Node, wanted: string): Taint | undefined {
  return node.spec?.taints?.find(({ key }): boolean => key === wanted);
}

/** Adds or removes one of the autoscaler's taints. With `cordon`, the Node's schedulability follows the taint. */
export function setTaint(client: Client, target: Named, key: string, present: boolean, cordon: boolean): void {
  const node = client.get(Nodes, target);
  if (present === (taintOf(node, key) !== undefined)) return;
  const { epochMs, nowMs } = client.api.engine.clock;
  const taints = (node.spec?.taints ?? []).filter((taint): boolean => taint.key !== key);
  const effect = key === TO_BE_DELETED ? 'NoSchedule' : 'PreferNoSchedule';
  if (present) taints.push({ key, value: String(Math.floor((epochMs + nowMs) / 1000)), effect });
  const spec = { taints: taints.length > 0 ? taints : null, ...(cordon && { unschedulable: present || null }) };
  client.patch(Nodes, node, { spec });
}
