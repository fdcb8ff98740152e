import type { HostedCluster } from './api/types';
import { HostedClusters } from './api/kinds';
import { WriteClient } from '../../api/write-client';
import type { Restorer } from '../../model/restorer';
import { serverNameTaken, startServer } from './hosted-cluster/control-plane';

/** Its server must be there before the Nodes of its restored Machines are supplied. */
export const restorer: Restorer<HostedCluster> = {
  kind: HostedClusters,
  supply(cluster, { api }, client): void {
    if (!serverNameTaken(cluster, api)) startServer(new WriteClient(client), cluster, api.installation.platform);
  },
};
