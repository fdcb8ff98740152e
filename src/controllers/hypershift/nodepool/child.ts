import {
  CLUSTER_NAME_LABEL,
  INFRA_GROUP,
  MAX_SIZE_ANNOTATION,
  MIN_SIZE_ANNOTATION,
  PAUSED_ANNOTATION,
} from '../../cluster-api/api/names';
import {
  CURRENT_CONFIG_VERSION,
  INTERRUPTIBLE_LABEL,
  MANAGED_LABEL_PREFIX,
  MAX_UNAVAILABLE,
  NODE_POOL_KEY,
  POOL_TAINTS,
  TARGET_CONFIG_VERSION,
} from '../api/names';
import type { HostedCluster, NodePool } from '../api/types';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf, type Manifest, type StringMap, type TemplateMeta } from '../../../api/object';
import { scaledValue } from '../../../api/quantity';
import { parseGoDuration, SECOND } from '../../../engine/duration';
import { hashText, toHex } from '../../../engine/hash';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { poolId } from '../pools';
import { poolEnforcesBounds } from './switches';
import { isInPlace, type Child, type Work } from './work';

// capi.go, reconcileMachineDeployment and reconcileMachineSet.

const MAX_POOL_LABEL = 43;

export interface Size {
  replicas: number;
  min: number;
  max: number;
}

export function capiClusterName({ metadata, spec }: HostedCluster): string {
  return spec.infraID || metadata.name;
}

/** The label that selects one pool's Machines. */
export function poolSelector({ metadata, spec }: NodePool, clusterName: string): StringMap {
  const whole = `${clusterName}-${spec.clusterName}-${metadata.name}`;
  const name =
    whole.length <= MAX_POOL_LABEL ? whole : `${whole.slice(0, MAX_POOL_LABEL - 9)}-${toHex(hashText(whole))}`;
  return { [name]: name };
}

/** setMachineDeploymentReplicas. Under autoscaling the child's own count stands, if it is within bounds. */
export function sizeOf({ spec }: NodePool, current: number, zeroSupported: boolean, reconcile: Reconcile): Size {
  if (!spec.autoScaling) return { replicas: Math.max(0, spec.replicas ?? 0), min: 0, max: 0 };
  const { max } = spec.autoScaling;
  const min = Math.max(spec.autoScaling.min, zeroSupported ? 0 : 1);
  const within = Math.max(min, Math.min(max, current));
  const moves = within !== current && (current === 0 || reconcile.switchValue(poolEnforcesBounds));
  return { replicas: moves ? within : current, min, max };
}

/** getInPlaceMaxUnavailable. A percentage is of `spec.replicas`, so it comes to 1 under autoscaling. */
export function inPlaceMaxUnavailable({ spec }: NodePool): number | undefined {
  const count = scaledValue(spec.management.inPlace?.maxUnavailable ?? 1, spec.replicas ?? 0, 'down');
  return count === 0 ? 1 : count;
}

/** How a pool's labels and taints ride on a Machine to its Node. */
export function nodeMetadata({ spec }: NodePool): Required<TemplateMeta> {
  const labels = Object.entries(spec.nodeLabels ?? {}).map(([key, value]) => [MANAGED_LABEL_PREFIX + key, value]);
  const taints = spec.taints?.map(({ key, value, effect }): object => ({ key, value, effect }));
  return { labels: Object.fromEntries(labels), annotations: { [POOL_TAINTS]: JSON.stringify(taints ?? null) } };
}

function secondsOf(duration: string | undefined): number | undefined {
  return duration === undefined ? undefined : Math.trunc((parseGoDuration(duration) ?? 0) / SECOND);
}

function machineTemplateOf(work: Work, clusterName: string): Child['spec']['template'] {
  const { pool } = work;
  const target = required(work.target);
  const { name, infra } = required(target.template);
  const { nodeDrainTimeout, nodeVolumeDetachTimeout } = pool.spec;
  // In a deployment's template these would once have caused a rollout, so a Replace pool patches its Machines instead.
  const forNodes = isInPlace(pool) ? nodeMetadata(pool) : undefined;
  const deletion = {
    nodeDrainTimeoutSeconds: secondsOf(nodeDrainTimeout),
    nodeVolumeDetachTimeoutSeconds: secondsOf(nodeVolumeDetachTimeout),
  };
  return {
    metadata: {
      labels: {
        ...poolSelector(pool, clusterName),
        [CLUSTER_NAME_LABEL]: clusterName,
        ...(target.spot && { [INTERRUPTIBLE_LABEL]: '' }),
        ...forNodes?.labels,
      },
      annotations: { [NODE_POOL_KEY]: poolId(pool), ...forNodes?.annotations },
    },
    spec: {
      clusterName,
      version: `v${target.version}`,
      bootstrap: { dataSecretName: target.userDataSecret },
      infrastructureRef: { apiGroup: INFRA_GROUP, kind: infra.templates.kind, name },
      ...((nodeDrainTimeout ?? nodeVolumeDetachTimeout) && { deletion }),
    },
  };
}

function upgradeFields(work: Work): { annotations?: StringMap; rollout?: object } {
  const { pool, child } = work;
  const target = required(work.target);
  if (isInPlace(pool)) {
    const annotations = {
      [MAX_UNAVAILABLE]: String(inPlaceMaxUnavailable(pool)),
      [TARGET_CONFIG_VERSION]: target.configVersionHash,
      [CURRENT_CONFIG_VERSION]: annotationOf(child, CURRENT_CONFIG_VERSION) ?? target.configVersionHash,
    };
    return { annotations };
  }
  const { strategy, rollingUpdate } = pool.spec.management.replace ?? {};
  const limits = rollingUpdate ? { maxSurge: 1, maxUnavailable: 0, ...rollingUpdate } : null;
  return { rollout: { strategy: { type: strategy, rollingUpdate: limits } } };
}

/** The child as it should be: what is there, with the fields that the pool decides. */
export function wantedChild(work: Work, { replicas, min, max }: Size): Manifest<Child> {
  const { pool, child, namespace } = work;
  const clusterName = capiClusterName(required(work.cluster));
  const { annotations, rollout } = upgradeFields(work);
  const template = machineTemplateOf(work, clusterName);
  const base: Manifest<Child> = child ?? { metadata: {}, spec: { clusterName, selector: {}, template } };
  const wanted = mergePatch(base, {
    metadata: {
      name: pool.metadata.name,
      namespace,
      labels: { [CLUSTER_NAME_LABEL]: clusterName },
      annotations: {
        [NODE_POOL_KEY]: poolId(pool),
        [PAUSED_ANNOTATION]: null,
        [MIN_SIZE_ANNOTATION]: String(min),
        [MAX_SIZE_ANNOTATION]: String(max),
        ...annotations,
      },
    },
    spec: { clusterName, replicas, selector: { matchLabels: poolSelector(pool, clusterName) }, rollout },
  });
  return { ...wanted, spec: { ...wanted.spec, template } };
}
