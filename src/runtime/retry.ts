import type { Reconcile } from './reconcile';

// Five attempts, 100 ms apart, as in Cluster API v1.11.3, util/patch/patch.go, patchStatusConditions,
// and in Kubernetes, pkg/controller/controller_utils.go, UpdateTaintBackoff.
const ATTEMPTS = 5;
const INTERVAL_MS = 100;

export const retryGuards = {
  conflicted: (_: unknown, reconcile: Reconcile): boolean => reconcile.mayRetryConflict(ATTEMPTS),
};

export const retryActions = {
  backOff: (_: unknown, reconcile: Reconcile): void => reconcile.retryAfter(INTERVAL_MS),
};

/** The state between a write that `conflicted` and the next attempt. Give it the `ok` that leads there. */
export const backOff = { description: 'Waits after a conflict, to try again', entry: 'backOff' } as const;
