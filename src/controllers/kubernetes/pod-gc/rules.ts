import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

const source = kubernetesSource('controller/podgc/gc_controller.go', 'gcOrphaned', '003e86297d');

export const QUARANTINED: Rule<{ node: string; pods: number; seconds: number }> = {
  id: 'pod-gc/quarantined',
  effect: 'waits',
  source,
  evidence: 'read',
  say: ({ node, pods, seconds }) =>
    `Node ${node} is gone, and it waits ${seconds} seconds from its next sweep before it removes the ${plural(pods, 'pod')} left there.`,
};

export const COLLECTED: Rule<{ node: string; pod: string }> = {
  id: 'pod-gc/collected',
  effect: 'acts',
  source,
  evidence: 'read',
  say: ({ node, pod }) => `Node ${node} is gone, so it removes pod ${pod}.`,
};

export const AWAITS_SWEEP: Rule<{ node: string; pods: number }> = {
  id: 'pod-gc/awaits-sweep',
  effect: 'waits',
  source: { ...source, symbol: 'gcTerminating' },
  evidence: 'read',
  say: ({ node, pods }) =>
    `Node ${node} is out of service, so the next sweep removes its ${plural(pods, 'terminating pod')}.`,
};

export const FORCED: Rule<{ node: string; pod: string }> = {
  id: 'pod-gc/forced',
  effect: 'acts',
  source: { ...source, symbol: 'gcTerminating' },
  evidence: 'read',
  say: ({ node, pod }) =>
    `Node ${node} is not Ready and is tainted out-of-service, so it removes the terminating pod ${pod}.`,
};
