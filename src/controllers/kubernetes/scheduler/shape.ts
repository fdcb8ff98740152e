import { claimNamesOf, nonZeroRequestsOf, requestsOf, type Pod, type PodSpec } from '../../../api/kinds/workloads';
import { controllerOf, type StringMap } from '../../../api/object';
import { hostPortsOf } from './fit';

/** For a spec, the shape of the last pod that had it. */
const shapes = new WeakMap<PodSpec, { namespace?: string; labels?: StringMap; owner?: string; shape: string }>();

/** Equal for pods that the scheduler cannot tell apart, so that one of them can be tried for all. */
export function shapeOf(pod: Pod): string {
  const { namespace, labels } = pod.metadata;
  const owner = controllerOf(pod)?.uid;
  const last = shapes.get(pod.spec);
  if (last && last.namespace === namespace && last.labels === labels && last.owner === owner) return last.shape;
  const { nodeSelector, affinity, tolerations, topologySpreadConstraints, priority, preemptionPolicy } = pod.spec;
  const shape = JSON.stringify([
    [namespace, labels, owner],
    [requestsOf(pod), nonZeroRequestsOf(pod), hostPortsOf(pod), claimNamesOf(pod)],
    [nodeSelector, affinity, tolerations, topologySpreadConstraints, priority, preemptionPolicy],
  ]);
  shapes.set(pod.spec, { namespace, labels, owner, shape });
  return shape;
}
