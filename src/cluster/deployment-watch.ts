import type { Machine, MachineDeployment, MachineSet } from '../api/cluster-api/types';
import { CapiMachines, CapiMachineSets } from '../api/kinds/cluster-api';
import { controllerOf, type Write } from '../api/object';
import { byOwnerUid } from '../api/table';
import type { View } from '../api/view';
import { deploymentOf, isCurrent } from '../controllers/cluster-api/common/template';
import { sum } from '../engine/order';
import type { World } from './world';

// What the checks on rollouts share. They read the true state.

export function machinesOf(
  view: View,
  deployment: MachineDeployment,
  which: (set: MachineSet) => boolean = (): boolean => true,
): Machine[] {
  return view
    .ownedBy(CapiMachineSets, deployment)
    .filter(which)
    .flatMap((set): Machine[] => view.ownedBy(CapiMachines, set));
}

export function countMachines(view: View, deployment: MachineDeployment): number {
  const machines = view.table(CapiMachines);
  return sum(view.ownedBy(CapiMachineSets, deployment), ({ metadata }): number =>
    machines.countOf(byOwnerUid, metadata.uid),
  );
}

export function oldMachinesOf({ api, engine: { clock } }: World, deployment: MachineDeployment): Machine[] {
  return machinesOf(api.view(), deployment, (set): boolean => !isCurrent(set, deployment, clock.epochMs + clock.nowMs));
}

/** The deployment of a Cluster API Machine that a write touched. */
export function deploymentTouched({ api }: World, { kind, object }: Write): MachineDeployment | undefined {
  if (kind !== CapiMachines.id) return undefined;
  const view = api.view();
  return deploymentOf(view.get(CapiMachineSets, object.metadata.namespace, controllerOf(object)?.name ?? ''), view);
}
