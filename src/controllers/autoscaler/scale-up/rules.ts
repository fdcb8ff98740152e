import type { Key } from '../../../api/key';
import { formatDuration } from '../../../engine/duration';
import { plural, type Ranked, type Rule } from '../../../engine/rule';
import { source } from '../wording';

const ORCHESTRATOR = 'core/scaleup/orchestrator/orchestrator.go';
const RUN_ONCE = source('core/static_autoscaler.go', 'RunOnce');

export const PODS_EXPENDABLE: Rule<{ pods: number; cutoff: number }> = {
  id: 'autoscaler/pods-expendable',
  effect: 'waits',
  source: source('core/utils/expendable.go', 'FilterOutExpendablePods'),
  evidence: 'ran',
  say: ({ pods, cutoff }) =>
    `It adds no Node for ${plural(pods, 'pending pod')} with a priority below the cutoff of ${cutoff}.`,
  release: () => 'Raise their priority, or lower podPriorityThreshold.',
};

export const PODS_HAVE_ROOM: Rule<{ pods: number; group: string; upcoming: number; because: Key[]; unasked: boolean }> =
  {
    id: 'autoscaler/pods-have-room',
    effect: 'waits',
    source: source('core/static_autoscaler.go', 'addUpcomingNodesToClusterSnapshot'),
    evidence: 'ran',
    say: ({ pods, group, upcoming, unasked }) =>
      `It adds no Node for ${plural(pods, 'pending pod')}, which would fit the ${plural(upcoming, 'Node')} that it ${unasked ? 'still expects' : 'expects'} from ${group}${unasked ? ', although no scale-up of that group is under way' : ''}.`,
    release: ({ group }) => `Those Nodes must become Ready, or the replicas of ${group} must come down.`,
  };

export const PODS_TOO_NEW: Rule<{ pods: number; delayMs: number }> = {
  id: 'autoscaler/pods-too-new',
  effect: 'waits',
  source: RUN_ONCE,
  evidence: 'ran',
  say: ({ pods, delayMs }) =>
    `It leaves ${plural(pods, 'pending pod')} for a later scan, because a new pod counts only after ${formatDuration(delayMs)}.`,
  release: () => 'They count once they are old enough.',
};

export const NOTHING_PENDING: Rule<{ groups: string; waiting: number }> = {
  id: 'autoscaler/nothing-pending',
  effect: 'waits',
  source: RUN_ONCE,
  evidence: 'ran',
  say: ({ groups, waiting }) =>
    `${waiting > 0 ? `It wants no further Node for ${plural(waiting, 'pending pod')}` : 'No pod needs a new Node'}, so it leaves ${groups} empty.`,
  release: () => 'A pod must be pending that fits no Node, present or on its way.',
};

export const CLUSTER_FULL: Rule<{ pods: number; nodes: number; max: number }> = {
  id: 'autoscaler/cluster-full',
  effect: 'waits',
  source: RUN_ONCE,
  evidence: 'ran',
  say: ({ pods, nodes, max }) =>
    `It adds no Node for ${plural(pods, 'pending pod')}, because the cluster has ${nodes} Nodes, control plane included, and may have ${max}.`,
  release: () => 'Raise maxNodesTotal.',
};

export const NO_GROUP_HELPS: Rule<{ pods: number; reasons: string[]; unseen: number; because: Key[] }> = {
  id: 'autoscaler/no-group-helps',
  effect: 'waits',
  source: source(ORCHESTRATOR, 'ScaleUp'),
  evidence: 'ran',
  say({ pods, reasons, unseen }): string {
    const hidden = unseen > 0 ? ` (it cannot see ${plural(unseen, 'set')} with bounds)` : '';
    const shown =
      reasons.length > 4 ? [...reasons.slice(0, 3), `${reasons.length - 3} more groups cannot help either`] : reasons;
    return `It adds no Node for ${plural(pods, 'pending pod')}: ${shown.join('; ') || 'it knows of no node group'}${hidden}.`;
  },
  release: () => 'A group whose Nodes would hold them must be free to grow.',
};

export const GROUP_PASSED_OVER: Rule<{ group: string; reason: string }> = {
  id: 'autoscaler/group-passed-over',
  effect: 'waits',
  source: source(ORCHESTRATOR, 'filterValidScaleUpNodeGroups'),
  evidence: 'ran',
  say: ({ group, reason }) => `Pods are pending, but ${group} ${reason}.`,
};

export const SCALED_UP: Rule<{
  group: string;
  from: number;
  to: number;
  pods: number;
  chosen: string;
  ranking?: Ranked[];
  because: Key[];
}> = {
  id: 'autoscaler/scaled-up',
  effect: 'acts',
  source: source(ORCHESTRATOR, 'ScaleUp'),
  evidence: 'ran',
  say: ({ group, from, to, pods, chosen }) =>
    `${plural(pods, 'pending pod fits', 'pending pods fit')} no Node, so it raises ${group} from ${from} to ${to}${chosen}.`,
};

export const RAISED_TO_MINIMUM: Rule<{ group: string; from: number; to: number }> = {
  id: 'autoscaler/raised-to-minimum',
  effect: 'acts',
  source: source(ORCHESTRATOR, 'ScaleUpToNodeGroupMinSize'),
  evidence: 'read',
  say: ({ group, from, to }) =>
    `${group} is below its minimum, which is enforced, so it raises it from ${from} to ${to}.`,
};

export const SCALE_UP_REFUSED: Rule<{ group: string; to: number; error: string }> = {
  id: 'autoscaler/scale-up-refused',
  effect: 'waits',
  source: source('core/scaleup/orchestrator/executor.go', 'executeScaleUp'),
  evidence: 'ran',
  say: ({ group, to, error }) => `Raising ${group} to ${to} is refused (${error}), so the group is backed off.`,
};

export const BELOW_MINIMUM: Rule<{ group: string; target: number; min: number }> = {
  id: 'autoscaler/below-minimum',
  effect: 'waits',
  source: RUN_ONCE,
  evidence: 'ran',
  say: ({ group, target, min }) =>
    `${group} has ${plural(target, 'replica')}, below its minimum of ${min}, but a minimum only stops scale-down and raises nothing.`,
  release: () => 'Scale it by hand, or turn on enforce-node-group-min-size.',
};

export const PODS_PREEMPTING: Rule<{ pods: number }> = {
  id: 'autoscaler/pods-preempting',
  effect: 'waits',
  source: source('core/utils/expendable.go', 'FilterOutExpendableAndSplit'),
  evidence: 'read',
  say: ({ pods }) => `It adds no Node for ${plural(pods, 'pending pod')} for which the scheduler is preempting others.`,
  release: () => 'The pods that replace those others may get a Node.',
};

export const TOTALS_UNKNOWN: Rule<{ group: string }> = {
  id: 'autoscaler/totals-unknown',
  effect: 'waits',
  source: source('core/scaleup/resource/manager.go', 'coresMemoryTotal', 'release-4.21'),
  evidence: 'read',
  say: ({ group }) =>
    `${group} has no usable Node and no known capacity, so it cannot add up the cluster's cores, and raises no group at all.`,
  release: ({ group }) =>
    `A Node of ${group} must be Ready and schedulable, or the group must get capacity annotations.`,
};
