import type { Node } from '../../../api/kinds/node';
import {
  addResources,
  isFinished,
  nonZeroRequestsOf,
  requestsOf,
  resourcesOf,
  type Pod,
  type Resources,
} from '../../../api/kinds/workloads';

/** A Node, real or imagined, with the pods that take room on it: upstream's NodeInfo. It never changes. */
export interface Host {
  readonly name: string;
  readonly node: Node;
  readonly allocatable: Resources;
  readonly requested: Resources;
  /** With the scorer's stand-ins for requests that are missing. */
  readonly nonZero: Resources;
  readonly pods: readonly Pod[];
}

export function hostOf(node: Node, residents: readonly Pod[] = []): Host {
  const pods = residents.filter((pod) => !isFinished(pod));
  const [requested, nonZero] = [resourcesOf(), resourcesOf()];
  for (const pod of pods) {
    addResources(requested, requestsOf(pod));
    addResources(nonZero, nonZeroRequestsOf(pod));
  }
  const allocatable = resourcesOf(node.status?.allocatable);
  return { name: node.metadata.name, node, allocatable, requested, nonZero, pods };
}

/** The host with the pod added, or with a `sign` of -1, taken away. */
export function withPod({ name, node, allocatable, requested, nonZero, pods }: Host, pod: Pod, sign: 1 | -1 = 1): Host {
  return {
    name,
    node,
    allocatable,
    requested: addResources({ ...requested }, requestsOf(pod), sign),
    nonZero: addResources({ ...nonZero }, nonZeroRequestsOf(pod), sign),
    pods: sign > 0 ? [...pods, pod] : pods.toSpliced(pods.indexOf(pod), 1),
  };
}
