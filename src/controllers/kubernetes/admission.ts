import { Namespaces } from '../../api/kinds/core';
import { Claims, type Claim } from '../../api/kinds/storage';
import { Pods, tolerates, type Pod, type PodSpec } from '../../api/kinds/workloads';
import { mergePatch, withField } from '../../api/merge-patch';
import { withFinalizer } from '../../api/object';
import type { Policy } from '../../api/policy';
import { NAMESPACE_FINALIZER } from '../../api/workloads/namespace';
import { memoized } from '../../engine/memo';
import { priorityAdmission } from './priority';
import { defaultStorageClass } from './storage/matching';

/** Kubernetes' DefaultStorageClass admission. */
const claimClass: Policy<Claim> = {
  kind: Claims,
  always: true,
  admit({ object, previous, view }): Claim | undefined {
    if (previous || object.spec.storageClassName !== undefined) return undefined;
    return mergePatch(object, { spec: { storageClassName: defaultStorageClass(view)?.metadata.name } });
  },
};

const MEMORY_PRESSURE = { key: 'node.kubernetes.io/memory-pressure', effect: 'NoSchedule' };

const withMemoryToleration = memoized((spec: PodSpec): PodSpec => {
  const { containers, initContainers = [], tolerations = [] } = spec;
  const sized = [...containers, ...initContainers].some(({ resources }) =>
    [resources?.requests, resources?.limits].some((amounts) => amounts?.cpu ?? amounts?.memory),
  );
  if (!sized || tolerations.some((toleration) => tolerates(toleration, MEMORY_PRESSURE))) return spec;
  return { ...spec, tolerations: [...tolerations, { ...MEMORY_PRESSURE, operator: 'Exists' }] };
});

/** OpenShift turns on the PodTolerationRestriction plugin, so memory pressure keeps only BestEffort pods off a Node. */
const memoryPressureToleration: Policy<Pod> = {
  kind: Pods,
  admit: ({ object: pod, previous }) => (previous ? undefined : withField(pod, 'spec', withMemoryToleration(pod.spec))),
};

const namespaceFinalizer: Policy = {
  kind: Namespaces,
  always: true,
  admit: ({ object, previous }) =>
    previous ? undefined : mergePatch(object, { metadata: { finalizers: withFinalizer(object, NAMESPACE_FINALIZER) } }),
};

export const admission: readonly Policy[] = [
  memoryPressureToleration,
  ...priorityAdmission,
  claimClass,
  namespaceFinalizer,
];
