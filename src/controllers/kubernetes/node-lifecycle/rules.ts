import type { Rule } from '../../../engine/rule';
import { kubernetesSource, vendoredSource } from '../source';

export const TAINTED: Rule<{ node: string; ready: string; cordoned: boolean; taints: string[] }> = {
  id: 'node-lifecycle/tainted',
  effect: 'reports',
  source: vendoredSource('controller/nodelifecycle/node_lifecycle_controller.go', 'doNoScheduleTaintingPass'),
  evidence: 'read',
  say: ({ node, ready, cordoned, taints }) =>
    `Node ${node} has Ready=${ready}${cordoned ? ' and is cordoned' : ''}, so ${taints.length > 0 ? `it is tainted ${taints.join(' and ')}` : 'its taints for trouble are removed'}.`,
};

export const POD_UNREADY: Rule<{ pod: string; node: string }> = {
  id: 'node-lifecycle/pod-unready',
  effect: 'reports',
  source: kubernetesSource('controller/util/node/controller_utils.go', 'MarkPodsNotReady'),
  evidence: 'read',
  say: ({ pod, node }) => `Node ${node} is not Ready, so pod ${pod} is marked not ready.`,
};
