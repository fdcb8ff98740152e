import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

const source = kubernetesSource('controller/podgc/gc_controller.go', 'gcOrphaned', '003e86297d');

export const QUARANTINED: Rule<{ node: string; pods: number; seconds: number }> = {
  id: 'pod-gc/quarantined',
  effect: 'waits',
  source,
  evidence: 'read',
  say: ({ node, pods, seconds }) =>
    `Node ${node} is gone, and it waits ${seconds} seconds before it removes the ${plural(pods, 'pod')} left there.`,
};

export const COLLECTED: Rule<{ node: string; pod: string }> = {
  id: 'pod-gc/collected',
  effect: 'acts',
  source,
  evidence: 'read',
  say: ({ node, pod }) => `Node ${node} is gone, so it removes pod ${pod}.`,
};
