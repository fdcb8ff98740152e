import { claimNamesOf, nonZeroRequestsOf, requestsOf, type Container, type Pod } from '../../../api/kinds/workloads';
import { sameFields } from '../../../api/merge-patch';
import { controllerOf } from '../../../api/object';
import { hostPortsOf } from './fit';

/** The pods of a workload share their containers. For those, the last pod whose shape was worked out. */
const shapes = new WeakMap<Container[], { sample: Pod; shape: string }>();
const PLACEMENT = ['nodeName'];

function areSiblings(a: Pod, b: Pod): boolean {
  return (
    a.metadata.namespace === b.metadata.namespace &&
    a.metadata.labels === b.metadata.labels &&
    controllerOf(a)?.uid === controllerOf(b)?.uid &&
    (a.spec === b.spec || sameFields(a.spec, b.spec, PLACEMENT))
  );
}

/** Equal for pods that the scheduler cannot tell apart, so that one of them can be tried for all. */
export function shapeOf(pod: Pod): string {
  const last = shapes.get(pod.spec.containers);
  if (last && areSiblings(last.sample, pod)) return last.shape;
  const { namespace, labels } = pod.metadata;
  const { nodeSelector, affinity, tolerations, topologySpreadConstraints, priority, preemptionPolicy } = pod.spec;
  const shape = JSON.stringify([
    [namespace, labels, controllerOf(pod)?.uid],
    [requestsOf(pod), nonZeroRequestsOf(pod), hostPortsOf(pod), claimNamesOf(pod)],
    [nodeSelector, affinity, tolerations, topologySpreadConstraints, priority, preemptionPolicy],
  ]);
  shapes.set(pod.spec.containers, { sample: pod, shape });
  return shape;
}
