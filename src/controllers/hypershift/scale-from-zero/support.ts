import type { Switches } from '../../../versions/profile';
import { gcpScaleFromZero, scaleFromZeroWriter, zeroMinimumPlatforms } from '../switches';

/** Who tells the autoscaler the size of a pool's machines. */
export function capacityWriter(release: Switches): 'none' | 'machineDeploymentsOnly' | 'nodePool' {
  return release.switchValue(scaleFromZeroWriter);
}

/** The values of `spec.platform.type` on which `autoScaling.min` may be 0. */
export function platformsAllowingZero(release: Switches): string[] {
  const upstream = { none: [], aws: ['AWS'], awsAndAzure: ['AWS', 'Azure'] }[release.switchValue(zeroMinimumPlatforms)];
  return release.switchValue(gcpScaleFromZero) ? [...upstream, 'GCP'] : upstream;
}
