// HyperShift's well-known labels, annotations and finalizers (hypershift-operator/controllers/nodepool).

export const HYPERSHIFT_GROUP = 'hypershift.openshift.io';
export const HYPERSHIFT_FINALIZER = 'hypershift.openshift.io/finalizer';

/** An annotation `namespace/name` on a pool's children and Machines, and a label `name` on its Nodes. */
export const NODE_POOL_KEY = 'hypershift.openshift.io/nodePool';

export const CURRENT_CONFIG = 'hypershift.openshift.io/nodePoolCurrentConfig';
export const CURRENT_CONFIG_VERSION = 'hypershift.openshift.io/nodePoolCurrentConfigVersion';
export const TARGET_CONFIG_VERSION = 'hypershift.openshift.io/nodePoolTargetConfigVersion';
export const CURRENT_TEMPLATE = 'hypershift.openshift.io/nodePoolPlatformMachineTemplate';
export const MAX_UNAVAILABLE = 'hypershift.openshift.io/nodePoolMaxUnavailable';
export const UPGRADE_PROGRESS = 'hypershift.openshift.io/nodePoolUpgradeInProgressTrue';
export const UPGRADE_FAILURE = 'hypershift.openshift.io/nodePoolUpgradeInProgressFalse';

/** How a pool's labels and taints travel on its Machines, and the label that says a Node has them. */
export const MANAGED_LABEL_PREFIX = 'managed.hypershift.openshift.io.';
export const POOL_TAINTS = 'hypershift.openshift.io/nodePoolTaints';
export const LABELS_SYNCED = 'hypershift.openshift.io/labelsSynced';

/** Where `hypershift install` keeps the operator's flags, one key each. */
export const OPERATOR_CONFIG = { namespace: 'hypershift', name: 'operator' } as const;

/** The namespace of a hosted cluster's control plane, and of its Cluster API objects. */
export function controlPlaneNamespace(namespace: string | undefined, clusterName: string): string {
  return `${namespace}-${clusterName.replaceAll('.', '-')}`;
}

/** The ConfigMaps in which a control plane hands its SSH key and its image mirrors to every pool. */
export const CORE_CONFIGS = {
  ssh: 'ignition-config-worker-ssh',
  mirrors: 'ignition-config-40-image-content-source',
} as const;

/** On a pool, to ask for spot instances; and the label of its Machines then. */
export const ENABLE_SPOT = 'hypershift.openshift.io/enable-spot';
export const INTERRUPTIBLE_LABEL = 'hypershift.openshift.io/interruptible-instance';

/** The label of a config's copy in the control-plane namespace. */
export const MIRRORED_CONFIG = 'hypershift.openshift.io/mirrored-config';

/** On the Nodes to which the global pull secret is synced. */
export const PULL_SECRET_LABEL = 'hypershift.openshift.io/nodepool-globalps-enabled';
