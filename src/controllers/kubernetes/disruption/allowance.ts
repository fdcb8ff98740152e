import {
  Deployments,
  ReplicaSets,
  StatefulSets,
  type Pod,
  type PodDisruptionBudget,
  type ReplicaSet,
  type StatefulSet,
} from '../../../api/kinds/workloads';
import { controllerOf, type OwnerReference } from '../../../api/object';
import { scaledValue } from '../../../api/quantity';
import type { View } from '../../../api/view';

export interface Expectation {
  expected: number;
  desired: number;
  /** An owner whose size was needed, and that has none. */
  unscalable?: OwnerReference;
}

/** Pods with no controller add nothing. */
function scaleOfOwners(view: View, pods: readonly Pod[]): Omit<Expectation, 'desired'> {
  const sizes = new Map<string, number>();
  const seen = new Set<string>();
  for (const pod of pods) {
    const owner = controllerOf(pod);
    if (!owner || seen.has(owner.uid)) continue;
    seen.add(owner.uid);
    const { namespace } = pod.metadata;
    const scalable = [ReplicaSets, StatefulSets].find(({ kind }) => kind === owner.kind);
    const set = scalable && view.get<ReplicaSet | StatefulSet>(scalable, namespace, owner.name);
    if (!set) return { expected: 0, unscalable: owner };
    const { metadata, spec } = view.get(Deployments, namespace, controllerOf(set)?.name ?? '') ?? set;
    sizes.set(metadata.uid, spec.replicas ?? 0);
  }
  return { expected: [...sizes.values()].reduce((total, size) => total + size, 0) };
}

export function expectationOf(view: View, { spec }: PodDisruptionBudget, pods: readonly Pod[]): Expectation {
  const { minAvailable, maxUnavailable } = spec ?? {};
  if (typeof minAvailable === 'number') return { expected: pods.length, desired: minAvailable };
  const relative = maxUnavailable ?? minAvailable;
  if (relative === undefined) return { expected: 0, desired: 0 };
  const scale = scaleOfOwners(view, pods);
  const amount = scaledValue(relative, scale.expected, 'up') ?? 0;
  return { ...scale, desired: maxUnavailable === undefined ? amount : Math.max(0, scale.expected - amount) };
}
