const NOTHING_TO_PATCH = 'It only saves time: each write that follows finds no change, and sends nothing.';

/** The guards that no test's run depends on, each with the reason. */
export const INDECISIVE: Record<string, string> = {
  'autoscaler: taintSeemsRight':
    "A scan changes only the taints that differ on the Node that it holds. It shares the states with a Node's deletion, where the guard decides.",
  'capi-cluster: unchanged': NOTHING_TO_PATCH,
  'capi-infrastructure: unchanged': NOTHING_TO_PATCH,
  'capi-kubeadm-controlplane: hasNoMember': 'It only saves a stage, which finds no member to remove.',
  'capi-kubeadm-controlplane: unchanged': NOTHING_TO_PATCH,
  'capi-machine: unchanged': NOTHING_TO_PATCH,
  'capi-machinedeployment: unchanged': NOTHING_TO_PATCH,
  'capi-machineset: unchanged': NOTHING_TO_PATCH,
  'etcd-operator: tooFewHealthy':
    'It cannot hold while etcd has quorum and all the voters that it should, which the chart has seen to by then. Upstream has the check.',
  'hosted-cluster: autoscalerAsWanted': 'It only saves a call: the patch that follows changes nothing.',
  'hosted-cluster: capiClusterDeleting': 'It only saves a call: deleting the Cluster again changes nothing.',
  'job: alreadyEnded': 'An ended Job that is judged again ends the same way, unless its spec has been edited since.',
};
