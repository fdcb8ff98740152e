import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

const FILE = 'controller/podgc/gc_controller.go';

export const QUARANTINED: Rule<{ node: string; pods: number; seconds: number }> = {
  id: 'pod-gc/quarantined',
  effect: 'waits',
  source: kubernetesSource(FILE, 'discoverDeletedNodes'),
  evidence: 'read',
  say: ({ node, pods, seconds }): string =>
    `Node ${node} is gone, and it waits ${seconds} seconds before it removes the ${plural(pods, 'pod')} left there.`,
};

export const COLLECTED: Rule<{ node: string; pod: string }> = {
  id: 'pod-gc/collected',
  effect: 'acts',
  source: kubernetesSource(FILE, 'gcOrphaned'),
  evidence: 'read',
  say: ({ node, pod }): string => `Node ${node} is gone, so it removes pod ${pod}.`,
};
