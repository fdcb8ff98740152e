export const SET_NAME = 'cluster';
export const SET_FINALIZER = 'controlplanemachineset.machine.openshift.io';
export const MACHINE_TYPE = 'machines_v1beta1_machine_openshift_io';
export const TEMPLATE_PATH = `spec.template.${MACHINE_TYPE}`;
export const DEFAULT_REPLICAS = 3;

export const ETCD_NAMESPACE = 'openshift-etcd';
export const ETCD_HOOK = { name: 'EtcdQuorumOperator', owner: 'clusteroperator/etcd' } as const;
