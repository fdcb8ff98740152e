import { describeCluster } from '../clusterctl/describe-cluster';
import { getKubeconfig } from '../clusterctl/get-kubeconfig';
import { COMMON_FLAGS } from '../clusterctl/management';
import { rolloutVerbs } from '../clusterctl/rollout';
import { commandWithVerbs } from '../command';

export default commandWithVerbs(['clusterctl'], {
  summary:
    'clusterctl describes a Cluster API cluster, and steers its rollouts. To make one, use sim new controlplane.',
  verbs: [describeCluster, getKubeconfig, ...rolloutVerbs],
  flags: COMMON_FLAGS,
});
