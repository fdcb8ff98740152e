import { HOSTNAME_LABEL } from '../../../api/kinds/node';
import { type Pod } from '../../../api/kinds/workloads';
import type { Refusal } from '../../kubernetes/scheduler/fit';
import type { Host } from '../../kubernetes/scheduler/host';
import { shapeOf } from '../../kubernetes/scheduler/shape';
import { SKEWED } from '../../kubernetes/scheduler/spread';
import { Destinations } from '../scan/snapshot';
import { copyOf } from '../scan/templates';
import type { Scan, ScanGroup } from '../scan/work';
import { estimateRevisitsNodesForSpread } from '../switches';
import { countedRequests } from '../requests';
import { estimateCountsOnlyNodes, estimateOutlivesLimit, wasteCountsWholePod } from './switches';

/** Pods that the scheduler cannot tell apart. */
export interface Batch {
  sample: Pod;
  pods: Pod[];
  /** Why a new Node of each group that was asked would not hold them. */
  refusals: Map<ScanGroup, Refusal | undefined>;
}

export function batchesOf(pods: readonly Pod[]): Batch[] {
  const batches = new Map<string, Batch>();
  for (const pod of pods) {
    const batch = batches.get(shapeOf(pod));
    if (batch) batch.pods.push(pod);
    else batches.set(shapeOf(pod), { sample: pod, pods: [pod], refusals: new Map() });
  }
  return [...batches.values()];
}

function spreadsByHost({ spec }: Pod): boolean {
  return spec.topologySpreadConstraints?.some(({ topologyKey }) => topologyKey === HOSTNAME_LABEL) ?? false;
}

/** First fit, largest pods first, among the cluster's Nodes and pods. Autoscaler 1.35, estimator/binpacking_estimator.go. */
export function estimate(
  { snapshot, provider }: Scan,
  batches: readonly Batch[],
  template: Host,
  maxNodes: number,
): { nodes: number; pods: Pod[] } {
  const { cpu, memory } = template.allocatable;
  const size = ({ sample }: Batch): number => {
    const requests = countedRequests(sample, provider.switches, wasteCountsWholePod);
    return (cpu && requests.cpu / cpu) + (memory && requests.memory / memory);
  };
  const opened = new Destinations();
  const used = new Set<string>();
  const placed: Pod[] = [];
  /** How many more Nodes the limiter permits. */
  let permits = maxNodes;

  const onLast = (pod: Pod): Host | undefined => {
    const last = opened.names.at(-1);
    if (!last) return undefined;
    const refusal = snapshot.refusal(pod, last);
    if (!refusal) return snapshot.place(pod, last);
    const revisits =
      refusal === SKEWED && spreadsByHost(pod) && provider.switches.switchValue(estimateRevisitsNodesForSpread);
    return revisits ? snapshot.schedule(pod) : undefined;
  };
  const onNew = (pod: Pod): Host | undefined => {
    const last = opened.names.at(-1);
    if ((last && !used.has(last)) || permits <= 0) return undefined;
    permits--;
    const host = copyOf(template, `new-${opened.names.length}`);
    snapshot.add(host);
    opened.names.push(host.name);
    return snapshot.refusal(pod, host.name) ? undefined : snapshot.place(pod, host.name);
  };
  /** Gives the pods from the first that found no place. */
  const placeAll = (pods: Pod[], find: (pod: Pod) => Host | undefined): Pod[] => {
    for (const [index, pod] of pods.entries()) {
      const host = find(pod);
      if (!host) return pods.slice(index);
      used.add(host.name);
      placed.push(pod);
    }
    return [];
  };

  /** Whether smaller pods are still tried, once these found no place. */
  const goesOnAfter = (left: Pod[]): boolean => {
    const { switches } = provider;
    const limitReached = used.size === opened.names.length;
    if (limitReached) return switches.switchValue(estimateOutlivesLimit);
    // The first of them left an empty Node behind, and each of the others asked for one more.
    if (!switches.switchValue(estimateCountsOnlyNodes)) permits -= left.length - 1;
    return permits >= 0;
  };

  snapshot.fork(() => {
    let left: Pod[] = [];
    for (const { pods } of batches.toSorted((a, b) => size(b) - size(a))) {
      if (left.length > 0 && !goesOnAfter(left)) break;
      const rest = placeAll(pods, (pod) => snapshot.schedule(pod, opened));
      left = placeAll(rest, (pod) => onLast(pod) ?? onNew(pod));
    }
  });
  return { nodes: Math.min(used.size, maxNodes), pods: placed };
}
