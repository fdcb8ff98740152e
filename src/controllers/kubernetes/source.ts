import type { Source } from '../../engine/rule';

/** `file` is under `pkg/`. */
export function kubernetesSource(file: string, symbol: string): Source {
  return { repo: 'kubernetes/kubernetes', version: 'v1.34.1', file: `pkg/${file}`, symbol };
}
