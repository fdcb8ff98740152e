import { requestsOf, type Pod } from '../../../api/kinds/workloads';
import { fits, shapeOf, type Host } from '../../kubernetes/scheduler/fit';
import { Snapshot } from '../scan/snapshot';
import { copyOf } from '../scan/templates';

/** Pods that the scheduler cannot tell apart. */
export interface Batch {
  sample: Pod;
  pods: Pod[];
}

export function batchesOf(pods: readonly Pod[]): Batch[] {
  const batches = new Map<string, Batch>();
  for (const pod of pods) {
    const batch = batches.get(shapeOf(pod));
    if (batch) batch.pods.push(pod);
    else batches.set(shapeOf(pod), { sample: pod, pods: [pod] });
  }
  return [...batches.values()];
}

/** First fit, largest pods first. Autoscaler 1.35, estimator/binpacking_estimator.go, Estimate. */
export function estimate(batches: readonly Batch[], template: Host, maxNodes: number): { nodes: number; pods: Pod[] } {
  const { cpu, memory } = template.allocatable;
  const size = ({ sample }: Batch): number =>
    (cpu && requestsOf(sample).cpu / cpu) + (memory && requestsOf(sample).memory / memory);
  const opened = new Snapshot();
  const placed: Pod[] = [];
  let nodes = 0;
  for (const { pods } of batches.toSorted((a, b) => size(b) - size(a))) {
    for (const pod of pods) {
      if (!opened.schedule(pod)) {
        if (nodes >= maxNodes || !fits(pod, template)) break;
        opened.add(copyOf(template, nodes++));
        opened.schedule(pod);
      }
      placed.push(pod);
    }
  }
  return { nodes, pods: placed };
}
