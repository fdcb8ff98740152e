import { withConditions, type Condition } from '../../../api/conditions';
import type { Deployment } from '../../../api/kinds/workloads';
import { sum } from '../../../engine/order';
import { allSets, limitsOf, sizeOf, type Rollout } from './rollout';

function availability(enough: boolean): Condition {
  return {
    type: 'Available',
    status: enough ? 'True' : 'False',
    reason: enough ? 'MinimumReplicasAvailable' : 'MinimumReplicasUnavailable',
    message: `Deployment ${enough ? 'has' : 'does not have'} minimum availability.`,
  };
}

function progress({ deployment, current }: Rollout, complete: boolean): Condition {
  const type = 'Progressing';
  if (deployment.spec.paused)
    return { type, status: 'Unknown', reason: 'DeploymentPaused', message: 'Deployment is paused' };
  return {
    type,
    status: 'True',
    reason: complete ? 'NewReplicaSetAvailable' : 'ReplicaSetUpdated',
    message: `ReplicaSet "${current?.metadata.name ?? ''}" ${complete ? 'has successfully progressed' : 'is progressing'}.`,
  };
}

export function deploymentStatus(rollout: Rollout, now: string): NonNullable<Deployment['status']> {
  const { deployment, current } = rollout;
  const total = (field: 'replicas' | 'readyReplicas' | 'availableReplicas'): number =>
    sum(allSets(rollout), ({ status }) => status?.[field] ?? 0);
  const [replicas, available, updated] = [
    total('replicas'),
    total('availableReplicas'),
    current?.status?.replicas ?? 0,
  ];
  const complete = [replicas, available, updated].every((amount) => amount === sizeOf(deployment));
  const wanted = [availability(available >= limitsOf(deployment).floor), progress(rollout, complete)];
  return {
    observedGeneration: deployment.metadata.generation,
    replicas: replicas || undefined,
    updatedReplicas: updated || undefined,
    readyReplicas: total('readyReplicas') || undefined,
    availableReplicas: available || undefined,
    unavailableReplicas: Math.max(0, sum(allSets(rollout), sizeOf) - available) || undefined,
    conditions: withConditions(deployment.status?.conditions, wanted, now),
  };
}
