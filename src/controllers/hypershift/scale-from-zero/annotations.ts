import type { InfraTemplate } from '../../cluster-api/api/types';
import type { NodePool } from '../api/types';
import { ARCH_LABEL, GPU_RESOURCE } from '../../../api/kinds/node';
import {
  CAPACITY_LABELS_ANNOTATION,
  CAPACITY_PREFIX,
  MAPI_CPU_ANNOTATION,
  MAPI_GPU_ANNOTATION,
  MAPI_MEMORY_ANNOTATION,
} from '../../machine-api/api/names';
import type { StringMap } from '../../../api/object';
import type { InstanceType } from '../../../platforms/platform';

export const CAPACITY_KEYS = {
  cpu: MAPI_CPU_ANNOTATION,
  memory: MAPI_MEMORY_ANNOTATION,
  gpu: MAPI_GPU_ANNOTATION,
  labels: CAPACITY_LABELS_ANNOTATION,
  taints: 'capacity.cluster-autoscaler.kubernetes.io/taints',
} as const;

/** A merge patch of annotations: null removes one. */
export type AnnotationPatch = Record<string, string | null>;

export const NO_CAPACITY: AnnotationPatch = Object.fromEntries(Object.values(CAPACITY_KEYS).map((key) => [key, null]));

export function hasStatusCapacity(template: InfraTemplate | undefined): boolean {
  return Object.keys(template?.status?.capacity ?? {}).length > 0;
}

function joinLabels(labels: StringMap): string {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .sort()
    .join(',');
}

/** scale_from_zero.go, setScaleFromZeroAnnotationsOnObject. */
export function poolAnnotations({ spec }: NodePool, size: InstanceType): AnnotationPatch {
  const taints = spec.taints?.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`);
  return {
    [CAPACITY_KEYS.cpu]: String(size.cpu),
    [CAPACITY_KEYS.memory]: String(size.memoryMiB),
    [CAPACITY_KEYS.gpu]: size.gpu > 0 ? String(size.gpu) : null,
    [CAPACITY_KEYS.labels]: joinLabels({ ...spec.nodeLabels, [ARCH_LABEL]: size.arch }),
    [CAPACITY_KEYS.taints]: taints?.sort().join(',') || null,
  };
}

/** The same size, under the keys that every autoscaler reads. */
export function upstreamAnnotations({ cpu, memoryMiB, gpu }: InstanceType): AnnotationPatch {
  return {
    [`${CAPACITY_PREFIX}cpu`]: String(cpu),
    [`${CAPACITY_PREFIX}memory`]: `${memoryMiB}Mi`,
    [`${CAPACITY_PREFIX}gpu-count`]: gpu > 0 ? String(gpu) : null,
    [`${CAPACITY_PREFIX}gpu-type`]: gpu > 0 ? GPU_RESOURCE : null,
  };
}

/** 0b1ba21a59, machinedeployment/controller.go, reconcile. It keeps the labels that are there, and lets a pool's own beat the real arch. */
export function deploymentAnnotations(
  pool: NodePool | undefined,
  size: InstanceType,
  existingLabels: string = '',
): AnnotationPatch {
  const kept = existingLabels.split(',').flatMap((pair): [string, string][] => {
    const at = pair.indexOf('=');
    return at > 0 ? [[pair.slice(0, at), pair.slice(at + 1)]] : [];
  });
  const taints = pool?.spec.taints?.map(({ key, value = '', effect }) => `${key}=${value}:${effect}`);
  return {
    [CAPACITY_KEYS.cpu]: String(size.cpu),
    [CAPACITY_KEYS.memory]: String(size.memoryMiB),
    [CAPACITY_KEYS.gpu]: String(size.gpu),
    [CAPACITY_KEYS.labels]: joinLabels({
      ...Object.fromEntries(kept),
      [ARCH_LABEL]: size.arch,
      ...pool?.spec.nodeLabels,
    }),
    [CAPACITY_KEYS.taints]: taints?.sort().join(',') || null,
  };
}
