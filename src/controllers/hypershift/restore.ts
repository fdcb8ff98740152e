import type { HostedCluster } from './api/types';
import { HostedClusters } from './api/kinds';
import { MAIN_SERVER } from '../../api/key';
import { ConfigMaps } from '../../api/kinds/core';
import { WriteClient } from '../../api/write-client';
import type { Restorer } from '../../model/restorer';
import { serverNameTaken, startServer } from './hosted-cluster/control-plane';

/** Its server must be there before the Nodes of its restored Machines are supplied. */
export const restorer: Restorer<HostedCluster> = {
  kind: HostedClusters,
  supply(cluster, { api }, client): void {
    if (!serverNameTaken(cluster, api)) startServer(new WriteClient(client), cluster);
    // A dump seldom has the certificates, and every pool would wait for them.
    const metadata = { namespace: cluster.metadata.namespace, name: cluster.spec.additionalTrustBundle?.name };
    if (metadata.name && !api.view(MAIN_SERVER).get(ConfigMaps, metadata.namespace, metadata.name))
      client.create(ConfigMaps, { metadata, data: { 'ca-bundle.crt': '' } });
  },
};
