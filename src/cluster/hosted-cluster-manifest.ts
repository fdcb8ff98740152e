import type { HostedCluster } from '../controllers/hypershift/api/types';
import { HostedClusters } from '../controllers/hypershift/api/kinds';
import type { Manifest } from '../api/object';
import { PLATFORMS, type Platform } from '../platforms';
import { releaseImage } from '../versions/releases';

/** The least that a HostedCluster needs, on an OpenShift release such as `4.22` or `main`. */
export function hostedClusterManifest(
  name: string,
  namespace: string,
  platform: Platform,
  release: string,
): Manifest<HostedCluster> {
  const { title, region, hypershift } = PLATFORMS[platform];
  return {
    apiVersion: HostedClusters.apiVersion,
    kind: HostedClusters.kind,
    metadata: { name, namespace },
    spec: {
      infraID: name,
      platform: { type: title, [platform]: hypershift.hostedFields(region) },
      pullSecret: { name: `${name}-pull-secret` },
      release: { image: releaseImage(release) },
    },
  };
}
