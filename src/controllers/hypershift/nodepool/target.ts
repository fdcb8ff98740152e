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
import { machineConfigs, tuningConfigs } from './config';
import type { MachineTemplate, Start, Target } from './work';

function hashOf(value: unknown): string {
  return toHex(hashValue(value));
}

/** aws.go, isSpotEnabled. */
function isSpot(pool: NodePool, reconcile: Reconcile): boolean {
  const cloud = platformTitled(pool.spec.platform.type);
  const asks =
    annotationOf(pool, ENABLE_SPOT) !== undefined || cloud?.hypershift.isSpot?.(pool.spec.platform[cloud.name] ?? {});
  return Boolean(asks) && reconcile.position(repairsSpotPools);
}

/** capi.go, machineTemplateBuilders. */
function machineTemplate(
  { metadata, spec: { platform } }: NodePool,
  cluster: HostedCluster,
  spot: boolean,
  reconcile: Reconcile,
): MachineTemplate | undefined {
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
    ...(tags.length > 0 && !reconcile.position(tagsKeepMachines) && { additionalTags: Object.fromEntries(tags) }),
    ...(spot && { spotMarketOptions: {} }),
    [infra.typeField]: instanceType,
  };
  return { name: `${metadata.name}-${hashOf(spec)}`, infra, instanceType, spec };
}

/** The ConfigMap of certificates that is part of the pool's config. */
export function trustBundleName({ cluster }: Start, reconcile: Reconcile): string | undefined {
  const name = cluster?.spec.additionalTrustBundle?.name;
  return name && reconcile.position(trustBundleRollsPools) ? name : undefined;
}

/** config.go, globalConfigString. */
function globalConfig({ spec: { configuration } }: HostedCluster, version: string, reconcile: Reconcile): unknown[] {
  const tls = configuration?.apiServer?.tlsSecurityProfile;
  const tlsCounts = tls && minorIn4(version) >= minorIn4('4.23') && reconcile.position(tlsProfileRollsPools);
  return [configuration?.proxy, configuration?.image, ...(tlsCounts ? [tls] : [])];
}

/** config.go, Hash and HashWithoutVersion. */
export function targetOf(start: Start, reconcile: Reconcile): Target {
  const { metadata, spec } = start.pool;
  const cluster = required(start.cluster);
  const configs = [...machineConfigs(start, reconcile).hashes, ...tuningConfigs(start, reconcile).hashes].sort();
  const config = [configs, cluster.spec.pullSecret?.name, trustBundleName(start, reconcile), spec.osImageStream?.name];
  const tagged = versionInTag(spec.release.image);
  const version = tagged ?? controlPlaneVersion(cluster) ?? '0.0.0';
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
