/** By ClusterOperator: the workload whose health it reports. */
export const OPERANDS = {
  ingress: { kind: 'Deployment', namespace: 'openshift-ingress', name: 'router-default' },
  'image-registry': { kind: 'Deployment', namespace: 'openshift-image-registry', name: 'image-registry' },
  monitoring: { kind: 'StatefulSet', namespace: 'openshift-monitoring', name: 'prometheus-k8s' },
} as const;
