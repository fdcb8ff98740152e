import type { HostedCluster } from '../../api/hypershift/types';
import { HostedClusters } from '../../api/kinds/hypershift';
import { serverNameTaken, startServer } from '../../controllers/hypershift';
import type { Restorer } from '../restore';

/** Its server must be there before the Nodes of its restored Machines are supplied. */
const hostedCluster: Restorer<HostedCluster> = {
  kind: HostedClusters,
  supply(cluster, { api }, client): void {
    if (!serverNameTaken(cluster, api)) startServer(client, cluster);
  },
};

export default hostedCluster;
