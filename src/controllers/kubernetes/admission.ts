import { ApiError } from '../../api/errors';
import { Namespaces } from '../../api/kinds/core';
import { Pods, PriorityClasses, type Pod } from '../../api/kinds/workloads';
import { mergePatch } from '../../api/merge-patch';
import { withFinalizer } from '../../api/object';
import type { Policy } from '../../api/policy';
import { NAMESPACE_FINALIZER } from '../../api/workloads/namespace';

const SYSTEM_PRIORITIES = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

/** Fills in a pod's priority from its class. Unlike in Kubernetes, a bare `spec.priority` is kept. */
const podPriority: Policy<Pod> = {
  kind: Pods,
  always: true,
  admit({ object: pod, previous, view }): Pod | undefined {
    const { priorityClassName: name, priority } = pod.spec;
    if (previous || (!name && priority !== undefined)) return undefined;
    const found = name
      ? view.get(PriorityClasses, undefined, name)
      : view.list(PriorityClasses).find(({ globalDefault }) => globalDefault === true);
    if (name && !found && !SYSTEM_PRIORITIES.has(name)) {
      const problem = `no PriorityClass with name ${name} was found`;
      throw new ApiError('Forbidden', `pods "${pod.metadata.name}" is forbidden: ${problem}`);
    }
    return mergePatch(pod, {
      spec: {
        priority: found?.value ?? SYSTEM_PRIORITIES.get(name ?? '') ?? 0,
        priorityClassName: found?.metadata.name,
        preemptionPolicy: found?.preemptionPolicy,
      },
    });
  },
};

const namespaceFinalizer: Policy = {
  kind: Namespaces,
  always: true,
  admit: ({ object, previous }) =>
    previous ? undefined : mergePatch(object, { metadata: { finalizers: withFinalizer(object, NAMESPACE_FINALIZER) } }),
};

export const admission: readonly Policy[] = [podPriority, namespaceFinalizer];
