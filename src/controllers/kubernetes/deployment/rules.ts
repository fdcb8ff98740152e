import { plural, type Rule } from '../../../engine/rule';

export const SET_CREATED: Rule<{ deployment: string; set: string; replicas: number }> = {
  id: 'deployment/set-created',
  effect: 'acts',
  evidence: 'model',
  say: ({ deployment, set, replicas }): string =>
    `No ReplicaSet has the pod template of Deployment ${deployment}, so it creates ${set} for ${plural(replicas, 'pod')}.`,
};

export const SET_SCALED: Rule<{
  deployment: string;
  want: number;
  set: string;
  from: number;
  to: number;
  old: boolean;
}> = {
  id: 'deployment/set-scaled',
  effect: 'acts',
  evidence: 'model',
  say: ({ deployment, want, set, from, to, old }): string =>
    `Deployment ${deployment} wants ${plural(want, 'pod')}, so it scales ${old ? 'the outdated ' : ''}ReplicaSet ${set} from ${from} to ${to}.`,
};

export const SET_PRUNED: Rule<{ set: string; limit: number }> = {
  id: 'deployment/set-pruned',
  effect: 'reports',
  evidence: 'model',
  say: ({ set, limit }): string => `It keeps ${plural(limit, 'empty ReplicaSet')}, so it deletes the oldest, ${set}.`,
};

export const ROLLOUT_WAITS: Rule<{ deployment: string; available: number; floor: number }> = {
  id: 'deployment/rollout-waits',
  effect: 'waits',
  evidence: 'model',
  say: ({ deployment, available, floor }): string =>
    `Deployment ${deployment} has ${plural(available, 'available pod')} and must keep ${floor}, so its outdated pods stay.`,
  release: (): string => 'It goes on when a new pod becomes available.',
};

export const COUNTED: Rule<{ deployment: string; want: number; available: number }> = {
  id: 'deployment/counted',
  effect: 'reports',
  evidence: 'model',
  say: ({ deployment, want, available }): string =>
    `Deployment ${deployment} has ${available} of ${plural(want, 'pod')} available.`,
};
