import type { Deployment } from '../../../api/kinds/workloads';
import type { Cluster } from '../../cluster-api/api/types';
import type { HostedCluster, NodePool } from '../api/types';

export interface Work {
  cluster: HostedCluster;
  /** The control-plane namespace. */
  namespace: string;
  pools: NodePool[];
  /** The pools that are not yet being deleted. */
  living: NodePool[];
  /** The core configs that this reconcile has written. */
  configsWritten: string[];
  capiCluster: Cluster | undefined;
  autoscaler: Deployment | undefined;
}
