import type { Source } from '../../../engine/rule';

/** A place in Cluster API. `file` is under `internal/controllers/`. */
export function upstream(file: string, symbol: string, version: string = 'v1.11.3'): Source {
  return { repo: 'kubernetes-sigs/cluster-api', version, file: `internal/controllers/${file}`, symbol };
}
