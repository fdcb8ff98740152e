import { formatDuration } from '../../../engine/duration';
import type { Rule } from '../../../engine/rule';
import { source } from '../wording';

const ELIGIBILITY = source('core/scaledown/eligibility/eligibility.go', 'FilterOutUnremovable');
const REMOVABLE = source('core/scaledown/unneeded/nodes.go', 'RemovableAt');

/** Nodes that are kept for one reason share a note. */
export type NodeRule<F> = Rule<F & { nodes: string }>;

export const NOT_AUTOSCALED: NodeRule<object> = {
  id: 'autoscaler/node-not-autoscaled',
  effect: 'waits',
  source: source('processors/nodes/pre_filtering_processor.go', 'GetScaleDownCandidates'),
  evidence: 'ran',
  say: ({ nodes }) => `It never removes ${nodes}, which no node group holds.`,
};

export const SCALE_DOWN_OFF: Rule = {
  id: 'autoscaler/scale-down-off',
  effect: 'waits',
  source: source('core/static_autoscaler.go', 'RunOnce'),
  evidence: 'read',
  say: () => 'Scale-down is turned off, so it removes no Node.',
  release: () => 'Set scaleDown.enabled to true.',
};

export const AT_MINIMUM: NodeRule<{ group: string; min: number }> = {
  id: 'autoscaler/node-at-minimum',
  effect: 'waits',
  source: source('processors/nodes/pre_filtering_processor.go', 'GetScaleDownCandidates'),
  evidence: 'ran',
  say: ({ nodes, group, min }) => `It keeps ${nodes}, because ${group} may not go below its minimum of ${min}.`,
  release: () => 'Lower the minimum.',
};

export const ROLLING_OUT: NodeRule<{ group: string }> = {
  id: 'autoscaler/node-in-rollout',
  effect: 'waits',
  source: source('cloudprovider/clusterapi/clusterapi_processors.go', 'GetScaleDownCandidates'),
  evidence: 'read',
  say: ({ nodes, group }) => `It keeps ${nodes}, because ${group} is rolling out.`,
  release: () => 'The old MachineSets must reach 0.',
};

export const EXEMPT: NodeRule<{ reason: string }> = {
  id: 'autoscaler/node-exempt',
  effect: 'waits',
  source: ELIGIBILITY,
  evidence: 'ran',
  say: ({ nodes, reason }) => `It keeps ${nodes}, because ${reason}.`,
};

export const WELL_USED: NodeRule<{ resource: string; percent: number; thresholdPercent: number }> = {
  id: 'autoscaler/node-well-used',
  effect: 'waits',
  source: ELIGIBILITY,
  evidence: 'ran',
  say: ({ nodes, resource, percent, thresholdPercent }) =>
    `It keeps ${nodes}, because pods request ${percent}% of the allocatable ${resource} there, and the threshold is ${thresholdPercent}%.`,
  release: () => 'Requests must fall below the threshold; actual use does not count.',
};

export const POD_BLOCKS: NodeRule<{ pod: string; reason: string; recheckMs: number; because: string[] }> = {
  id: 'autoscaler/pod-blocks-node',
  effect: 'waits',
  source: source('simulator/cluster.go', 'SimulateNodeRemoval'),
  evidence: 'ran',
  say: ({ nodes, pod, reason }) => `It keeps ${nodes}, because at the last check pod ${pod} ${reason}.`,
  release: ({ recheckMs }) =>
    `It checks again ${formatDuration(recheckMs)} after that, and no sooner, even if the pod has gone.`,
};

export const UNNEEDED: NodeRule<{ waitMs: number; ready: boolean }> = {
  id: 'autoscaler/node-unneeded',
  effect: 'waits',
  source: REMOVABLE,
  evidence: 'ran',
  say: ({ nodes, waitMs, ready }) =>
    `It can do without ${nodes}, but removes a Node${ready ? '' : ' that is not Ready'} only after ${formatDuration(waitMs)} of that.`,
  release: () => 'The clock starts again if the Node is needed meanwhile.',
};

export const COOLING_DOWN: NodeRule<{ after: string; delayMs: number }> = {
  id: 'autoscaler/cooling-down',
  effect: 'waits',
  source: source('core/static_autoscaler.go', 'isScaleDownInCooldown'),
  evidence: 'ran',
  say: ({ nodes, after, delayMs }) =>
    `It can do without ${nodes}, but removes nothing for ${formatDuration(delayMs)} after ${after} anywhere in the cluster.`,
  release: () => 'The delay ends by itself.',
};

export const HELD_BY_LIMIT: NodeRule<{ limit: string }> = {
  id: 'autoscaler/node-held-by-limit',
  effect: 'waits',
  source: REMOVABLE,
  evidence: 'ran',
  say: ({ nodes, limit }) => `It could remove ${nodes}, but ${limit}.`,
};

export const AWAITS_COMPLETION: NodeRule<{ pod: string }> = {
  id: 'autoscaler/node-awaits-completion',
  effect: 'waits',
  source: source('core/scaledown/planner/planner.go', 'NodesToDelete', 'f2b5b0394b'),
  evidence: 'read',
  say: ({ nodes, pod }) => `It could remove ${nodes}, but pod ${pod} is annotated safe-to-evict: on-completion.`,
  release: () => 'That pod must finish.',
};

export const SOFT_TAINT_LEFT: NodeRule<{ reason: string }> = {
  id: 'autoscaler/soft-taint-left',
  effect: 'waits',
  source: source('core/static_autoscaler.go', 'RunOnce', '5de49a11fb'),
  evidence: 'read',
  say: ({ nodes, reason }) => `It does not update the soft taint of ${nodes}, because ${reason}.`,
};
