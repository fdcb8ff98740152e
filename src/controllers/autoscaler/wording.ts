import type { Source } from '../../engine/rule';

/** `file` is under `cluster-autoscaler/`. */
export function source(file: string, symbol: string, version: string = 'release-4.22'): Source {
  return { repo: 'openshift/kubernetes-autoscaler', version, file: `cluster-autoscaler/${file}`, symbol };
}
