import { plural, type Rule } from '../../../engine/rule';

export const QUARANTINED: Rule<{ node: string; pods: number; seconds: number }> = {
  id: 'pod-gc/quarantined',
  effect: 'waits',
  evidence: 'model',
  say: ({ node, pods, seconds }): string =>
    `Node ${node} is gone, and it waits ${seconds} seconds before it removes the ${plural(pods, 'pod')} left there.`,
};

export const COLLECTED: Rule<{ node: string; pod: string }> = {
  id: 'pod-gc/collected',
  effect: 'acts',
  evidence: 'model',
  say: ({ node, pod }): string => `Node ${node} is gone, so it removes pod ${pod}.`,
};
