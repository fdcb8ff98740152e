import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource, vendoredSource } from '../source';

const UTIL = 'controller/deployment/util/deployment_util.go';
const ROLLING = 'controller/deployment/rolling.go';
const SYNC = 'controller/deployment/sync.go';

export const SET_CREATED: Rule<{ deployment: string; set: string; replicas: number }> = {
  id: 'deployment/set-created',
  effect: 'acts',
  source: vendoredSource(UTIL, 'NewRSNewReplicas'),
  evidence: 'ran',
  say: ({ deployment, set, replicas }) =>
    `No ReplicaSet has the pod template of Deployment ${deployment}, so it creates ${set} for ${plural(replicas, 'pod')}.`,
};

export const SET_ANNOTATED: Rule<{ deployment: string; set: string }> = {
  id: 'deployment/set-annotated',
  effect: 'reports',
  source: vendoredSource(UTIL, 'SetNewReplicaSetAnnotations'),
  evidence: 'ran',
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
  evidence: 'ran',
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
  evidence: 'ran',
  say: ({ deployment, available, floor }) =>
    `Deployment ${deployment} has ${plural(available, 'available pod')} and must keep ${floor}, so its outdated pods stay.`,
  release: () => 'It goes on when a new pod becomes available.',
};

export const COUNTED: Rule<{ deployment: string; want: number; available: number }> = {
  id: 'deployment/counted',
  effect: 'reports',
  source: kubernetesSource(SYNC, 'calculateStatus', '0031952c5e'),
  evidence: 'ran',
  say: ({ deployment, want, available }) =>
    `Deployment ${deployment} has ${available} of ${plural(want, 'pod')} available.`,
};

export const SHARED_OUT: Rule<{ deployment: string; want: number; set: string; from: number; to: number }> = {
  id: 'deployment/shared-out',
  effect: 'acts',
  source: vendoredSource(UTIL, 'GetReplicaSetProportion'),
  evidence: 'ran',
  say: ({ deployment, want, set, from, to }) =>
    `Deployment ${deployment} was scaled to ${want} in the middle of a rollout. Its ReplicaSets keep their proportions, so ${set} goes from ${from} to ${to}.`,
};

export const AWAITS_OLD_PODS: Rule<{ deployment: string }> = {
  id: 'deployment/awaits-old-pods',
  effect: 'waits',
  source: kubernetesSource('controller/deployment/recreate.go', 'rolloutRecreate'),
  evidence: 'ran',
  say: ({ deployment }) =>
    `Deployment ${deployment} has the Recreate strategy, and some outdated pod has not gone yet.`,
  release: () => 'It goes on when the last of them is gone or has ended.',
};

export const REVISION_NOTED: Rule<{ deployment: string; set: string; revision: string }> = {
  id: 'deployment/revision-noted',
  effect: 'reports',
  source: kubernetesSource(SYNC, 'getNewReplicaSet', '0031952c5e'),
  evidence: 'ran',
  say: ({ deployment, set, revision }) =>
    `Deployment ${deployment} is at revision ${revision}, with ReplicaSet ${set}.`,
};

export const PAUSE_NOTED: Rule<{ deployment: string; which: string }> = {
  id: 'deployment/pause-noted',
  effect: 'reports',
  source: kubernetesSource(SYNC, 'checkPausedConditions', '0031952c5e'),
  evidence: 'ran',
  say: ({ deployment, which }) =>
    `Deployment ${deployment} is ${which}. Time spent paused does not count against its deadline.`,
};

export const TIMED_OUT: Rule<{ deployment: string; seconds: number }> = {
  id: 'deployment/timed-out',
  effect: 'reports',
  source: vendoredSource(UTIL, 'DeploymentTimedOut'),
  evidence: 'ran',
  say: ({ deployment, seconds }) =>
    `Deployment ${deployment} has made no progress for ${seconds} seconds, so Progressing is False. Nothing is undone.`,
};
