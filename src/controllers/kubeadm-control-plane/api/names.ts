import { CONTROL_PLANE_GROUP, PRE_TERMINATE_HOOK_PREFIX } from '../../cluster-api/api/names';

export const CONTROL_PLANE_FINALIZER = `kubeadm.${CONTROL_PLANE_GROUP}`;
export const CONTROL_PLANE_NAME_LABEL = 'cluster.x-k8s.io/control-plane-name';
export const CLEANUP_HOOK = `${PRE_TERMINATE_HOOK_PREFIX}/kcp-cleanup`;

/** On the control plane, from the deletion of an unhealthy Machine to the creation of its replacement. */
export const REMEDIATION_IN_PROGRESS = `${CONTROL_PLANE_GROUP}/remediation-in-progress`;
/** On that replacement. */
export const REMEDIATION_FOR = `${CONTROL_PLANE_GROUP}/remediation-for`;

/** The conditions that it keeps on each Machine. The last two only where the Machines run etcd. */
export const COMPONENT_CONDITIONS = ['APIServerPodHealthy', 'ControllerManagerPodHealthy', 'SchedulerPodHealthy'];
export const ETCD_POD_HEALTHY = 'EtcdPodHealthy';
export const ETCD_MEMBER_HEALTHY = 'EtcdMemberHealthy';

export const DEFAULT_NAMING = '{{ .kubeadmControlPlane.name }}-{{ .random }}';
