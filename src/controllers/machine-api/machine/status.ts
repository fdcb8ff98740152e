import { withConditions, type Condition } from '../../../api/conditions';
import { MapiMachines } from '../api/kinds';
import type { LifecycleHook, MapiMachine, MapiMachineStatus } from '../api/types';
import { hooksText } from '../api/validation';
import { patchBetween } from '../../../api/merge-patch';
import type { Reconcile } from '../../../runtime/reconcile';

export const INSTANCE_EXISTS: Condition = { type: 'InstanceExists', status: 'True' };

export const INSTANCE_NOT_CREATED: Condition = {
  type: 'InstanceExists',
  status: 'False',
  severity: 'Warning',
  reason: 'InstanceNotCreated',
  message: 'Instance has not been created',
};

export const INSTANCE_MISSING: Condition = {
  ...INSTANCE_NOT_CREATED,
  reason: 'InstanceMissing',
  message: 'Instance not found on provider',
};

function hookCondition(type: string, operation: string, hooks: readonly LifecycleHook[] | undefined): Condition {
  if (!hooks?.length) return { type, status: 'True' };
  const message = `${operation} operation currently blocked by: ${hooksText(hooks)}`;
  return { type, status: 'False', severity: 'Warning', reason: 'HookPresent', message };
}

/**
 * openshift/machine-api-operator 951196122, pkg/controller/machine/controller.go, updateStatus. Every write
 * sets the hook conditions, and clears the error fields unless it records a failure. `conditions` are added.
 */
export function writeStatus(work: { object: MapiMachine }, reconcile: Reconcile, changes: MapiMachineStatus): void {
  const { object } = work;
  const { preDrain, preTerminate } = object.spec.lifecycleHooks ?? {};
  const wanted = [
    hookCondition('Drainable', 'Drain', preDrain),
    ...(changes.conditions ?? []),
    hookCondition('Terminable', 'Terminate', preTerminate),
  ];
  const patch = patchBetween<MapiMachineStatus>(object.status, {
    ...object.status,
    errorReason: undefined,
    errorMessage: undefined,
    ...changes,
    conditions: withConditions(object.status?.conditions, wanted, reconcile.now),
  });
  if (!patch) return;
  const lastUpdated = reconcile.now;
  reconcile.write(
    (client) => client.patchStatus(MapiMachines, object, { ...patch, lastUpdated }),
    (reply) => void (work.object = reply),
  );
}
