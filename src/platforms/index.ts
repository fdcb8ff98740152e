import * as list from './list';
import type { PlatformDefinition } from './platform';

export type Platform = keyof typeof list;

export interface CloudPlatform extends PlatformDefinition {
  name: Platform;
}

export const DEFAULT_PLATFORM: Platform = 'aws';

/** In order of name, since bundlers differ on the order of a module's exports. */
export const PLATFORM_NAMES: readonly Platform[] = (Object.keys(list) as Platform[]).sort();

export function perPlatform<T>(valueOf: (name: Platform) => T): Record<Platform, T> {
  return Object.fromEntries(PLATFORM_NAMES.map((name) => [name, valueOf(name)])) as Record<Platform, T>;
}

export const PLATFORMS: Record<Platform, CloudPlatform> = perPlatform((name) => ({ ...list[name], name }));

export const ALL_PLATFORMS: readonly CloudPlatform[] = Object.values(PLATFORMS);

/** The cloud of a HostedCluster's or a NodePool's `spec.platform.type`; undefined if it is not simulated. */
export function platformTitled(title: string): CloudPlatform | undefined {
  return ALL_PLATFORMS.find((platform) => platform.title === title);
}
