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
import type { Quantity } from '../../../api/quantity';
import { memoized } from '../../../engine/memo';

/** A Node, real or imagined, with the pods that take room on it: upstream's NodeInfo. It never changes. */
export interface Host {
  readonly name: string;
  readonly node: Node;
  readonly allocatable: Resources;
  readonly requested: Resources;
  /** With the scorer's stand-ins for requests that are missing. */
  readonly nonZero: Resources;
  readonly pods: readonly Pod[];
  /** Those that have pod affinity terms of their own. */
  readonly opinionated: readonly Pod[];
}

const NO_QUANTITIES = {};
const allocatableOf = memoized((quantities: Record<string, Quantity>) => resourcesOf(quantities));

export function hasPodAffinity({ spec: { affinity } }: Pod): boolean {
  return affinity?.podAffinity !== undefined || affinity?.podAntiAffinity !== undefined;
}

export function hostOf(node: Node, residents: readonly Pod[] = []): Host {
  const pods = residents.filter((pod) => !isFinished(pod));
  const [requested, nonZero] = [resourcesOf(), resourcesOf()];
  for (const pod of pods) {
    addResources(requested, requestsOf(pod));
    addResources(nonZero, nonZeroRequestsOf(pod));
  }
  const allocatable = allocatableOf(node.status?.allocatable ?? NO_QUANTITIES);
  const opinionated = pods.filter(hasPodAffinity);
  return { name: node.metadata.name, node, allocatable, requested, nonZero, pods, opinionated };
}

function changed(pods: readonly Pod[], pod: Pod, sign: 1 | -1): Pod[] {
  return sign > 0 ? pods.toSpliced(pods.length, 0, pod) : pods.toSpliced(pods.indexOf(pod), 1);
}

/** The host with the pod added, or with a `sign` of -1, taken away. */
export function withPod(host: Host, pod: Pod, sign: 1 | -1 = 1): Host {
  const { name, node, allocatable, requested, nonZero, pods, opinionated } = host;
  return {
    name,
    node,
    allocatable,
    requested: addResources({ ...requested }, requestsOf(pod), sign),
    nonZero: addResources({ ...nonZero }, nonZeroRequestsOf(pod), sign),
    pods: changed(pods, pod, sign),
    opinionated: hasPodAffinity(pod) ? changed(opinionated, pod, sign) : opinionated,
  };
}
