import { sum } from '../../../engine/order';
import { required } from '../../../engine/required';
import { estimateStopsAtLimits } from '../switches';
import { isBackedOff } from '../group/chart';
import { tightestLimit } from '../limits';
import { isHealthy } from '../scan/readiness';
import type { Option, Scan, ScanGroup } from '../scan/work';
import { areSimilar } from './balance';
import { estimate, type Batch } from './estimate';
import { chargedNodes, limitMessage, nodeTotal } from './totals';
import { balancingTriesSamples } from './switches';

// Autoscaler 1.35, core/scaleup/orchestrator/orchestrator.go.

/** Why a group does not help, in the words of the pod's event and as a clause about the group. */
export interface Objection {
  event: string[];
  clause: string;
}

function objection(event: string, clause: string): Objection {
  return { event: [event], clause };
}

/** filterValidScaleUpNodeGroups. */
export function whySkipped(scan: Scan, group: ScanGroup): Objection | undefined {
  const { options } = scan;
  if (!isHealthy(group, options)) return objection('not ready for scale-up', 'is unhealthy');
  if (isBackedOff(group.life))
    return objection('in backoff after failed scale-up', 'is in backoff after a failed scale-up');
  if (group.target >= group.max) return objection('max node group size reached', `is at its maximum of ${group.max}`);
  if (!group.template)
    return objection('not ready for scale-up', 'has no Node or known capacity to judge a new Node by');
  const tightest = tightestLimit(options.limits, chargedNodes(scan), group.template.node);
  if (!tightest || tightest.room > 0) return undefined;
  const { resource, max } = tightest.limit;
  return objection(limitMessage(scan, resource), `would take the cluster past its ${resource} limit of ${max}`);
}

export function whyUnfit({ refusals }: Batch, group: ScanGroup): Objection | undefined {
  const event = [...(refusals.get(group)?.reasons ?? [])];
  return event.length > 0 ? { event, clause: `has Nodes that would not hold them (${event.join(', ')})` } : undefined;
}

export function roomInCluster(scan: Scan): number {
  const { maxNodes } = scan.options;
  return maxNodes > 0 ? maxNodes - nodeTotal(scan) : Infinity;
}

/** ComputeExpansionOption, for each of the groups that may grow. */
export function optionsFor(scan: Scan, groups: readonly ScanGroup[], batches: readonly Batch[]): Option[] {
  const { options, provider } = scan;
  const samples = batches.map(({ sample }) => sample);
  for (const group of groups)
    scan.snapshot
      .refusalsOn(required(group.template), samples)
      .forEach((refusal, index) => batches[index]?.refusals.set(group, refusal));
  const found = groups.flatMap((group): Option[] => {
    const template = required(group.template);
    const fitting = batches.filter(({ refusals }) => !refusals.get(group));
    if (fitting.length === 0) return [];
    const isSimilar = (other: ScanGroup): boolean =>
      other !== group &&
      areSimilar(template, required(other.template), provider) &&
      fitting.every(({ refusals }) => !refusals.get(other));
    const similar = options.balance ? groups.filter(isSimilar) : [];
    const headroom = Math.min(
      sum([group, ...similar], ({ max, target }) => max - target),
      roomInCluster(scan),
    );
    const maxNodes = Math.min(
      options.maxNodesPerScaleUp || Infinity,
      provider.switches.switchValue(estimateStopsAtLimits) ? headroom : Infinity,
    );
    const { nodes, pods } = estimate(scan, fitting, template, maxNodes);
    return nodes > 0 ? [{ group, template, similar, nodes, pods }] : [];
  });
  return found.map((option) => ({
    ...option,
    similar: option.similar.filter(
      (other) => placesAll(found, other, option) || provider.switches.switchValue(balancingTriesSamples),
    ),
  }));
}

/** filterNodeGroupsByPods (1.27): whether a group's own estimate placed every pod of an option. */
function placesAll(options: readonly Option[], group: ScanGroup, { pods }: Option): boolean {
  const placed = new Set(options.find((option) => option.group === group)?.pods);
  return pods.every((pod) => placed.has(pod));
}
