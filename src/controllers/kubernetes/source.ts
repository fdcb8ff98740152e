import type { Source } from '../../engine/rule';

/** `file` is under `pkg/`. */
export function kubernetesSource(file: string, symbol: string, version: string = 'v1.34.1'): Source {
  return { repo: 'kubernetes/kubernetes', version, file: `pkg/${file}`, symbol };
}

/** A place in OpenShift's Kubernetes 1.36, in the copy that the Machine API operator vendors. */
export function vendoredSource(file: string, symbol: string): Source {
  return {
    repo: 'openshift/machine-api-operator',
    version: '951196122',
    file: `vendor/k8s.io/kubernetes/pkg/${file}`,
    symbol,
  };
}
