import type { Platform } from '../../api/api';
import type { CloudPlatform } from '../platform';
import { aws } from './aws';
import { azure } from './azure';
import { gcp } from './gcp';

export const PLATFORMS: Record<Platform, CloudPlatform> = { aws, azure, gcp };

/** The cloud of a HostedCluster's or a NodePool's `spec.platform.type`; undefined if it is not simulated. */
export function platformTitled(title: string): CloudPlatform | undefined {
  return Object.values(PLATFORMS).find((platform): boolean => platform.title === title);
}
