import { formatDuration } from '../../../engine/duration';
import type { Rule, Source } from '../../../engine/rule';
import { kubernetesSource, vendoredSource } from '../source';

function source(symbol: string): Source {
  return vendoredSource('controller/nodelifecycle/node_lifecycle_controller.go', symbol);
}

export const TAINTED: Rule<{ node: string; ready: string; cordoned: boolean; taints: string[] }> = {
  id: 'node-lifecycle/tainted',
  effect: 'reports',
  source: source('doNoScheduleTaintingPass'),
  evidence: 'ran',
  say: ({ node, ready, cordoned, taints }) =>
    `Node ${node} has Ready=${ready}${cordoned ? ' and is cordoned' : ''}, so ${taints.length > 0 ? `it is tainted ${taints.join(' and ')}` : 'its taints for trouble are removed'}.`,
};

export const EVICTION_BEGUN: Rule<{ node: string; taint: string }> = {
  id: 'node-lifecycle/eviction-begun',
  effect: 'reports',
  source: source('doNoExecuteTaintingPass'),
  evidence: 'ran',
  say: ({ node, taint }) =>
    `Node ${node} is not Ready, so it is tainted ${taint}:NoExecute, which makes its pods leave.`,
};

export const EVICTION_ENDED: Rule<{ node: string; ready: boolean }> = {
  id: 'node-lifecycle/eviction-ended',
  effect: 'reports',
  source: source('markNodeAsReachable'),
  evidence: 'ran',
  say: ({ node, ready }) =>
    `${ready ? `Node ${node} is Ready again` : 'No Node at all is Ready'}, so ${ready ? 'it' : node} loses its NoExecute taint.`,
};

export const ALL_DOWN: Rule<{ node: string }> = {
  id: 'node-lifecycle/all-down',
  effect: 'waits',
  source: source('handleDisruption'),
  evidence: 'ran',
  say: ({ node }) => `No Node at all is Ready, which may be a fault of the control plane, so the pods of ${node} stay.`,
  release: () => 'Evictions go on once some Node is Ready.',
};

export const ZONE_HALTED: Rule<{ node: string; zone: string | undefined; nodes: number; down: number }> = {
  id: 'node-lifecycle/zone-halted',
  effect: 'waits',
  source: source('ComputeZoneState'),
  evidence: 'ran',
  say: ({ node, zone, nodes, down }) =>
    `${down} of the ${nodes} Nodes${zone ? ` in ${zone}` : ''} are not Ready, so ${node} gets no NoExecute taint, and its pods stay.`,
  release: () => 'Evictions go on once fewer than three, or less than 55%, or all of them are down.',
};

export const RATE_LIMITED: Rule<{ node: string; intervalMs: number }> = {
  id: 'node-lifecycle/rate-limited',
  effect: 'waits',
  source: source('setLimiterInZone'),
  evidence: 'read',
  say: ({ node, intervalMs }) =>
    `One Node of a zone is tainted NoExecute every ${formatDuration(intervalMs)}, so ${node} waits for its turn.`,
};

export const POD_UNREADY: Rule<{ pod: string; node: string }> = {
  id: 'node-lifecycle/pod-unready',
  effect: 'reports',
  source: kubernetesSource('controller/util/node/controller_utils.go', 'MarkPodsNotReady'),
  evidence: 'ran',
  say: ({ pod, node }) => `Node ${node} is unreachable, so pod ${pod} is marked not ready.`,
};
