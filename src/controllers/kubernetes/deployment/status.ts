import { conditionOf, type Condition, type Conditions } from '../../../api/conditions';
import type { Deployment } from '../../../api/kinds/workloads';
import { nameOf } from '../../../api/object';
import type { Clock } from '../../../engine/clock';
import { SECOND } from '../../../engine/duration';
import { sum } from '../../../engine/order';
import { allSets, limitsOf, sizeOf, type Rollout } from './rollout';

export type Status = NonNullable<Deployment['status']>;

export const PROGRESSING = 'Progressing';
const REPLICA_FAILURE = 'ReplicaFailure';
/** This value of `progressDeadlineSeconds` means none. */
const MAX_INT32 = 2 ** 31 - 1;

export const PROGRESS = {
  created: { status: 'True', reason: 'NewReplicaSetCreated' },
  found: { status: 'True', reason: 'FoundNewReplicaSet' },
  updated: { status: 'True', reason: 'ReplicaSetUpdated' },
  complete: { status: 'True', reason: 'NewReplicaSetAvailable' },
  timedOut: { status: 'False', reason: 'ProgressDeadlineExceeded' },
  paused: { status: 'Unknown', reason: 'DeploymentPaused' },
  resumed: { status: 'Unknown', reason: 'DeploymentResumed' },
} as const;

export function progressIs(status: Status | undefined, which: keyof typeof PROGRESS): boolean {
  return conditionOf(status?.conditions, PROGRESSING)?.reason === PROGRESS[which].reason;
}

function without(conditions: Conditions, type: string): Condition[] {
  return conditions?.filter((condition) => condition.type !== type) ?? [];
}

/**
 * Kubernetes 1.36, controller/deployment/util/deployment_util.go, SetDeploymentCondition: the same status and reason
 * change nothing, unless `renew`. A condition that changes moves to the end.
 */
export function withCondition(status: Status, wanted: Condition, now: string, renew: boolean = false): Status {
  const present = conditionOf(status.conditions, wanted.type);
  const sameStatus = present?.status === wanted.status;
  if (sameStatus && present.reason === wanted.reason && !renew) return status;
  const stamped = {
    ...wanted,
    lastUpdateTime: now,
    lastTransitionTime: (sameStatus && present.lastTransitionTime) || now,
  };
  return { ...status, conditions: [...without(status.conditions, wanted.type), stamped] };
}

export function calculateStatus(rollout: Rollout, now: string): Status {
  const { deployment, current } = rollout;
  const total = (field: 'replicas' | 'readyReplicas' | 'availableReplicas'): number =>
    sum(allSets(rollout), ({ status }) => status?.[field] ?? 0);
  const available = total('availableReplicas');
  const enough = available >= limitsOf(deployment).floor;
  const counts = {
    observedGeneration: deployment.metadata.generation,
    replicas: total('replicas') || undefined,
    updatedReplicas: current?.status?.replicas || undefined,
    readyReplicas: total('readyReplicas') || undefined,
    availableReplicas: available || undefined,
    unavailableReplicas: Math.max(0, sum(allSets(rollout), sizeOf) - available) || undefined,
    conditions: deployment.status?.conditions,
  };
  const availability: Condition = {
    type: 'Available',
    status: enough ? 'True' : 'False',
    reason: enough ? 'MinimumReplicasAvailable' : 'MinimumReplicasUnavailable',
    message: `Deployment ${enough ? 'has' : 'does not have'} minimum availability.`,
  };
  return withCondition(counts, availability, now);
}

/** A failure of the current ReplicaSet counts before one of an older. */
export function withReplicaFailure(rollout: Rollout, status: Status, now: string): Status {
  const [failure] = [rollout.current, ...rollout.old].flatMap(
    (set) => conditionOf(set?.status?.conditions, REPLICA_FAILURE) ?? [],
  );
  if (failure) return withCondition(status, failure, now);
  const failed = conditionOf(status.conditions, REPLICA_FAILURE);
  return failed ? { ...status, conditions: without(status.conditions, REPLICA_FAILURE) } : status;
}

export function isComplete(deployment: Deployment, status: Status | undefined): boolean {
  const { replicas = 0, updatedReplicas = 0, availableReplicas = 0, observedGeneration = 0 } = status ?? {};
  return (
    [replicas, updatedReplicas, availableReplicas].every((amount) => amount === sizeOf(deployment)) &&
    observedGeneration >= (deployment.metadata.generation ?? 0)
  );
}

/** There are more new pods, fewer old ones, or more that are ready or available. */
export function hasProgressed(before: Status = {}, after: Status): boolean {
  const rose = (field: 'updatedReplicas' | 'readyReplicas' | 'availableReplicas'): boolean =>
    (after[field] ?? 0) > (before[field] ?? 0);
  const old = ({ replicas = 0, updatedReplicas = 0 }: Status): number => replicas - updatedReplicas;
  return rose('updatedReplicas') || rose('readyReplicas') || rose('availableReplicas') || old(after) < old(before);
}

export function hasDeadline({ spec }: Deployment): boolean {
  return (spec.progressDeadlineSeconds ?? MAX_INT32) < MAX_INT32;
}

/** When it is found to have made no progress: a second after the deadline. Infinity if it is not being timed. */
export function deadlineMs({ spec }: Deployment, status: Status, clock: Clock): number {
  const progress = conditionOf(status.conditions, PROGRESSING);
  if (!progress || progressIs(status, 'complete') || progressIs(status, 'timedOut')) return Infinity;
  const since = progress.lastUpdateTime ?? progress.lastTransitionTime;
  return since ? clock.msOf(since) + ((spec.progressDeadlineSeconds ?? Infinity) + 1) * SECOND : Infinity;
}

export function progressMessage({ deployment, current }: Rollout, what: string): string {
  return current ? `ReplicaSet "${nameOf(current)}" ${what}.` : `Deployment "${nameOf(deployment)}" ${what}.`;
}
