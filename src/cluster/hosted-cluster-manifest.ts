import type { Platform } from '../api/api';
import type { HostedCluster } from '../api/hypershift/types';
import { HostedClusters } from '../api/kinds/hypershift';
import type { Manifest } from '../api/object';
import { PLATFORMS } from '../cloud/platforms';

/** The release after the last that has a branch. */
const MAIN_RELEASE = '4.23';

function platformSpec(platform: Platform): HostedCluster['spec']['platform'] {
  const { region } = PLATFORMS[platform];
  if (platform === 'azure') return { type: 'Azure', azure: { location: region, subnetID: 'demo-subnet' } };
  if (platform === 'gcp') return { type: 'GCP', gcp: { region } };
  return { type: 'AWS', aws: { region, cloudProviderConfig: { subnet: { id: 'subnet-0demo' } } } };
}

/** The least that a HostedCluster needs, on an OpenShift release such as `4.22` or `main`. */
export function hostedClusterManifest(
  name: string,
  namespace: string,
  platform: Platform,
  release: string,
): Manifest<HostedCluster> {
  const version = `${release === 'main' ? MAIN_RELEASE : release}.0`;
  return {
    apiVersion: HostedClusters.apiVersion,
    kind: HostedClusters.kind,
    metadata: { name, namespace },
    spec: {
      infraID: name,
      platform: platformSpec(platform),
      pullSecret: { name: `${name}-pull-secret` },
      release: { image: `quay.io/openshift-release-dev/ocp-release:${version}-multi` },
    },
  };
}
