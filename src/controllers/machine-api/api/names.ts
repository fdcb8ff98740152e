// The Machine API's well-known labels, annotations and finalizers (openshift/api, machine/v1beta1).

export const MAPI_GROUP = 'machine.openshift.io';
export const MAPI_NAMESPACE = 'openshift-machine-api';
/** Where OpenShift keeps Cluster API's objects, the mirrors among them. */
export const CAPI_NAMESPACE = 'openshift-cluster-api';

export const MAPI_CLUSTER_LABEL = 'machine.openshift.io/cluster-api-cluster';
export const MAPI_SET_LABEL = 'machine.openshift.io/cluster-api-machineset';
export const MAPI_ROLE_LABEL = 'machine.openshift.io/cluster-api-machine-role';
export const MAPI_TYPE_LABEL = 'machine.openshift.io/cluster-api-machine-type';
export const MAPI_INSTANCE_TYPE_LABEL = 'machine.openshift.io/instance-type';
export const MAPI_REGION_LABEL = 'machine.openshift.io/region';
export const MAPI_ZONE_LABEL = 'machine.openshift.io/zone';

export const MAPI_DELETE_ANNOTATION = 'machine.openshift.io/delete-machine';
export const MAPI_OLD_DELETE_ANNOTATION = 'machine.openshift.io/cluster-api-delete-machine';
export const MAPI_EXCLUDE_DRAIN_ANNOTATION = 'machine.openshift.io/exclude-node-draining';
export const INSTANCE_STATE_ANNOTATION = 'machine.openshift.io/instance-state';

/** On a MachineSet, for scaling from zero. Memory is in MiB. */
export const MAPI_CPU_ANNOTATION = 'machine.openshift.io/vCPU';
export const MAPI_MEMORY_ANNOTATION = 'machine.openshift.io/memoryMb';
export const MAPI_GPU_ANNOTATION = 'machine.openshift.io/GPU';
/** The autoscaler's own keys for the same, on a set of either API. */
export const CAPACITY_PREFIX = 'capacity.cluster-autoscaler.kubernetes.io/';
export const CAPACITY_LABELS_ANNOTATION = `${CAPACITY_PREFIX}labels`;

/** On a Node, as `namespace/name`. */
export const MAPI_NODE_MACHINE_ANNOTATION = 'machine.openshift.io/machine';

export const MAPI_MACHINE_FINALIZER = 'machine.machine.openshift.io';
export const SYNC_FINALIZER = 'sync.machine.openshift.io/finalizer';

/** What the Machine API's controllers run as. */
export const MAPI_SERVICE_ACCOUNT = `system:serviceaccount:${MAPI_NAMESPACE}:machine-api-controllers`;
/** What the migration's controllers run as. Cluster API's own have another, `capi-manager`. */
export const MIGRATION_SERVICE_ACCOUNT = `system:serviceaccount:${CAPI_NAMESPACE}:capi-controllers`;

/** The health check that comes with the Machine API. */
export const TERMINATION_CHECK = 'machine-api-termination-handler';
