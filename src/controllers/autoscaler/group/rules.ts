import { formatDuration } from '../../../engine/duration';
import { plural, type Rule } from '../../../engine/rule';
import { source } from '../wording';

const REQUESTS = source('clusterstate/clusterstate.go', 'updateScaleRequests');

export const AWAITS_NODES: Rule<{ group: string; missing: number; provisionMs: number }> = {
  id: 'autoscaler/awaits-nodes',
  effect: 'waits',
  source: REQUESTS,
  evidence: 'ran',
  say: ({ group, missing, provisionMs }) =>
    `It waits up to ${formatDuration(provisionMs)} for ${plural(missing, 'new Node')} of ${group} to join.`,
  release: () => 'The wait ends when they are Ready, or when maxNodeProvisionTime runs out.',
};

export const SUCCEEDED: Rule<{ group: string; target: number }> = {
  id: 'autoscaler/scale-up-finished',
  effect: 'reports',
  source: REQUESTS,
  evidence: 'ran',
  say: ({ group, target }) => `No Node of ${group} is missing from its target of ${target}, so its scale-up is over.`,
};

export const TIMED_OUT: Rule<{ group: string; missing: number; provisionMs: number; undone: boolean }> = {
  id: 'autoscaler/scale-up-timed-out',
  effect: 'reports',
  source: REQUESTS,
  evidence: 'ran',
  say: ({ group, missing, provisionMs, undone }) =>
    `${plural(missing, 'Node')} of ${group} did not join within ${formatDuration(provisionMs)}, so the scale-up times out${undone ? '' : ', which does not lower the replicas'}.`,
};

export const LAUNCH_FAILED: Rule<{ group: string; failed: number }> = {
  id: 'autoscaler/scale-up-failed',
  effect: 'reports',
  source: source('clusterstate/clusterstate.go', 'handleInstanceCreationErrorsForNodeGroup'),
  evidence: 'ran',
  say: ({ group, failed }) =>
    `${plural(failed, 'new Machine')} of ${group} failed before getting a Node, so the scale-up has failed.`,
};

export const BACKED_OFF: Rule<{ group: string; durationMs: number; cause: string }> = {
  id: 'autoscaler/backed-off',
  effect: 'waits',
  source: source('utils/backoff/exponential_backoff.go', 'Backoff'),
  evidence: 'ran',
  say: ({ group, durationMs, cause }) =>
    `It will not scale ${group} up for ${formatDuration(durationMs)}, because ${cause}.`,
  release: () => 'The backoff ends by itself, or when the autoscaler restarts.',
};
