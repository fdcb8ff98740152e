import { Clusters } from '../controllers/cluster-api/api/kinds';
import type { Site } from './starting-cluster';

/** The name of the cluster in every starting cluster that has one. */
export const CLUSTER_NAME = 'demo';

/** Creates the Cluster `demo`, already provisioned. */
export function installCluster({ installer }: Site, namespace: string): void {
  const cluster = installer.create(Clusters, { metadata: { name: CLUSTER_NAME, namespace }, spec: {} });
  installer.patchStatus(Clusters, cluster, { phase: 'Provisioned' });
}
