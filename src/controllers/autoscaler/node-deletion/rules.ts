import { formatDuration } from '../../../engine/duration';
import { plural, type Rule } from '../../../engine/rule';
import { source } from '../wording';

const DRAIN = 'core/scaledown/actuation/drain.go';

export const TAINTED: Rule<{ node: string; pods: number; waitMs: number }> = {
  id: 'autoscaler/node-tainted',
  effect: 'acts',
  source: source('core/scaledown/actuation/actuator.go', 'StartDeletion'),
  evidence: 'ran',
  say: ({ node, pods, waitMs }) =>
    `${node} has been unneeded for ${formatDuration(waitMs)} and ${pods === 0 ? 'is empty' : `its ${plural(pods, 'pod')} can move`}, so it taints the Node for removal.`,
};

export const EVICTS: Rule<{ pod: string; node: string }> = {
  id: 'autoscaler/pod-evicted',
  effect: 'acts',
  source: source(DRAIN, 'evictPod'),
  evidence: 'ran',
  say: ({ pod, node }) => `It asks to evict ${pod}, to empty ${node}.`,
};

export const EVICTION_REFUSED: Rule<{ node: string; pods: number; error: string }> = {
  id: 'autoscaler/eviction-refused',
  effect: 'waits',
  source: source(DRAIN, 'evictPod'),
  evidence: 'read',
  say: ({ node, pods, error }) =>
    `It tries again every 10s to evict ${plural(pods, 'pod')} from ${node}, having been told: ${error}`,
  release: () => 'The budget must allow a disruption before max-pod-eviction-time runs out.',
};

export const AWAITS_PODS: Rule<{ node: string; pods: number }> = {
  id: 'autoscaler/awaits-pods',
  effect: 'waits',
  source: source(DRAIN, 'waitPodsToDisappear'),
  evidence: 'read',
  say: ({ node, pods }) => `It waits for ${plural(pods, 'evicted pod')} to leave ${node}.`,
  release: () => 'They go when their grace period ends.',
};

export const GAVE_UP: Rule<{ node: string; error: string }> = {
  id: 'autoscaler/scale-down-failed',
  effect: 'acts',
  source: source('core/scaledown/actuation/delete_in_batch.go', 'CleanUpAndRecordErrorForFailedScaleDownEvent'),
  evidence: 'read',
  say: ({ node, error }) => `Removing ${node} failed (${error}), so it takes the taint off and keeps the Node.`,
};

export const DELAYED: Rule<{ node: string }> = {
  id: 'autoscaler/deletion-delayed',
  effect: 'waits',
  source: source('core/scaledown/actuation/delay.go', 'WaitForDelayDeletion'),
  evidence: 'read',
  say: ({ node }) => `${node} has a delay-deletion annotation, so it does not remove it yet.`,
  release: () => 'It goes on when the annotation is removed, or at the deadline.',
};

export const GROUP_LOST: Rule<{ node: string; group: string }> = {
  id: 'autoscaler/group-lost',
  effect: 'acts',
  source: source('core/scaledown/actuation/delete_in_batch.go', 'deleteNodesFromCloudProvider', 'release-4.16'),
  evidence: 'read',
  say: ({ node, group }) =>
    `${group} stopped being a node group during the removal of ${node}, so the autoscaler crashes, and starts again with no timers.`,
};
