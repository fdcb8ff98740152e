import { REVISION_ANNOTATION } from '../api/names';
import { oldConditions } from '../api/old-status';
import type { DeprecatedStatus, MachineSet } from '../api/types';
import { conditionOf, type Condition } from '../../../api/conditions';
import { keyFor } from '../../../api/key';
import { CapiMachines, CapiMachineSets } from '../api/kinds';
import { annotationOf, isDeleting } from '../../../api/object';
import { selectorText } from '../../../api/selector';
import { sum } from '../../../engine/order';
import { deploymentPhaseSource, statusReplicasSource } from '../switches';
import { hasV1beta2Status } from '../common/release';
import type { Reconcile } from '../../../runtime/reconcile';
import { edit, setConditions } from '../common/closing';
import { flag, oldFlag, scalableConditions, tally } from '../common/conditions';
import { NOT_PAUSED } from '../common/opening';
import { STATUS_MIXED, STATUS_WRITTEN } from './rules';
import { latestNewSet, type Work } from './work';

// Every counter is a sum over the sets' status, never a count of Machines.

type Counter = 'replicas' | 'readyReplicas' | 'availableReplicas' | 'upToDateReplicas';

function totalOf(sets: readonly MachineSet[], counter: Counter): number {
  return sum(sets, ({ status }) => status?.[counter] ?? 0);
}

function oldTotalOf(sets: readonly MachineSet[], counter: 'readyReplicas' | 'availableReplicas'): number {
  return sum(sets, ({ status }) => status?.deprecated?.v1beta1?.[counter] ?? 0);
}

function specTotal(sets: readonly MachineSet[]): number {
  return sum(sets, ({ spec }) => spec.replicas ?? 0);
}

/** Cluster API v1.11.3, machinedeployment_sync.go, syncDeploymentStatus. It reads the server's replies. */
export function sumReplies(work: Work, reconcile: Reconcile): void {
  const sets = [...work.latest.values()];
  const newSet = latestNewSet(work);
  const available = oldTotalOf(sets, 'availableReplicas');
  const v1beta1 = {
    updatedReplicas: newSet?.status?.replicas ?? 0,
    readyReplicas: oldTotalOf(sets, 'readyReplicas'),
    availableReplicas: available,
    unavailableReplicas: Math.max(0, specTotal(sets) - available),
  };
  edit(work, { status: { replicas: totalOf(sets, 'replicas'), deprecated: { v1beta1 } } });
  const revision = annotationOf(newSet, REVISION_ANNOTATION);
  if (revision) edit(work, { metadata: { annotations: { [REVISION_ANNOTATION]: revision } } });
  const { floor } = work.limits;
  const message = `Minimum availability requires ${floor} replicas, current ${available} available`;
  const enough = oldFlag('Available', available >= floor, 'WaitingForAvailableMachines', 'Warning', message);
  const setReady = newSet && conditionOf(oldConditions(newSet), 'Ready');
  const mirrored = oldFlag(
    'MachineSetReady',
    setReady?.status === 'True',
    setReady?.reason ?? 'WaitingForMachineSet',
    setReady?.severity,
    setReady?.message,
  );
  setConditions(work, reconcile, [], [{ ...enough, type: 'Ready' }, enough, mirrored]);
}

function phaseOf(work: Work, reconcile: Reconcile): string {
  const { object, snapshot, latest, limits } = work;
  if (reconcile.switchValue(deploymentPhaseSource) === 'replicas') {
    const replicas = totalOf(snapshot, 'replicas');
    return isDeleting(object) || replicas > limits.wanted
      ? 'ScalingDown'
      : replicas < limits.wanted
        ? 'ScalingUp'
        : 'Running';
  }
  const { readyReplicas = 0, availableReplicas = 0 }: DeprecatedStatus = object.status?.deprecated?.v1beta1 ?? {};
  if (availableReplicas > specTotal([...latest.values()])) return 'ScalingDown';
  return readyReplicas === limits.wanted
    ? 'Running'
    : readyReplicas < limits.wanted
      ? 'ScalingUp'
      : (object.status?.phase ?? 'Running');
}

function conditionsOf({ object, snapshot, limits }: Work, reconcile: Reconcile): Condition[] {
  const machines = tally(reconcile.view.select(CapiMachines, reconcile.namespace, object.spec.selector));
  const available = totalOf(snapshot, 'availableReplicas');
  const enough = available >= limits.floor;
  return [
    flag(
      'Available',
      enough,
      enough ? undefined : `${available} available replicas, at least ${limits.floor} required`,
    ),
    flag(
      'RollingOut',
      machines.outdated > 0,
      machines.outdated > 0 ? `Rolling out ${machines.outdated} not up-to-date replicas` : undefined,
    ),
    ...scalableConditions(object, totalOf(snapshot, 'replicas'), limits.wanted, machines),
    NOT_PAUSED,
  ];
}

/** v1.11.3, machinedeployment_status.go, updateStatus. It reads the snapshot alone. */
export function sumSnapshot(work: Work, reconcile: Reconcile): void {
  const { snapshot, object } = work;
  const fromSnapshot = reconcile.switchValue(statusReplicasSource) === 'snapshot';
  const modern = hasV1beta2Status(reconcile);
  edit(work, {
    status: {
      selector: selectorText(object.spec.selector),
      observedGeneration: reconcile.error ? undefined : object.metadata.generation,
      phase: phaseOf(work, reconcile),
      ...(fromSnapshot && { replicas: totalOf(snapshot, 'replicas') }),
      ...(modern && {
        readyReplicas: totalOf(snapshot, 'readyReplicas'),
        availableReplicas: totalOf(snapshot, 'availableReplicas'),
        upToDateReplicas: totalOf(snapshot, 'upToDateReplicas'),
      }),
    },
  });
  if (modern) setConditions(work, reconcile, conditionsOf(work, reconcile));
  explainStatus(work, reconcile, fromSnapshot);
}

function explainStatus(work: Work, reconcile: Reconcile, fromSnapshot: boolean): void {
  const { replicas = 0, deprecated } = work.object.status ?? {};
  const { updatedReplicas: updated = 0, availableReplicas: available = 0 } = deprecated?.v1beta1 ?? {};
  const facts = { deployment: reconcile.name, replicas, updated, available };
  const set = work.newSetName ?? '';
  const inCache = work.snapshot.find(({ metadata }) => metadata.name === set)?.status?.replicas ?? 0;
  const inReply = latestNewSet(work)?.status?.replicas ?? 0;
  // The mix matters only while the total also has old machines in it.
  const mixed = fromSnapshot && inCache !== inReply && replicas > inCache;
  work.statusNote = mixed
    ? {
        rule: STATUS_MIXED,
        facts: { ...facts, set, inCache, inReply },
        about: [keyFor(CapiMachineSets, reconcile.namespace, set)],
      }
    : { rule: STATUS_WRITTEN, facts };
}
