import { conditionOf } from '../../../api/conditions';
import { Nodes } from '../../../api/kinds/node';
import type { MapiMachine, MapiMachineSet } from '../api/types';
import { countLabelled } from '../../../api/selector';
import { SECOND } from '../../../engine/duration';
import type { Reconcile } from '../../../runtime/reconcile';

export interface Counts {
  replicas: number;
  fullyLabeledReplicas: number;
  readyReplicas: number;
  availableReplicas: number;
}

/** openshift/machine-api-operator 951196122, pkg/controller/machineset/status.go, calculateStatus. */
export function countMembers({ spec }: MapiMachineSet, members: readonly MapiMachine[], reconcile: Reconcile): Counts {
  const fullyLabeledReplicas = countLabelled(members, spec.template?.metadata?.labels);
  const counts = { replicas: members.length, fullyLabeledReplicas, readyReplicas: 0, availableReplicas: 0 };
  const minReadyMs = (spec.minReadySeconds ?? 0) * SECOND;
  const nodes = reconcile.nodeView.table(Nodes);
  for (const { status } of members) {
    const node = status?.nodeRef && nodes.get(undefined, status.nodeRef.name);
    const ready = conditionOf(node?.status?.conditions, 'Ready');
    if (ready?.status !== 'True') continue;
    counts.readyReplicas++;
    if (minReadyMs <= 0 || reconcile.clock.ageMs(ready.lastTransitionTime) > minReadyMs) counts.availableReplicas++;
  }
  return counts;
}
