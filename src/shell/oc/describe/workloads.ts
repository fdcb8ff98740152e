import type { Deployment, PodDisruptionBudget, ReplicaSet } from '../../../api/kinds/workloads';
import { selectorText } from '../../../api/selector';
import { hasTemplateOf } from '../../../controllers/kubernetes';
import { annotationLines, labelLines, optional, ruled, section, timeText } from './lines';
import { podTemplateLines } from './pod';

// k8s.io/kubectl v0.34, pkg/describe/describe.go, describeDeployment and describePodDisruptionBudget.

function setsText(sets: ReplicaSet[]): string {
  const texts = sets.map(
    ({ metadata, spec, status }) => `${metadata.name} (${status?.replicas ?? 0}/${spec.replicas} replicas created)`,
  );
  return texts.join(', ') || '<none>';
}

/** `sets` are its own, oldest first. */
export function deploymentLines(deployment: Deployment, sets: ReplicaSet[]): string[] {
  const { metadata, spec, status = {} } = deployment;
  const { replicas = 0, updatedReplicas = 0, availableReplicas = 0, unavailableReplicas = 0, conditions = [] } = status;
  const { type, rollingUpdate: pace } = spec.strategy ?? {};
  const current = sets.filter((set) => hasTemplateOf(set, deployment)).slice(0, 1);
  const rows = conditions.map((condition) => `${condition.type} \t${condition.status}\t${condition.reason ?? ''}`);
  return [
    `Name:\t${metadata.name}`,
    `Namespace:\t${metadata.namespace}`,
    `CreationTimestamp:\t${timeText(metadata.creationTimestamp)}`,
    ...labelLines('Labels', metadata.labels),
    ...annotationLines(metadata.annotations),
    `Selector:\t${selectorText(spec.selector)}`,
    `Replicas:\t${spec.replicas} desired | ${updatedReplicas} updated | ${replicas} total | ${availableReplicas} available | ${unavailableReplicas} unavailable`,
    `StrategyType:\t${type}`,
    `MinReadySeconds:\t${spec.minReadySeconds ?? 0}`,
    ...optional('RollingUpdateStrategy', pace && `${pace.maxUnavailable} max unavailable, ${pace.maxSurge} max surge`),
    ...podTemplateLines(spec.template),
    ...(rows.length > 0 ? section('Conditions', [...ruled('Type\tStatus\tReason'), ...rows]) : []),
    `OldReplicaSets:\t${setsText(sets.filter((set) => !current.includes(set)))}`,
    `NewReplicaSet:\t${setsText(current)}`,
  ];
}

export function budgetLines({ metadata, spec = {}, status = {} }: PodDisruptionBudget): string[] {
  return [
    `Name:\t${metadata.name}`,
    `Namespace:\t${metadata.namespace}`,
    ...optional('Min available', spec.minAvailable),
    ...optional('Max unavailable', spec.maxUnavailable),
    `Selector:\t${spec.selector ? selectorText(spec.selector) || '<none>' : '<unset>'}`,
    'Status:',
    `    Allowed disruptions:\t${status.disruptionsAllowed ?? 0}`,
    `    Current:\t${status.currentHealthy ?? 0}`,
    `    Desired:\t${status.desiredHealthy ?? 0}`,
    `    Total:\t${status.expectedPods ?? 0}`,
  ];
}
