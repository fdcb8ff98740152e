import { ConfigMaps } from '../../../api/kinds/core';
import { required } from '../../../engine/required';
import { platformTitled } from '../../../platforms';
import type { Reconcile } from '../../../runtime/reconcile';
import {
  controlPlaneVersion,
  oldestSupported,
  payloadArch,
  releaseProblem,
  skipsValidation,
  versionInTag,
} from '../api/release';
import { checksPayloadArch } from '../switches';
import { inPlaceMaxUnavailable } from './child';
import { machineConfigs, osStream, tuningConfigs } from './config';
import {
  poolNeedsProxyBundle,
  poolSkipsReleaseChecks,
  poolWaitsForControlPlane,
  profilesCountAcrossPools,
} from './switches';
import { trustBundleName } from './target';
import { childKind, isInPlace, type Start, type Work } from './work';
import { poolsOf } from '../pools';
import { nameOf } from '../../../api/object';

// What ends a reconcile early, so that even a change of replicas waits. Each gives the problem, if there is one.

/** nodepool_controller.go, validateAutoscaling (4.15). Later CRDs refuse such a pool. */
export function autoscalingProblem({
  pool: {
    spec: { replicas, autoScaling },
  },
}: Start): string | undefined {
  if (!autoScaling) return undefined;
  if (replicas !== undefined) return 'only one of nodePool.Spec.Replicas or nodePool.Spec.AutoScaling can be set';
  const { min, max } = autoScaling;
  return max < min ? `max must be equal or greater than min. Max: ${max}, Min: ${min}` : undefined;
}

/** nodepool_controller.go, validateManagement. */
export function managementProblem({ pool }: Start): string | undefined {
  const { strategy, rollingUpdate } = pool.spec.management.replace ?? {};
  if (isInPlace(pool))
    return inPlaceMaxUnavailable(pool) === undefined
      ? 'inPlace.maxUnavailable is not a number or a percentage'
      : undefined;
  if (!strategy) return 'a Replace pool needs the strategy RollingUpdate or OnDelete';
  return strategy === 'RollingUpdate' && !rollingUpdate ? 'the strategy RollingUpdate needs rollingUpdate' : undefined;
}

/** nodepool_controller.go, getReleaseImage. */
export function imageProblem(start: Start, reconcile: Reconcile): string | undefined {
  const { pool } = start;
  const cluster = required(start.cluster);
  const skipped = skipsValidation(cluster) ? reconcile.switchValue(poolSkipsReleaseChecks) : 'none';
  const [asked, reached] = [versionInTag(cluster.spec.release.image), controlPlaneVersion(cluster)];
  const bounds = {
    current: pool.status?.version,
    latest: !asked || asked === reached || reconcile.switchValue(poolWaitsForControlPlane) ? reached : asked,
    minimum: skipped === 'none' ? oldestSupported(reconcile) : undefined,
  };
  return releaseProblem(pool.spec.release.image, cluster, skipped === 'all' ? undefined : bounds, reconcile);
}

/** nodepool_controller.go, validateHCPayloadSupportsNodePoolCPUArch. */
export function archProblem({ pool, cluster }: Start, reconcile: Reconcile): string | undefined {
  const [arch = 'amd64', payload] = [pool.spec.arch, payloadArch(required(cluster).spec.release.image)];
  if (['Multi', arch.toUpperCase()].includes(payload) || !reconcile.switchValue(checksPayloadArch)) return undefined;
  return `NodePool CPU arch, ${arch}, is not supported by the HostedCluster payload type, ${payload}; either change the NodePool CPU arch or use a multi-arch release image`;
}

export function configProblem(work: Work, reconcile: Reconcile): string | undefined {
  return osStream(work, required(work.target).version, reconcile).problem ?? machineConfigs(work, reconcile).problem;
}

export function platformProblem({ pool: { spec } }: Start): string | undefined {
  const cloud = platformTitled(spec.platform.type)?.name;
  return cloud && !spec.platform[cloud] ? `spec.platform.${cloud} is missing` : undefined;
}

/** nodepool_controller.go, getAdditionalTrustBundle. No condition tells of this one. */
export function trustBundleProblem(start: Start, reconcile: Reconcile): string | undefined {
  const name = trustBundleName(start, reconcile);
  if (!name) return undefined;
  const [bundle, map] = [
    `additionalTrustBundle ${reconcile.namespace}/${name}`,
    reconcile.view.get(ConfigMaps, reconcile.namespace, name),
  ];
  if (!map) return `cannot get ${bundle}: ConfigMap "${name}" not found`;
  return map.data?.['ca-bundle.crt'] === undefined ? `${bundle} missing "ca-bundle.crt" key` : undefined;
}

/** token.go, NewToken (4.19). No condition tells of this one either. */
export function proxyBundleProblem({ cluster }: Start, reconcile: Reconcile): string | undefined {
  const name = cluster?.spec.configuration?.proxy?.trustedCA?.name;
  const map = reconcile.view.get(ConfigMaps, reconcile.namespace, name ?? '');
  if (!name || map?.data?.['ca-bundle.crt'] !== undefined || !reconcile.switchValue(poolNeedsProxyBundle))
    return undefined;
  return map
    ? `error getting token: failed to create token: configMap ${name} must have a ca-bundle.crt key`
    : `error getting token: failed to create token: failed to get configMap ${name}: ConfigMap "${name}" not found`;
}

/** SetPerformanceProfileConditions (4.17). Node tuning reports on a profile once its pool has been through a reconcile. */
export function profileStatusProblem(start: Start, reconcile: Reconcile): string | undefined {
  const hasProfile = (pool: Start['pool']): boolean => tuningConfigs({ ...start, pool }, reconcile).profiles > 0;
  if (!start.pool.spec.tuningConfig?.length || !hasProfile(start.pool)) return undefined;
  const reported = poolsOf(reconcile.view, required(start.cluster)).filter(
    (pool) => hasProfile(pool) && reconcile.view.get(childKind(pool), start.namespace, nameOf(pool)),
  ).length;
  return reported > 1 && reconcile.switchValue(profilesCountAcrossPools)
    ? `there cannot be more than one PerformanceProfile ConfigMap status per NodePool. found: ${reported} NodePool: ${reconcile.name}`
    : undefined;
}

export function tuningProblem(start: Start, reconcile: Reconcile): string | undefined {
  return tuningConfigs(start, reconcile).problem;
}
