import type { InfraMachine, Machine, MachineSet } from '../../cluster-api/api/types';
import { statusOf, withConditions, type Condition } from '../../../api/conditions';
import { INSTANCE_STATE_ANNOTATION } from '../../machine-api/api/names';
import type { MapiMachine, MapiMachineSet, MapiPhase } from '../../machine-api/api/types';
import type { JsonObject } from '../../../api/merge-patch';
import { annotationOf } from '../../../api/object';

// openshift/cluster-capi-operator 409c6b44c8, pkg/conversion. Each gives a merge patch for the mirror's status.

const MAPI_PHASES: readonly MapiPhase[] = ['Provisioning', 'Provisioned', 'Running', 'Deleting', 'Failed'];

export function setStatusToCapi({ status = {} }: MapiMachineSet, mirror: MachineSet): JsonObject {
  const { replicas = 0, readyReplicas = 0, availableReplicas = 0, fullyLabeledReplicas = 0 } = status;
  return {
    replicas,
    readyReplicas,
    availableReplicas,
    observedGeneration: mirror.metadata.generation,
    deprecated: { v1beta1: { readyReplicas, availableReplicas, fullyLabeledReplicas } },
  };
}

export function setStatusToMapi({ status = {} }: MachineSet, mirror: MapiMachineSet): JsonObject {
  const { readyReplicas, availableReplicas, fullyLabeledReplicas } = status.deprecated?.v1beta1 ?? {};
  return {
    replicas: status.replicas ?? 0,
    readyReplicas: readyReplicas || null,
    availableReplicas: availableReplicas || null,
    fullyLabeledReplicas: fullyLabeledReplicas || null,
    observedGeneration: mirror.metadata.generation,
  };
}

function hasInstance({ status }: MapiMachine): boolean {
  return status?.phase === 'Provisioned' || status?.phase === 'Running';
}

export function machineStatusToCapi(machine: MapiMachine, mirror: Machine, now: string): JsonObject {
  const { phase, nodeRef, addresses, errorReason, errorMessage } = machine.status ?? {};
  const running = phase === 'Running';
  const conditions = ['Available', 'Ready'].map((type): Condition => ({
    type,
    status: statusOf(running),
    reason: running ? type : `Not${type}`,
  }));
  const failure = { failureReason: errorReason, failureMessage: errorMessage };
  return {
    phase: phase ?? null,
    nodeRef: nodeRef ? { name: nodeRef.name } : null,
    addresses: addresses ?? null,
    initialization: { infrastructureProvisioned: hasInstance(machine), bootstrapDataSecretCreated: true },
    conditions: withConditions(mirror.status?.conditions, conditions, now),
    deprecated: errorMessage && { v1beta1: failure },
    observedGeneration: mirror.metadata.generation,
  };
}

export function infraStatusOf(machine: MapiMachine): NonNullable<InfraMachine['status']> {
  const instanceState = annotationOf(machine, INSTANCE_STATE_ANNOTATION);
  return { ready: hasInstance(machine), instanceState, addresses: machine.status?.addresses };
}

export function machineStatusToMapi({ status = {} }: Machine): JsonObject {
  const { failureReason, failureMessage } = status.deprecated?.v1beta1 ?? {};
  const phase = status.phase === 'Deleted' ? 'Deleting' : MAPI_PHASES.find((known) => known === status.phase);
  return {
    phase: phase ?? null,
    nodeRef: status.nodeRef && { kind: 'Node', name: status.nodeRef.name },
    addresses: status.addresses ?? null,
    errorReason: failureReason ?? null,
    errorMessage: failureMessage ?? null,
  };
}
