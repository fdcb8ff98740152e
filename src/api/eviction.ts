import type { Client } from './client';
import { ApiError } from './errors';
import {
  isActive,
  isPodReady,
  PodDisruptionBudgets,
  Pods,
  type Pod,
  type PodDisruptionBudget,
} from './kinds/workloads';
import type { Named } from './object';
import { matches } from './selector';
import type { View } from './view';

// Kubernetes 04791b4906, pkg/registry/core/pod/storage/eviction.go, with policy/v1's empty selector and AlwaysAllow.

/** The server's 429, with the budget that caused it. */
export class EvictionRefused extends ApiError {
  /** The cause that the server attaches, which Cluster API quotes. */
  readonly explanation: string;

  constructor(readonly budget: PodDisruptionBudget) {
    super('TooManyRequests', "Cannot evict pod as it would violate the pod's disruption budget.");
    const { desiredHealthy, currentHealthy } = budget.status ?? {};
    const state = isCounted(budget)
      ? `needs ${desiredHealthy ?? 0} healthy pods and has ${currentHealthy ?? 0} currently`
      : 'is still being processed by the server.';
    this.explanation = `The disruption budget ${budget.metadata.name} ${state}`;
  }
}

/** A budget with no selector covers nothing; one with an empty selector covers its whole namespace. */
export function budgetsOf(view: View, { metadata }: Pod): PodDisruptionBudget[] {
  return view
    .list(PodDisruptionBudgets, metadata.namespace)
    .filter(({ spec }) => spec?.selector !== undefined && matches(spec.selector, metadata.labels));
}

function isCounted({ metadata, status }: PodDisruptionBudget): boolean {
  return (status?.observedGeneration ?? 0) >= (metadata.generation ?? 0);
}

/** A pod that is not ready disrupts nothing, if the budget is met without it or says so. */
function goesFree(pod: Pod, { spec, status }: PodDisruptionBudget): boolean {
  if (isPodReady(pod)) return false;
  const { currentHealthy = 0, desiredHealthy = 0 } = status ?? {};
  return spec?.unhealthyPodEvictionPolicy === 'AlwaysAllow' || (desiredHealthy > 0 && currentHealthy >= desiredHealthy);
}

/** Deletes a pod gracefully if its budget allows, and charges the budget in the same step. Throws `ApiError`. */
export function evict(client: Client, target: Named, graceSeconds?: number): Pod {
  const pod = client.get(Pods, target);
  const [budget, another] = isActive(pod) && pod.status?.phase !== 'Pending' ? budgetsOf(client.view, pod) : [];
  if (another) {
    throw new ApiError(
      'InternalError',
      'This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.',
    );
  }
  if (budget && !goesFree(pod, budget)) {
    const allowed = budget.status?.disruptionsAllowed ?? 0;
    if (!isCounted(budget) || allowed <= 0) throw new EvictionRefused(budget);
    client.patchStatus(PodDisruptionBudgets, budget, {
      disruptionsAllowed: allowed - 1,
      disruptedPods: { [pod.metadata.name]: client.api.engine.clock.timestamp() },
    });
  }
  return client.delete(Pods, pod, { gracePeriodSeconds: graceSeconds });
}
