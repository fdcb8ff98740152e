const CLUSTER_API = ['capi-cluster', 'capi-machinedeployment', 'capi-machineset', 'capi-machine', 'capi-healthcheck'];

/** The controllers of each real workload, by container; the first is the default. A name matches by its beginning, as a pod's does. */
export const WORKLOADS: Record<string, Record<string, readonly string[]>> = {
  'cluster-autoscaler-operator': { 'cluster-autoscaler-operator': ['autoscaler-operator'] },
  'cluster-autoscaler': { 'cluster-autoscaler': ['autoscaler'] },
  'machine-api-controllers': {
    'machineset-controller': ['mapi-machineset'],
    'machine-controller': ['mapi-machine', 'mapi-drain', 'mapi-capacity'],
    'nodelink-controller': ['mapi-nodelink'],
    'machine-healthcheck-controller': ['mapi-healthcheck'],
  },
  'control-plane-machine-set-operator': {
    'control-plane-machine-set-operator': ['controlplane-machineset', 'controlplane-machineset-generator'],
  },
  'etcd-operator': { 'etcd-operator': ['etcd-operator'] },
  'capi-controller-manager': { manager: CLUSTER_API },
  'capi-kubeadm-control-plane-controller-manager': { manager: ['capi-kubeadm-controlplane'] },
  'cluster-api': { manager: CLUSTER_API },
  ...Object.fromEntries(
    ['capa-controller-manager', 'capz-controller-manager', 'capg-controller-manager', 'capi-provider'].map((name) => [
      name,
      { manager: ['capi-infrastructure', 'capi-infrastructure-template'] },
    ]),
  ),
  'cluster-capi-operator': {
    'machine-api-migration': ['machineset-sync', 'machine-sync', 'machineset-migration', 'machine-migration'],
  },
  operator: { operator: ['nodepool', 'hosted-cluster', 'machinedeployment-capacity'] },
  'hosted-cluster-config-operator': {
    'hosted-cluster-config-operator': ['inplace-upgrader', 'inplace-drainer', 'node-sync'],
  },
};

/** The controllers that write log lines of their own. */
export const KEEP_REAL_LOGS: readonly string[] = ['autoscaler', 'nodepool', 'mapi-machine', 'mapi-machineset'];
