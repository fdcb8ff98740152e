import { memoized } from '../../engine/memo';
import { milliOf, parseQuantity, type Quantity } from '../quantity';
import type { Container, PodSpec } from './types';

/** Amounts by resource name: `cpu` in millicores, `memory` in bytes, and the rest in their own units. */
export interface Resources {
  cpu: number;
  memory: number;
  pods: number;
  [resource: string]: number;
}

export function resourcesOf(quantities: Record<string, Quantity> = {}): Resources {
  const resources: Resources = { cpu: 0, memory: 0, pods: 0 };
  for (const [name, quantity] of Object.entries(quantities)) {
    resources[name] = name === 'cpu' ? milliOf(quantity) : Math.ceil(parseQuantity(quantity) ?? 0);
  }
  return resources;
}

/** Changes `total`. A `sign` of -1 subtracts. */
export function addResources(total: Resources, amount: Resources, sign: 1 | -1 = 1): Resources {
  for (const name in amount) total[name] = (total[name] ?? 0) + sign * (amount[name] ?? 0);
  return total;
}

function raiseTo(total: Resources, floor: Resources): Resources {
  for (const name in floor) total[name] = Math.max(total[name] ?? 0, floor[name] ?? 0);
  return total;
}

type Requests = (pod: { spec: PodSpec }) => Resources;

/** The pod's own requests replace its containers'. The same file, PodRequests. A limit stands in where nothing asks. */
function withPodLevel(total: Resources, { resources }: PodSpec): Resources {
  const [requests, limits] = [resourcesOf(resources?.requests), resourcesOf(resources?.limits)];
  for (const name of ['cpu', 'memory'] as const) total[name] = requests[name] || total[name] || limits[name];
  return total;
}

/** k8s.io/component-helpers v0.34, resource/helpers.go, AggregateContainerRequests. A limit stands in for a missing request. */
function aggregator(missing: Record<string, Quantity>): Requests {
  const own = ({ resources }: Container): Resources =>
    resourcesOf({ ...missing, ...resources?.limits, ...resources?.requests });
  const ofSpec = memoized((spec: PodSpec): Resources => {
    const [sidecars, initPeak] = [resourcesOf(), resourcesOf()];
    for (const container of spec.initContainers ?? []) {
      if (container.restartPolicy === 'Always') addResources(sidecars, own(container));
      else raiseTo(initPeak, addResources(own(container), sidecars));
    }
    for (const container of spec.containers ?? []) addResources(sidecars, own(container));
    return addResources(withPodLevel(raiseTo(sidecars, initPeak), spec), resourcesOf({ ...spec.overhead, pods: 1 }));
  });
  const ofContainers = memoized((containers: Container[]) => ofSpec({ containers }));
  // Binding gives each pod a spec of its own, but the pods of a workload go on sharing their containers.
  return ({ spec }): Resources =>
    spec.containers && !spec.initContainers && !spec.overhead && !spec.resources
      ? ofContainers(spec.containers)
      : ofSpec(spec);
}

/** What a pod, or a pod template, takes of a Node, with `pods: 1`. Do not change the result: it is shared. */
export const requestsOf: Requests = aggregator({});

/** The same as the scheduler scores it, where a container that asks for nothing still weighs something. */
export const nonZeroRequestsOf: Requests = aggregator({ cpu: '100m', memory: '200Mi' });
