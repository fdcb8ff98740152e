import type { Condition } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { mergePatch, type Patch } from '../../../api/merge-patch';
import { nameOf, type TemplateMeta } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { nameAsLabel } from '../../cluster-api/api/defaults';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL } from '../../cluster-api/api/names';
import type { Machine, MachineSpec } from '../../cluster-api/api/types';
import { fieldsToApply, metadataToApply, rememberApplied } from '../../cluster-api/common/applied';
import { patchConditions, withBoth } from '../../cluster-api/common/closing';
import { flag } from '../../cluster-api/common/conditions';
import { partUpdatesFor, updatePart } from '../../cluster-api/common/machine-parts';
import { hasV1beta2Status } from '../../cluster-api/common/release';
import { CLEANUP_HOOK, CONTROL_PLANE_NAME_LABEL } from '../api/names';
import { deletingControlPlaneMachinesGetTimeouts, memberLeavesAfterDrain } from '../switches';
import { asOldCondition, healthTypesOf } from './health';
import { HEALTH_REPORTED, MACHINE_UPDATED } from './rules';
import { isInitialized, isLeaving, keysOf, machineSpecOf, nodeNameOf, type Replica, type Work } from './work';

// Cluster API v1.12.11, controller.go: syncMachines and reconcileControlPlaneAndMachinesConditions.

const DEFAULT_NODE_DELETION_SECONDS = 10;

/** desiredstate/desired_state.go, ComputeDesiredMachine: its labels and annotations. */
export function machineMetadata({ object: plane, clusterName = '' }: Work, reconcile: Reconcile): TemplateMeta {
  const { labels, annotations } = plane.spec.machineTemplate?.metadata ?? {};
  return {
    labels: {
      ...labels,
      [CLUSTER_NAME_LABEL]: clusterName,
      [CONTROL_PLANE_LABEL]: '',
      [CONTROL_PLANE_NAME_LABEL]: nameAsLabel(nameOf(plane)),
    },
    annotations: { ...annotations, ...(reconcile.switchValue(memberLeavesAfterDrain) && { [CLEANUP_HOOK]: '' }) },
  };
}

/** A Machine's infrastructure object and bootstrap config get the same, but for the hook. */
export function partsMetadata(work: Work, reconcile: Reconcile): TemplateMeta {
  const { annotations } = work.object.spec.machineTemplate?.metadata ?? {};
  return { labels: machineMetadata(work, reconcile).labels, ...(annotations && { annotations }) };
}

export function readinessGatesOf({ object: plane }: Work, reconcile: Reconcile): MachineSpec['readinessGates'] {
  if (!hasV1beta2Status(reconcile)) return undefined;
  const own = healthTypesOf(plane);
  const added = (machineSpecOf(plane).readinessGates ?? []).filter(({ conditionType }) => !own.includes(conditionType));
  return [...own.map((conditionType) => ({ conditionType })), ...added];
}

export function remember(work: Work, machine: Machine, reconcile: Reconcile): void {
  const { deletion } = machineSpecOf(work.object);
  rememberApplied(machine, { ...machineMetadata(work, reconcile), spec: { deletion } }, reconcile);
}

function inPlacePatch(work: Work, replica: Replica, reconcile: Reconcile): Patch<Machine> {
  const timeouts = machineSpecOf(work.object).deletion;
  const deletion = {
    nodeDrainTimeoutSeconds: timeouts?.nodeDrainTimeoutSeconds ?? null,
    nodeVolumeDetachTimeoutSeconds: timeouts?.nodeVolumeDetachTimeoutSeconds ?? null,
    nodeDeletionTimeoutSeconds: timeouts?.nodeDeletionTimeoutSeconds ?? DEFAULT_NODE_DELETION_SECONDS,
  };
  if (isLeaving(replica))
    return reconcile.switchValue(deletingControlPlaneMachinesGetTimeouts) ? { spec: { deletion } } : {};
  return {
    metadata: metadataToApply(replica.machine, machineMetadata(work, reconcile), reconcile),
    spec: {
      ...fieldsToApply(replica.machine, { deletion }, reconcile),
      readinessGates: readinessGatesOf(work, reconcile),
    },
  };
}

function conditionsFor(work: Work, replica: Replica, reconcile: Reconcile): [Condition[], Condition[]] {
  const { differences, health } = replica;
  const upToDate = flag('UpToDate', differences.length === 0, differences.map((text) => `* ${text}`).join('\n'));
  const inspected = isInitialized(work) && nodeNameOf(replica);
  return [hasV1beta2Status(reconcile) ? [upToDate, ...health] : [], inspected ? health.map(asOldCondition) : []];
}

export const machineGuards = {
  machineDiffers: ({ toUpdate }: Work): boolean => toUpdate.length > 0,
  conditionsStale: ({ toMark }: Work): boolean => toMark.length > 0,
};

export const machineActions = {
  compareMachines(work: Work, reconcile: Reconcile): void {
    work.toUpdate = work.replicas
      .filter((replica) => mergePatch(replica.machine, inPlacePatch(work, replica, reconcile)) !== replica.machine)
      .flatMap((replica) => [
        ...(isLeaving(replica) ? [] : partUpdatesFor(replica.machine, partsMetadata(work, reconcile), reconcile)),
        replica,
      ]);
    for (const replica of work.replicas)
      if (!work.toUpdate.includes(replica)) remember(work, replica.machine, reconcile);
    work.toMark = work.replicas.filter((replica) => {
      const { machine } = replica;
      replica.machine = withBoth(machine, ...conditionsFor(work, replica, reconcile), reconcile.now);
      return replica.machine !== machine;
    });
  },
  updateMachine(work: Work, reconcile: Reconcile): void {
    const replica = required(work.toUpdate.shift());
    if ('kind' in replica) return updatePart(replica, reconcile);
    const patch = inPlacePatch(work, replica, reconcile);
    reconcile.note(MACHINE_UPDATED, { machine: replica.name }, { about: keysOf(replica) });
    reconcile.write(
      (client) => ignoring('NotFound', () => client.patch(CapiMachines, replica.machine, patch)),
      () => remember(work, replica.machine, reconcile),
    );
  },
  markMachine(work: Work, reconcile: Reconcile): void {
    const replica = required(work.toMark[0]);
    const failing = replica.health.filter(({ status }) => status !== 'True').length;
    const facts = { machine: replica.name, failing, upToDate: replica.differences.length === 0 };
    reconcile.note(HEALTH_REPORTED, facts, { about: keysOf(replica) });
    patchConditions(CapiMachines, replica.machine, reconcile, ...conditionsFor(work, replica, reconcile));
  },
  takeNextToMark: ({ toMark }: Work): void => void toMark.shift(),
};
