import { reportsFailure } from '../api/failure';
import { CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL, PAUSED_ANNOTATION, REMEDIATE_MACHINE_ANNOTATION } from '../api/names';
import { eitherCondition } from '../common/closing';
import type { Cluster, Machine } from '../api/types';
import { CapiMachines, Clusters } from '../api/kinds';
import { CapiHealthChecks, type CapiHealthCheck } from '../api/health-check';
import { Nodes, type Node } from '../../../api/kinds/node';
import { annotationOf, labelOf } from '../../../api/object';
import { matches } from '../../../api/selector';
import { SECOND } from '../../../engine/duration';
import { failureDecides } from '../common/release';
import {
  atOnce,
  conditionSymptoms,
  diagnose,
  hasFailed,
  noNode,
  type Symptom,
  type Target,
} from '../../health/diagnosis';
import type { Reconcile } from '../../../runtime/reconcile';
import { goneNodeAwaitsCluster, heedsRemediateAnnotation, startupBeginsWithInstance } from './switches';

// Cluster API v1.11.3, internal/controllers/machinehealthcheck/machinehealthcheck_targets.go.

const EXEMPTIONS = [PAUSED_ANNOTATION, 'cluster.x-k8s.io/skip-remediation'];

function covers({ spec }: CapiHealthCheck, machine: Machine): boolean {
  return (
    labelOf(machine, CLUSTER_NAME_LABEL) === spec.clusterName &&
    matches(spec.selector, machine.metadata.labels) &&
    EXEMPTIONS.every((key) => annotationOf(machine, key) === undefined)
  );
}

/** The startup timeout begins again when the instance is up, and when the cluster is. */
function startedAt(machine: Machine, cluster: Cluster | undefined, reconcile: Reconcile): string {
  const milestones = [
    reconcile.switchValue(startupBeginsWithInstance) ? eitherCondition(machine, 'InfrastructureReady') : undefined,
    ...(cluster
      ? ['InfrastructureReady', 'ControlPlaneInitialized'].map((type) => eitherCondition(cluster, type))
      : []),
  ];
  const times = milestones.flatMap((condition) => (condition?.status === 'True' && condition.lastTransitionTime) || []);
  return times.reduce((latest, time) => (time > latest ? time : latest), machine.metadata.creationTimestamp);
}

/** No timeout runs before the cluster has its infrastructure, nor a worker's before it has a control plane. */
function isUpFor(machine: Machine, cluster: Cluster | undefined): boolean {
  const { controlPlaneInitialized } = cluster?.status?.initialization ?? {};
  const infrastructure = cluster && eitherCondition(cluster, 'InfrastructureReady');
  return (
    infrastructure?.status === 'True' &&
    (!!controlPlaneInitialized || labelOf(machine, CONTROL_PLANE_LABEL) !== undefined)
  );
}

function nodeSymptoms(
  { spec }: CapiHealthCheck,
  machine: Machine,
  node: Node | undefined,
  reconcile: Reconcile,
): Symptom[] {
  const { nodeStartupTimeoutSeconds = 600, unhealthyNodeConditions } = spec.checks ?? {};
  const cluster = reconcile.view.get(Clusters, reconcile.namespace, spec.clusterName);
  const isUp = isUpFor(machine, cluster);
  if (!node && machine.status?.nodeRef && (isUp || !reconcile.switchValue(goneNodeAwaitsCluster)))
    return [atOnce('node-gone')];
  if (!isUp) return [];
  if (node) return conditionSymptoms('Node', node.status?.conditions, unhealthyNodeConditions, reconcile.clock);
  if (nodeStartupTimeoutSeconds === 0) return [];
  return [noNode(reconcile.clock.msOf(startedAt(machine, cluster, reconcile)), nodeStartupTimeoutSeconds * SECOND)];
}

function targetOf(check: CapiHealthCheck, machine: Machine, reconcile: Reconcile): Target<Machine> {
  const { status } = machine;
  const node = reconcile.nodeView.get(Nodes, undefined, status?.nodeRef?.name ?? '');
  const failed = reportsFailure(machine) && failureDecides(reconcile);
  const annotated =
    annotationOf(machine, REMEDIATE_MACHINE_ANNOTATION) !== undefined &&
    reconcile.switchValue(heedsRemediateAnnotation);
  const symptoms = [
    ...(annotated ? [atOnce('annotated')] : []),
    ...(failed ? [hasFailed(machine, reconcile.clock)] : []),
    ...conditionSymptoms('Machine', status?.conditions, check.spec.checks?.unhealthyMachineConditions, reconcile.clock),
    ...nodeSymptoms(check, machine, node, reconcile),
  ];
  return diagnose(machine, node, symptoms, reconcile.clock);
}

export function targetsOf(check: CapiHealthCheck, reconcile: Reconcile): Target<Machine>[] {
  return reconcile.view
    .select(CapiMachines, reconcile.namespace, check.spec.selector)
    .filter((machine) => covers(check, machine))
    .map((machine) => targetOf(check, machine, reconcile));
}

/** Two checks that disagree would overwrite each other without end, so a failure that another finds is left standing. */
export function failsAnotherCheck(machine: Machine, reconcile: Reconcile): boolean {
  return reconcile.view
    .list(CapiHealthChecks, reconcile.namespace)
    .filter((check) => check.metadata.name !== reconcile.name && covers(check, machine))
    .some((check) => targetOf(check, machine, reconcile).health === 'unhealthy');
}
