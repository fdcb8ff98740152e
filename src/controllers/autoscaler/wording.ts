import type { Source } from '../../engine/rule';

/** `file` is under `cluster-autoscaler/`. */
export function source(file: string, symbol: string, version: string = 'release-4.22'): Source {
  return { repo: 'openshift/kubernetes-autoscaler', version, file: `cluster-autoscaler/${file}`, symbol };
}

/** Up to three names, or else a count, such as `12 Nodes`. */
export function listed(names: readonly string[], many: string): string {
  if (names.length > 3) return `${names.length} ${many}`;
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}
