import type { HostedCluster, NodePool, PoolPlatform } from '../api/types';
import { ConfigMaps } from '../../../api/kinds/core';
import { INFRA_PROVIDERS, type InfraProvider } from '../../cluster-api/api/infrastructure';
import type { View } from '../../../api/view';
import { platformTitled } from '../../../platforms';
import { hashValue, toHex } from '../../../engine/hash';

/** What a pool's Machines should be made from. A change to any of it is a rollout. */
export interface Target {
  version: string;
  /** Of the machine config and the names of the pull secret, the trust bundle and the OS stream. */
  configHash: string;
  /** Of that, the release and the cluster's global settings. It names the Secrets. */
  configVersionHash: string;
  tokenSecret: string;
  userDataSecret: string;
  /** Absent on a platform that is not simulated. */
  template?: MachineTemplate;
}

export interface MachineTemplate {
  name: string;
  infra: InfraProvider;
  instanceType: string;
  spec: Record<string, unknown>;
}

function hashOf(value: unknown): string {
  return toHex(hashValue(value));
}

/** The real operator reads the version inside the image. Here the tag must say it. */
export function versionInTag(image: string): string | undefined {
  return /:v?(\d+\.\d+(?:\.[\w.-]+?)?)(?:-(?:multi|x86_64|aarch64|ppc64le|s390x))?(?:@.*)?$/.exec(image)?.[1];
}

/** capi.go, machineTemplateBuilders. Tags are left out, so that changing them rolls nothing. */
function machineTemplate(pool: string, platform: PoolPlatform): MachineTemplate | undefined {
  const cloud = platformTitled(platform.type);
  const block: Record<string, unknown> | undefined = cloud && platform[cloud.name];
  if (!cloud || !block) return undefined;
  const infra = INFRA_PROVIDERS[cloud.name];
  const instanceType = String(block[cloud.typeField] ?? '');
  const fields = Object.entries(block).filter(([field]) => !['resourceTags', cloud.typeField].includes(field));
  const spec = { ...Object.fromEntries(fields), [infra.typeField]: instanceType };
  return { name: `${pool}-${hashOf(spec)}`, infra, instanceType, spec };
}

/** The ConfigMaps that `spec.config` names but that do not exist. */
export function missingConfigs({ metadata, spec }: NodePool, view: View): string[] {
  return (spec.config ?? [])
    .map(({ name = '' }) => name)
    .filter((name) => !view.get(ConfigMaps, metadata.namespace, name));
}

/** config.go, Hash and HashWithoutVersion. */
export function targetOf({ metadata, spec }: NodePool, cluster: HostedCluster, view: View): Target {
  const { pullSecret, additionalTrustBundle, configuration, release } = cluster.spec;
  const configs = (spec.config ?? []).map(
    ({ name = '' }) => view.get(ConfigMaps, metadata.namespace, name)?.data?.config ?? '',
  );
  const config = [configs.sort(), pullSecret?.name, additionalTrustBundle?.name, spec.osImageStream?.name];
  const tagged = versionInTag(spec.release.image);
  const configVersionHash = hashOf([config, tagged ?? spec.release.image, configuration?.proxy, configuration?.image]);
  return {
    version: tagged ?? versionInTag(release.image) ?? '0.0.0',
    configHash: hashOf(config),
    configVersionHash,
    tokenSecret: `token-${metadata.name}-${configVersionHash}`,
    userDataSecret: `user-data-${metadata.name}-${configVersionHash}`,
    template: machineTemplate(metadata.name, spec.platform),
  };
}
