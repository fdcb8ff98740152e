import { CLUSTER_NAME } from '../platforms/platform';
import { standInEndpoint } from '../controllers/cluster-api/api/endpoint';
import { Clusters } from '../controllers/cluster-api/api/kinds';
import type { Site } from './starting-cluster';

/** The name of the cluster in every starting cluster that has one. */
export { CLUSTER_NAME };

/** Creates the Cluster `demo`, which needs nothing more to be provisioned. */
export function installCluster({ installer }: Site, namespace: string): void {
  installer.create(Clusters, {
    metadata: { name: CLUSTER_NAME, namespace },
    spec: { controlPlaneEndpoint: standInEndpoint(CLUSTER_NAME) },
  });
}
