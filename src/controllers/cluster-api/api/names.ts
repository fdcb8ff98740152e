// Cluster API's well-known labels, annotations and finalizers (api/core/v1beta2).

export const CAPI_GROUP = 'cluster.x-k8s.io';
export const BOOTSTRAP_GROUP = 'bootstrap.cluster.x-k8s.io';
export const CONTROL_PLANE_GROUP = 'controlplane.cluster.x-k8s.io';
export const INFRA_GROUP = 'infrastructure.cluster.x-k8s.io';

export const CLUSTER_NAME_LABEL = 'cluster.x-k8s.io/cluster-name';
export const DEPLOYMENT_NAME_LABEL = 'cluster.x-k8s.io/deployment-name';
export const SET_NAME_LABEL = 'cluster.x-k8s.io/set-name';
export const CONTROL_PLANE_LABEL = 'cluster.x-k8s.io/control-plane';
export const TEMPLATE_HASH_LABEL = 'machine-template-hash';

export const PAUSED_ANNOTATION = 'cluster.x-k8s.io/paused';
export const DELETE_MACHINE_ANNOTATION = 'cluster.x-k8s.io/delete-machine';
export const REMEDIATE_MACHINE_ANNOTATION = 'cluster.x-k8s.io/remediate-machine';
export const CERTIFICATES_EXPIRY_ANNOTATION = 'machine.cluster.x-k8s.io/certificates-expiry';
export const SKIP_PREFLIGHT_ANNOTATION = 'machineset.cluster.x-k8s.io/skip-preflight-checks';
export const DISABLE_CREATE_ANNOTATION = 'cluster.x-k8s.io/disable-machine-create';
export const MIN_SIZE_ANNOTATION = 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size';
export const MAX_SIZE_ANNOTATION = 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size';
export const CLONED_FROM_NAME_ANNOTATION = 'cluster.x-k8s.io/cloned-from-name';
export const CLONED_FROM_KIND_ANNOTATION = 'cluster.x-k8s.io/cloned-from-groupkind';
export const REVISION_ANNOTATION = 'machinedeployment.clusters.x-k8s.io/revision';
export const DESIRED_REPLICAS_ANNOTATION = 'machinedeployment.clusters.x-k8s.io/desired-replicas';
export const MAX_REPLICAS_ANNOTATION = 'machinedeployment.clusters.x-k8s.io/max-replicas';
export const EXCLUDE_DRAIN_ANNOTATION = 'machine.cluster.x-k8s.io/exclude-node-draining';
export const EXCLUDE_VOLUME_WAIT_ANNOTATION = 'machine.cluster.x-k8s.io/exclude-wait-for-node-volume-detach';
export const PRE_DRAIN_HOOK_PREFIX = 'pre-drain.delete.hook.machine.cluster.x-k8s.io';
export const PRE_TERMINATE_HOOK_PREFIX = 'pre-terminate.delete.hook.machine.cluster.x-k8s.io';

/** On a pod. */
export const DRAIN_LABEL = 'cluster.x-k8s.io/drain';

/** On a Node. */
export const UNINITIALIZED_TAINT = { key: 'node.cluster.x-k8s.io/uninitialized', effect: 'NoSchedule' };
export const CONTROL_PLANE_TAINT = { key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' };
export const OUTDATED_TAINT = { key: 'node.cluster.x-k8s.io/outdated-revision', effect: 'PreferNoSchedule' };
export const LABELS_FROM_MACHINE = 'cluster.x-k8s.io/labels-from-machine';
export const ANNOTATIONS_FROM_MACHINE = 'cluster.x-k8s.io/annotations-from-machine';
export const NODE_OWNER_KIND_ANNOTATION = 'cluster.x-k8s.io/owner-kind';
export const NODE_OWNER_NAME_ANNOTATION = 'cluster.x-k8s.io/owner-name';
export const NODE_MACHINE_ANNOTATION = 'cluster.x-k8s.io/machine';
export const NODE_NAMESPACE_ANNOTATION = 'cluster.x-k8s.io/cluster-namespace';

export const CLUSTER_FINALIZER = 'cluster.cluster.x-k8s.io';
export const DEPLOYMENT_FINALIZER = 'cluster.x-k8s.io/machinedeployment';
export const SET_FINALIZER = 'cluster.x-k8s.io/machineset';
export const MACHINE_FINALIZER = 'machine.cluster.x-k8s.io';

/** Such as `awsmachine.infrastructure.cluster.x-k8s.io`. */
export function infraFinalizer(kind: string): string {
  return `${kind.toLowerCase()}.${INFRA_GROUP}`;
}
