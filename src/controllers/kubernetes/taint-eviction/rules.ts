import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

const source = kubernetesSource('controller/tainteviction/taint_eviction.go', 'processPodOnNode');

export const EVICTED: Rule<{ pod: string; node: string; taint: string; seconds: number }> = {
  id: 'taint-eviction/evicted',
  effect: 'acts',
  source,
  evidence: 'ran',
  say: ({ pod, node, taint, seconds }) =>
    `Pod ${pod} ${seconds > 0 ? `has used up its ${seconds} seconds under` : 'does not tolerate'} the taint ${taint} of ${node}, so it is deleted, whatever its budget says.`,
};

export const TOLERATED: Rule<{ pods: number; node: string; taint: string; seconds: number }> = {
  id: 'taint-eviction/tolerated',
  effect: 'waits',
  source,
  evidence: 'read',
  say: ({ pods, node, taint, seconds }) =>
    `Node ${node} is tainted ${taint}, which ${plural(pods, 'pod')} may sit out for ${seconds} seconds.`,
  release: () => 'Pods are deleted when their time is up, unless the taint goes first.',
};
