import { plural, type Rule } from '../../../engine/rule';
import { OPERATOR, ruleReader } from '../source';

const rule = ruleReader('hosted-cluster', `${OPERATOR}/hostedcluster`);
const FILE = 'hostedcluster_controller.go';

export const CONTROL_PLANE: Rule<{ cluster: string; part: string }> = {
  id: 'hosted-cluster/control-plane',
  effect: 'reports',
  evidence: 'model',
  say: ({ cluster, part }) => `It gives HostedCluster ${cluster} ${part}.`,
};

export const NAME_TAKEN: Rule<{ cluster: string }> = {
  id: 'hosted-cluster/name-taken',
  effect: 'waits',
  evidence: 'model',
  say: ({ cluster }) => `HostedCluster ${cluster} gets no control plane: a simulated server has that name already.`,
  release: () => 'Give it another name.',
};

export const AUTOSCALER_SET: Rule<{ cluster: string; pools: number }> = rule(
  'autoscaler-set',
  'reports',
  [FILE, 'isAutoscalingNeeded'],
  ({ cluster, pools }) =>
    pools > 0
      ? `HostedCluster ${cluster} has ${plural(pools, 'autoscaling NodePool')}, so it runs that cluster's autoscaler.`
      : `No NodePool of HostedCluster ${cluster} autoscales any more, so it stops that cluster's autoscaler.`,
);

export const POOL_DELETED: Rule<{ cluster: string; pool: string }> = rule(
  'pool-deleted',
  'acts',
  [FILE, 'deleteNodePools'],
  ({ cluster, pool }) => `HostedCluster ${cluster} is being deleted, so it deletes NodePool ${pool}.`,
);

export const CLUSTER_UNPAUSED: Rule<{ cluster: string }> = rule(
  'unpaused-for-deletion',
  'acts',
  [FILE, 'delete'],
  ({ cluster }) => `HostedCluster ${cluster} is being deleted, so it unpauses its Cluster, whose Machines must go.`,
);

export const CLUSTER_DELETED: Rule<{ cluster: string }> = rule(
  'cluster-deleted',
  'acts',
  [FILE, 'delete'],
  ({ cluster }) =>
    `HostedCluster ${cluster} is being deleted, so it deletes its Cluster. No Node is drained after that.`,
);

export const AWAITS_CLUSTER: Rule<{ cluster: string; because: string[] }> = rule(
  'awaits-cluster',
  'waits',
  [FILE, 'delete'],
  ({ cluster }) => `HostedCluster ${cluster} is being deleted, and stays until its Cluster is gone.`,
  () => 'The Cluster goes after its last Machine.',
);

export const REMOVED: Rule<{ cluster: string; part: string }> = rule(
  'removed',
  'reports',
  [FILE, 'delete'],
  ({ cluster, part }) => `HostedCluster ${cluster} has no Machines left, so it removes ${part}.`,
);

export const CORE_CONFIG_WRITTEN: Rule<{ cluster: string; setting: string }> = {
  id: 'hosted-cluster/core-config-written',
  effect: 'acts',
  evidence: 'model',
  say: ({ cluster, setting }) => `It writes the ${setting} of HostedCluster ${cluster} into the config of every pool.`,
};

export const CLUSTER_PAUSED: Rule<{ cluster: string; paused: boolean }> = rule(
  'cluster-paused',
  'acts',
  [FILE, 'pauseCAPICluster'],
  ({ cluster, paused }) =>
    paused
      ? `HostedCluster ${cluster} is paused, so it pauses the Cluster: no Machine comes or goes.`
      : `HostedCluster ${cluster} is not paused, so it unpauses the Cluster.`,
);

export const PAUSED: Rule<{ cluster: string; until: string }> = rule(
  'paused',
  'waits',
  [FILE, 'reconcile'],
  ({ cluster, until }) => `HostedCluster ${cluster} has pausedUntil: ${until}, so it passes no change on.`,
  () => 'It goes on when that time comes, or the field is removed.',
);

export const RELEASE_REFUSED: Rule<{ cluster: string; problem: string }> = rule(
  'release-refused',
  'waits',
  [FILE, 'validateReleaseImage'],
  ({ cluster, problem }) => `HostedCluster ${cluster} cannot use its release image, and stays as it is: ${problem}.`,
  () => 'It goes on when spec.release.image is corrected.',
);

export const UPGRADING: Rule<{ cluster: string; version: string }> = {
  id: 'hosted-cluster/upgrading',
  effect: 'waits',
  evidence: 'model',
  say: ({ cluster, version }) => `The control plane of HostedCluster ${cluster} is upgrading to ${version}.`,
  release: () => 'That takes ten minutes here. Its pools may then follow.',
};
