import type { HostedCluster, NodePool } from '../api/types';
import { INFRA_PROVIDERS } from '../../cluster-api/api/infrastructure';
import { valueAt } from '../../../api/merge-patch';
import { annotationOf } from '../../../api/object';
import { platformTitled } from '../../../platforms';
import { hashValue, toHex } from '../../../engine/hash';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { ENABLE_SPOT } from '../api/names';
import { controlPlaneVersion, minorIn4, versionInTag } from '../api/release';
import { repairsSpotPools, tagsKeepMachines, tlsProfileRollsPools, trustBundleRollsPools } from '../switches';
import { machineConfigs, osStream, tuningConfigs } from './config';
import {
  apiServerConfigRollsPools,
  globalConfigRollsPools,
  haproxyImageRollsPools,
  metadataTokensRollPools,
  platformChangeRollsPools,
  publicAddressesRollPools,
  registryIdentityRollsPools,
} from './switches';
import type { MachineTemplate, Start, Target } from './work';

const METADATA_TOKENS = 'hypershift.openshift.io/ec2-instance-metadata-http-tokens';
const PUBLIC_ADDRESSES = 'hypershift.openshift.io/aws-machine-public-ips';
const HAPROXY_IMAGE = 'hypershift.openshift.io/haproxy-image';

function hashOf(value: unknown): string {
  return toHex(hashValue(value));
}

/** aws.go, isSpotEnabled. */
function isSpot(pool: NodePool, reconcile: Reconcile): boolean {
  const cloud = platformTitled(pool.spec.platform.type);
  const asks =
    annotationOf(pool, ENABLE_SPOT) !== undefined || cloud?.hypershift.isSpot?.(pool.spec.platform[cloud.name] ?? {});
  return Boolean(asks) && reconcile.switchValue(repairsSpotPools);
}

/** aws.go, awsMachineTemplateSpec: the fields that annotations ask for. */
function annotatedFields(pool: NodePool, cluster: HostedCluster, reconcile: Reconcile): object {
  if (pool.spec.platform.type !== 'AWS') return {};
  const needsTokens =
    annotationOf(pool, METADATA_TOKENS) === 'required' && reconcile.switchValue(metadataTokensRollPools);
  const isPublic =
    annotationOf(cluster, PUBLIC_ADDRESSES) === 'true' && reconcile.switchValue(publicAddressesRollPools);
  return {
    ...(needsTokens && { instanceMetadataOptions: { httpTokens: 'required' } }),
    ...(isPublic && { publicIP: true }),
  };
}

/** azure.go, azureMachineTemplateSpec. */
function registryIdentity({ spec }: HostedCluster, reconcile: Reconcile): object {
  const id = spec.platform.azure?.containerRegistry?.credentials?.managedIdentity?.resourceID;
  return id && reconcile.switchValue(registryIdentityRollsPools)
    ? { identity: 'UserAssigned', userAssignedIdentities: [{ providerID: `azure://${id}` }] }
    : {};
}

/** generateMachineTemplateName. Azure's spec was once built only after the name had been made of it. */
function templateName(
  { metadata, spec }: NodePool,
  machineSpec: object,
  reconcile: Reconcile,
): Pick<MachineTemplate, 'name' | 'keepsName'> {
  const rolls = reconcile.switchValue(platformChangeRollsPools);
  if (rolls === 'never') return { name: metadata.name, keepsName: true };
  const keepsName = rolls === 'exceptAzure' && spec.platform.type === 'Azure';
  return { name: `${metadata.name}-${hashOf(keepsName ? null : machineSpec)}`, keepsName };
}

