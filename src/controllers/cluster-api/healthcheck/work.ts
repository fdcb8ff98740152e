import type { Target } from '../../health/diagnosis';
import type { Survey } from '../../health/survey';
import type { CapiHealthCheck } from '../api/health-check';
import type { Cluster, Machine } from '../api/types';

export interface Work extends Survey<Machine> {
  check: CapiHealthCheck;
  cluster: Cluster | undefined;
  clusterName: string;
  /** The targets that it has yet to deal with. Those that are healthy, and known to be, are left out. */
  pending: Target<Machine>[];
  restMs: number;
}
