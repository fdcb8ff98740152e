import type { Secret } from '../../../api/kinds/core';
import type { Manifest, Named } from '../../../api/object';
import { CLUSTER_NAME_LABEL } from './names';
import type { Cluster, Endpoint } from './types';

/** Where the API server of a cluster is said to be, if no simulated provider says. */
export function standInEndpoint(cluster: string): Endpoint {
  return { host: `api.${cluster}.example.com`, port: 6443 };
}

/** Cluster API v1.12.11, util/kubeconfig, New and GenerateSecret. It holds no credential, since nothing asks for one. */
export function kubeconfigSecret({ metadata: { name, namespace }, spec }: Cluster): Manifest<Secret> & Named {
  const { host, port } = { ...standInEndpoint(name), ...spec?.controlPlaneEndpoint };
  const [user, context] = [`${name}-admin`, `${name}-admin@${name}`];
  const lines = [
    'apiVersion: v1',
    `clusters:\n- cluster:\n    server: ${encodeURI(`https://${host}:${port}`)}\n  name: ${name}`,
    `contexts:\n- context:\n    cluster: ${name}\n    user: ${user}\n  name: ${context}`,
    `current-context: ${context}`,
    'kind: Config',
    `users:\n- name: ${user}\n  user: {}\n`,
  ];
  return {
    metadata: { name: `${name}-kubeconfig`, namespace, labels: { [CLUSTER_NAME_LABEL]: name } },
    type: 'cluster.x-k8s.io/secret',
    data: { value: btoa(lines.join('\n')) },
  };
}