/** capi.go, machineTemplateBuilders. */
function machineTemplate(
  pool: NodePool,
  cluster: HostedCluster,
  spot: boolean,
  reconcile: Reconcile,
): MachineTemplate | undefined {
  const { platform } = pool.spec;
  const cloud = platformTitled(platform.type);
  const block: Record<string, unknown> | undefined = cloud && platform[cloud.name];
  if (!cloud || !block) return undefined;
  const infra = INFRA_PROVIDERS[cloud.name];
  const instanceType = String(block[cloud.typeField] ?? '');
  const { tagsField } = cloud.hypershift;
  const fields = Object.entries(block).filter(([field]) => ![tagsField, cloud.typeField].includes(field));
  const listed = tagsField ? [valueAt(cluster.spec.platform, `${cloud.name}.${tagsField}`), block[tagsField]] : [];
  const tags = listed.flat().flatMap((tag) => (tag ? [[String(valueAt(tag, 'key')), valueAt(tag, 'value')]] : []));
  const spec = {
    ...Object.fromEntries(fields),
    ...(tags.length > 0 && !reconcile.switchValue(tagsKeepMachines) && { additionalTags: Object.fromEntries(tags) }),
    ...(spot && { spotMarketOptions: {} }),
    ...annotatedFields(pool, cluster, reconcile),
    ...registryIdentity(cluster, reconcile),
    [infra.typeField]: instanceType,
  };
  return { ...templateName(pool, spec, reconcile), infra, instanceType, spec };
}

/** The ConfigMap of certificates that is part of the pool's config. */
export function trustBundleName({ cluster }: Start, reconcile: Reconcile): string | undefined {
  const name = cluster?.spec.additionalTrustBundle?.name;
  return name && reconcile.switchValue(trustBundleRollsPools) ? name : undefined;
}

/** config.go, globalConfigString. */
function globalConfig({ spec: { configuration } }: HostedCluster, version: string, reconcile: Reconcile): unknown[] {
  const { proxy, image, apiServer } = configuration ?? {};
  const counted =
    (proxy ?? image) && reconcile.switchValue(globalConfigRollsPools) ? [proxy, image] : [undefined, undefined];
  if (!apiServer || minorIn4(version) < minorIn4('4.23')) return counted;
  if (reconcile.switchValue(apiServerConfigRollsPools)) return [...counted, apiServer];
  const tls = apiServer.tlsSecurityProfile;
  return tls && reconcile.switchValue(tlsProfileRollsPools) ? [...counted, tls] : counted;
}

/** apiserver-haproxy/haproxy.go: what can change in the config through which a Node reaches its API server. */
function haproxyConfig(
  pool: NodePool,
  { spec: { platform, configuration } }: HostedCluster,
  reconcile: Reconcile,
): string[] {
  const isPublic = (platform.aws?.endpointAccess ?? platform.azure?.topology ?? 'Public') === 'Public';
  const [proxy, image] = [configuration?.proxy?.httpsProxy, annotationOf(pool, HAPROXY_IMAGE)?.trim()];
  return [
    ...(proxy && isPublic ? [proxy] : []),
    ...(image && reconcile.switchValue(haproxyImageRollsPools) ? [image] : []),
  ];
}

/** config.go, Hash and HashWithoutVersion. */
export function targetOf(start: Start, reconcile: Reconcile): Target {
  const { metadata, spec } = start.pool;
  const cluster = required(start.cluster);
  const tagged = versionInTag(spec.release.image);
  const version = tagged ?? controlPlaneVersion(cluster) ?? '0.0.0';
  const configs = [
    ...machineConfigs(start, reconcile).hashes,
    ...tuningConfigs(start, reconcile).hashes,
    ...haproxyConfig(start.pool, cluster, reconcile),
  ].sort();
  const stream = osStream(start, version, reconcile).name;
  const config = [configs, cluster.spec.pullSecret?.name, trustBundleName(start, reconcile), stream];
  const configVersionHash = hashOf([
    config,
    tagged ?? spec.release.image,
    ...globalConfig(cluster, version, reconcile),
  ]);
  const spot = isSpot(start.pool, reconcile);
  return {
    version,
    configHash: hashOf(config),
    configVersionHash,
    tokenSecret: `token-${metadata.name}-${configVersionHash}`,
    userDataSecret: `user-data-${metadata.name}-${configVersionHash}`,
    spot,
    template: machineTemplate(start.pool, cluster, spot, reconcile),
  };
}
