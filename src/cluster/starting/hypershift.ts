import type { Platform } from '../../api/api';
import type { HostedCluster } from '../../api/hypershift/types';
import { HostedClusters } from '../../api/kinds/hypershift';
import { PLATFORMS } from '../../cloud/platforms';
import { CLUSTER_NAME } from '../cluster-api-install';
import type { StartingCluster } from '../starting-cluster';
import type { World } from '../world';

/** The release after the last that has a branch. */
const MAIN_RELEASE = '4.23';

function platformSpec(platform: Platform): HostedCluster['spec']['platform'] {
  const { region } = PLATFORMS[platform];
  if (platform === 'azure') return { type: 'Azure', azure: { location: region, subnetID: 'demo-subnet' } };
  if (platform === 'gcp') return { type: 'GCP', gcp: { region } };
  return { type: 'AWS', aws: { region, cloudProviderConfig: { subnet: { id: 'subnet-0demo' } } } };
}

function build({ api, installer }: World): void {
  const { platform, profile } = api.installation;
  const { openshift } = profile.versions;
  const version = `${openshift === 'main' ? MAIN_RELEASE : openshift}.0`;
  installer.create(HostedClusters, {
    metadata: { name: CLUSTER_NAME, namespace: 'clusters' },
    spec: {
      infraID: CLUSTER_NAME,
      platform: platformSpec(platform),
      pullSecret: { name: `${CLUSTER_NAME}-pull-secret` },
      release: { image: `quay.io/openshift-release-dev/ocp-release:${version}-multi` },
    },
  });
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
