import { GPU_RESOURCE } from '../../../api/kinds/node';
import {
  CAPACITY_PREFIX,
  MAPI_CPU_ANNOTATION,
  MAPI_GPU_ANNOTATION,
  MAPI_GROUP,
  MAPI_MEMORY_ANNOTATION,
} from '../../machine-api/api/names';
import type { StringMap } from '../../../api/object';
import { MEBIBYTE } from '../../../api/quantity';
import { LEGACY_MAX_PODS } from '../provider/capacity';
import { boundKey } from '../provider/discovery';

// cluster-autoscaler-operator main, pkg/controller/machineautoscaler.

export const OWNER_ANNOTATION = 'autoscaling.openshift.io/machineautoscaler';
export const TARGET_FINALIZER = 'machinetarget.autoscaling.openshift.io';
export const MIN_ANNOTATION = boundKey(MAPI_GROUP, 'min');
export const MAX_ANNOTATION = boundKey(MAPI_GROUP, 'max');

/** checkScaleFromZeroAnnotations: the upstream keys that are missing, made from the legacy ones. */
export function copiedCapacity(annotations: StringMap): StringMap {
  const { [MAPI_MEMORY_ANNOTATION]: memoryMb, [MAPI_GPU_ANNOTATION]: gpus } = annotations;
  const copies = {
    cpu: annotations[MAPI_CPU_ANNOTATION],
    memory: memoryMb && /^\d+$/.test(memoryMb) ? String(Number(memoryMb) * MEBIBYTE) : undefined,
    'gpu-count': gpus,
    'gpu-type': gpus && (gpus === '0' ? '' : GPU_RESOURCE),
    maxPods: annotations[LEGACY_MAX_PODS],
  };
  return Object.fromEntries(
    Object.entries(copies).flatMap(([name, value]): [string, string][] =>
      value === undefined || CAPACITY_PREFIX + name in annotations ? [] : [[CAPACITY_PREFIX + name, value]],
    ),
  );
}
