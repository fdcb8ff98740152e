import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource, vendoredSource } from '../source';

const UTIL = 'controller/deployment/util/deployment_util.go';
const ROLLING = 'controller/deployment/rolling.go';
const SYNC = 'controller/deployment/sync.go';

export const SET_CREATED: Rule<{ deployment: string; set: string; replicas: number }> = {
  id: 'deployment/set-created',
  effect: 'acts',
  source: vendoredSource(UTIL, 'NewRSNewReplicas'),
  evidence: 'read',
  say: ({ deployment, set, replicas }) =>
    `No ReplicaSet has the pod template of Deployment ${deployment}, so it creates ${set} for ${plural(replicas, 'pod')}.`,
};

export const SET_ANNOTATED: Rule<{ deployment: string; set: string }> = {
  id: 'deployment/set-annotated',
  effect: 'reports',
  source: vendoredSource(UTIL, 'SetNewReplicaSetAnnotations'),
  evidence: 'read',
  say: ({ deployment, set }) =>
    `ReplicaSet ${set} has the pod template of Deployment ${deployment}, so it gets its annotations and the latest revision.`,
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
  source: kubernetesSource(ROLLING, 'rolloutRolling', '03e060242d'),
  evidence: 'read',
  say: ({ deployment, want, set, from, to, old }) =>
    `Deployment ${deployment} wants ${plural(want, 'pod')}, so it scales ${old ? 'the outdated ' : ''}ReplicaSet ${set} from ${from} to ${to}.`,
};

export const SET_PRUNED: Rule<{ set: string; limit: number }> = {
  id: 'deployment/set-pruned',
  effect: 'reports',
  source: kubernetesSource(SYNC, 'cleanupDeployment', '0031952c5e'),
  evidence: 'read',
  say: ({ set, limit }) => `It keeps ${plural(limit, 'empty ReplicaSet')}, so it deletes the oldest, ${set}.`,
};

export const ROLLOUT_WAITS: Rule<{ deployment: string; available: number; floor: number }> = {
  id: 'deployment/rollout-waits',
  effect: 'waits',
  source: kubernetesSource(ROLLING, 'reconcileOldReplicaSets', '03e060242d'),
  evidence: 'read',
  say: ({ deployment, available, floor }) =>
    `Deployment ${deployment} has ${plural(available, 'available pod')} and must keep ${floor}, so its outdated pods stay.`,
  release: () => 'It goes on when a new pod becomes available.',
};

export const COUNTED: Rule<{ deployment: string; want: number; available: number }> = {
  id: 'deployment/counted',
  effect: 'reports',
  source: kubernetesSource(SYNC, 'calculateStatus', '0031952c5e'),
  evidence: 'read',
  say: ({ deployment, want, available }) =>
    `Deployment ${deployment} has ${available} of ${plural(want, 'pod')} available.`,
};
