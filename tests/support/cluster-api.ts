/** Manifests for tests, as objects; `JSON.stringify` makes a file of them. */
export function template(name: string, instanceType = 'm5.large') {
  return {
    apiVersion: 'infrastructure.cluster.x-k8s.io/v1beta2',
    kind: 'AWSMachineTemplate',
    metadata: { name },
    spec: { template: { spec: { instanceType } } },
  };
}

export function scalable(
  kind: string,
  name: string,
  spec: Record<string, any> = {},
  machine: Record<string, any> = {},
) {
  const infrastructureRef = {
    apiVersion: 'infrastructure.cluster.x-k8s.io/v1beta2',
    kind: 'AWSMachineTemplate',
    name: 'small',
  };
  const machineSpec = {
    clusterName: 'demo',
    bootstrap: { dataSecretName: 'user-data' },
    infrastructureRef,
    ...machine,
  };
  return {
    apiVersion: 'cluster.x-k8s.io/v1beta1',
    kind,
    metadata: { name },
    spec: { clusterName: 'demo', replicas: 2, template: { spec: machineSpec }, ...spec },
  };
}

/** A `cluster-api` scenario that creates the templates `small` and `big` and `object`, lets them settle, and runs `steps`. */
export function withObject(object: object, steps: any[], more: Record<string, any> = {}) {
  const items = [template('small'), template('big', 'm5.xlarge'), object];
  const files = { 'all.json': JSON.stringify({ apiVersion: 'v1', kind: 'List', items }) };
  return { cluster: 'cluster-api', files, steps: ['oc apply -f all.json; sim settle', ...steps], ...more };
}

export function roll(name: string, to = 'big') {
  return `oc patch md ${name} --type=merge -p '{"spec":{"template":{"spec":{"infrastructureRef":{"name":"${to}"}}}}}'`;
}
