import type { Deployment, ReplicaSet } from '../../../api/kinds/workloads';
import { scaledValue } from '../../../api/quantity';
import { sum } from '../../../engine/order';
import type { Claims } from '../workload/claims';

export interface Rollout {
  deployment: Deployment;
  /** The ReplicaSet that has the Deployment's template. */
  current: ReplicaSet | undefined;
  /** The others, oldest first. */
  old: ReplicaSet[];
}

export interface Work extends Rollout {
  claims: Claims;
  /** Whether this reconcile created `current`. */
  created: boolean;
  /** What is left of a scaling. */
  resizes: Resize[];
  /** The status that it is about to write. */
  status?: Deployment['status'];
}

export interface Resize {
  set: ReplicaSet;
  to: number;
}

export function sizeOf(object: ReplicaSet | Deployment | undefined): number {
  return object?.spec.replicas ?? 0;
}

export function allSets({ current, old }: Rollout): ReplicaSet[] {
  return current ? [...old, current] : old;
}

/** Status trails a scale-down, so it is capped. */
export function availableIn(set: ReplicaSet | undefined): number {
  return Math.min(sizeOf(set), set?.status?.availableReplicas ?? 0);
}

/** The fewest available pods, and the most pods, that a rollout may have. */
export function limitsOf(deployment: Deployment): { floor: number; ceiling: number } {
  const want = sizeOf(deployment);
  const { type, rollingUpdate } = deployment.spec.strategy ?? {};
  if (type === 'Recreate') return { floor: want, ceiling: want };
  const surge = scaledValue(rollingUpdate?.maxSurge ?? 0, want, 'up') ?? 0;
  const unavailable = scaledValue(rollingUpdate?.maxUnavailable ?? 0, want, 'down') ?? 0;
  return { floor: Math.max(0, want - (surge + unavailable === 0 ? 1 : unavailable)), ceiling: want + surge };
}

export function nextSizeOfCurrent(rollout: Rollout): number {
  const room = limitsOf(rollout.deployment).ceiling - sum(allSets(rollout), sizeOf);
  return Math.min(sizeOf(rollout.deployment), sizeOf(rollout.current) + Math.max(0, room));
}

/** Pods that are not available go first. The available ones then go as far as the floor allows. */
export function nextOldResize(rollout: Rollout): Resize | undefined {
  const { deployment, current, old } = rollout;
  const { floor } = limitsOf(deployment);
  const budget = sum(old, sizeOf) + availableIn(current) - floor;
  const unhealthy = old.find((set) => sizeOf(set) > availableIn(set));
  const set = unhealthy ?? old.find(sizeOf);
  if (!set || budget <= 0) return undefined;
  return { set, to: Math.max(unhealthy ? availableIn(set) : 0, sizeOf(set) - budget) };
}
