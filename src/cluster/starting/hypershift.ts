import { HostedClusters } from '../../controllers/hypershift/api/kinds';
import { CLUSTER_NAME } from '../cluster-api-install';
import { hostedClusterManifest } from '../hosted-cluster-manifest';
import type { Site, StartingCluster } from '../starting-cluster';
import { installHostedDaemons } from '../system/daemons';

function build(site: Site): void {
  const { api, installer } = site;
  installHostedDaemons(site);
  const { platform, profile } = api.installation;
  installer.create(
    HostedClusters,
    hostedClusterManifest(CLUSTER_NAME, 'clusters', platform, profile.versions.openshift),
  );
}

const hypershift: StartingCluster = {
  name: 'hypershift',
  namespace: 'clusters',
  machineGroup: 'cluster.x-k8s.io',
  hosted: true,
  features: () => ({ techPreview: false, admission: true, migration: false }),
  build,
};

export default hypershift;
