import { conditionOf, isFalse, isTrue, statusOf, type Condition, type Conditions } from '../../../api/conditions';
import { mergePatch } from '../../../api/merge-patch';
import { isDeleting } from '../../../api/object';
import { sum } from '../../../engine/order';
import type { Reconcile } from '../../../runtime/reconcile';
import { isSimulated } from '../api/contract';
import { CapiMachineSets, MachineDeployments } from '../api/kinds';
import { oldConditions } from '../api/old-status';
import type { ClusterPart, MachineSet, WorkerCounts } from '../api/types';
import { edit, setConditions } from '../common/closing';
import { hasV1beta2Status } from '../common/release';
import { flag, oldFlag } from '../common/conditions';
import { NOT_PAUSED } from '../common/opening';
import { isUp } from './parts';
import { PHASE_CHANGED, WORKERS_COUNTED } from './rules';
import { referenceTo, type PartName, type Work } from './work';

// Cluster API v1.11.3, cluster_controller_status.go.

function phaseOf({ object: cluster, reported }: Work): string {
  const { spec, status } = cluster;
  if (isDeleting(cluster)) return 'Deleting';
  if (status?.initialization?.infrastructureProvisioned && spec?.controlPlaneEndpoint?.host) return 'Provisioned';
  return (spec?.infrastructureRef ?? spec?.controlPlaneRef) && reported !== 'nothing'
    ? 'Provisioning'
    : (status?.phase ?? 'Pending');
}

function countWorkers(groups: readonly MachineSet[]): WorkerCounts {
  const total = (field: Exclude<keyof WorkerCounts, 'desiredReplicas'>): number =>
    sum(groups, ({ status }) => status?.[field] ?? 0);
  return {
    desiredReplicas: sum(groups, ({ spec }) => spec.replicas ?? 0),
    replicas: total('replicas'),
    upToDateReplicas: total('upToDateReplicas'),
    readyReplicas: total('readyReplicas'),
    availableReplicas: total('availableReplicas'),
  };
}

function partCondition(work: Work, name: PartName, type: string, word: string): Condition {
  const reference = referenceTo(work.object, name);
  if (!reference || work.parts[name]) {
    const up = isUp(work, name);
    return { type, status: statusOf(up), reason: up ? word : `Not${word}` };
  }
  return isDeleting(work.object)
    ? { type, status: 'False', reason: 'ObjectDeleted', message: `${reference.kind} has been deleted` }
    : { type, status: 'False', reason: 'ObjectDoesNotExist', message: `${reference.kind} does not exist` };
}

/** Its control plane, if that is made of Machines and reports on them. */
function machinePlaneOf({ parts: { controlPlane } }: Work): ClusterPart | undefined {
  return controlPlane?.object.spec?.machineTemplate && isSimulated(controlPlane) ? controlPlane.object : undefined;
}

function mirrored(conditions: Conditions, source: string, type: string): Condition | undefined {
  const { status, reason, message, severity } = conditionOf(conditions, source) ?? {};
  return status && mergePatch<Condition>({ type, status }, { reason, message, severity });
}

function countControlPlane({ spec, status }: ClusterPart): Partial<WorkerCounts> {
  const { replicas, upToDateReplicas, readyReplicas, availableReplicas } = status ?? {};
  return { desiredReplicas: spec?.replicas, replicas, upToDateReplicas, readyReplicas, availableReplicas };
}

function workersAvailable(deployments: readonly MachineSet[]): Condition {
  const type = 'WorkersAvailable';
  if (deployments.length === 0) return { type, status: 'True', reason: 'NoWorkers' };
  const available = !deployments.some(({ status }) => isFalse(status?.conditions, 'Available'));
  return { ...flag('Available', available), type };
}

export function computeStatus(work: Work, reconcile: Reconcile): void {
  const { object: cluster, stage } = work;
  const deployments = reconcile.view.ownedBy(MachineDeployments, cluster);
  const groups = [...deployments, ...reconcile.view.ownedBy(CapiMachineSets, cluster)];
  const infrastructure = partCondition(work, 'infrastructure', 'InfrastructureReady', 'Ready');
  const plane = machinePlaneOf(work);
  const controlPlane =
    mirrored(plane?.status?.conditions, 'Available', 'ControlPlaneAvailable') ??
    partCondition(work, 'controlPlane', 'ControlPlaneAvailable', 'Available');
  const needed = [infrastructure, controlPlane, workersAvailable(deployments)];
  const lacking = needed.find(({ status }) => status !== 'True');
  const initialized = cluster.status?.initialization?.controlPlaneInitialized === true;
  const infrastructureUp = infrastructure.status === 'True';
  const oldControlPlane =
    mirrored(plane && oldConditions(plane), 'Ready', 'ControlPlaneReady') ??
    oldFlag('ControlPlaneReady', controlPlane.status === 'True', 'WaitingForControlPlane');
  setConditions(
    work,
    reconcile,
    [
      flag('Available', !lacking && !isDeleting(cluster), lacking && `* ${lacking.type}: ${lacking.reason}`),
      ...needed,
      { ...flag('Initialized', initialized), type: 'ControlPlaneInitialized' },
      ...['RollingOut', 'Remediating', 'ScalingDown', 'ScalingUp'].map((type) =>
        flag(
          type,
          [...groups, plane].some((group) => isTrue(group?.status?.conditions, type)),
        ),
      ),
      NOT_PAUSED,
      Object.assign(flag('Deleting', isDeleting(cluster)), stage),
    ],
    [
      infrastructureUp ? { ...oldControlPlane, type: 'Ready' } : oldFlag('Ready', false, 'WaitingForInfrastructure'),
      oldFlag('ControlPlaneInitialized', initialized, 'WaitingForControlPlaneProviderInitialized'),
      oldControlPlane,
      ...(work.reported === 'flagAndCondition'
        ? [oldFlag('InfrastructureReady', infrastructureUp, 'WaitingForInfrastructure')]
        : []),
    ],
  );
  const phase = phaseOf(work);
  const workers = groups.length > 0 && hasV1beta2Status(reconcile) ? countWorkers(groups) : null;
  const counts = plane && hasV1beta2Status(reconcile) ? countControlPlane(plane) : null;
  edit(work, { status: { phase, controlPlane: counts, workers, observedGeneration: cluster.metadata.generation } });
  work.statusNote =
    phase === cluster.status?.phase
      ? { rule: WORKERS_COUNTED, facts: { cluster: reconcile.name, workers: workers?.replicas ?? 0 } }
      : { rule: PHASE_CHANGED, facts: { cluster: reconcile.name, phase } };
}
