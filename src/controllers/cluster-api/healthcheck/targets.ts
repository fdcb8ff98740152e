import { reportsFailure } from '../../../api/cluster-api/failure';
import { CLUSTER_NAME_LABEL, PAUSED_ANNOTATION, REMEDIATE_MACHINE_ANNOTATION } from '../../../api/cluster-api/names';
import type { Machine } from '../../../api/cluster-api/types';
import { conditionOf } from '../../../api/conditions';
import { CapiMachines } from '../../../api/kinds/cluster-api';
import { CapiHealthChecks, type CapiHealthCheck } from '../../../api/kinds/health-checks';
import { Nodes, type Node } from '../../../api/kinds/node';
import { annotationOf, labelOf } from '../../../api/object';
import { matches } from '../../../api/selector';
import { SECOND } from '../../../engine/duration';
import { failureIsTerminal } from '../../../versions/switches/cluster-api';
import {
  atOnce,
  conditionSymptoms,
  diagnose,
  hasFailed,
  noNode,
  type Symptom,
  type Target,
} from '../../health/diagnosis';
import type { Pass } from '../../runtime/pass';

// Cluster API v1.11.3, internal/controllers/machinehealthcheck/machinehealthcheck_targets.go.

const EXEMPTIONS = [PAUSED_ANNOTATION, 'cluster.x-k8s.io/skip-remediation'];

function covers({ spec }: CapiHealthCheck, machine: Machine): boolean {
  return (
    labelOf(machine, CLUSTER_NAME_LABEL) === spec.clusterName &&
    matches(spec.selector, machine.metadata.labels) &&
    EXEMPTIONS.every((key): boolean => annotationOf(machine, key) === undefined)
  );
}

/** The startup timeout begins again when the instance is up. */
function startedAt({ metadata, status }: Machine): string {
  const infrastructure = conditionOf(status?.conditions, 'InfrastructureReady');
  return (infrastructure?.status === 'True' && infrastructure.lastTransitionTime) || metadata.creationTimestamp;
}

function nodeSymptoms({ spec }: CapiHealthCheck, machine: Machine, node: Node | undefined, pass: Pass): Symptom[] {
  const { nodeStartupTimeoutSeconds = 600, unhealthyNodeConditions } = spec.checks ?? {};
  if (node) return conditionSymptoms('Node', node.status?.conditions, unhealthyNodeConditions, pass.clock);
  if (machine.status?.nodeRef) return [atOnce('node-gone')];
  if (nodeStartupTimeoutSeconds === 0) return [];
  return [noNode(pass.clock.msOf(startedAt(machine)), nodeStartupTimeoutSeconds * SECOND)];
}

function targetOf(check: CapiHealthCheck, machine: Machine, pass: Pass): Target<Machine> {
  const { status } = machine;
  const node = pass.nodeView.get(Nodes, undefined, status?.nodeRef?.name ?? '');
  const failed = reportsFailure(machine) && pass.position(failureIsTerminal);
  const symptoms = [
    ...(annotationOf(machine, REMEDIATE_MACHINE_ANNOTATION) === undefined ? [] : [atOnce('annotated')]),
    ...(failed ? [hasFailed(machine, pass.clock)] : []),
    ...conditionSymptoms('Machine', status?.conditions, check.spec.checks?.unhealthyMachineConditions, pass.clock),
    ...nodeSymptoms(check, machine, node, pass),
  ];
  return diagnose(machine, node, symptoms, pass.clock);
}

export function targetsOf(check: CapiHealthCheck, pass: Pass): Target<Machine>[] {
  return pass.view
    .select(CapiMachines, pass.namespace, check.spec.selector)
    .filter((machine): boolean => covers(check, machine))
    .map((machine): Target<Machine> => targetOf(check, machine, pass));
}

/** Two checks that disagree would overwrite each other without end, so a failure that another finds is left standing. */
export function failsAnotherCheck(machine: Machine, pass: Pass): boolean {
  return pass.view
    .list(CapiHealthChecks, pass.namespace)
    .filter((check): boolean => check.metadata.name !== pass.name && covers(check, machine))
    .some((check): boolean => targetOf(check, machine, pass).health === 'unhealthy');
}
