import type { Taint } from '../api/kinds/node';
import { requestsOf, tolerates, type Pod, type Resources } from '../api/kinds/workloads';
import type { StringMap } from '../api/object';
import { matches } from '../api/selector';

/** The Node that a group would really bring, whatever the autoscaler believes of its size. */
export interface EmptyNode {
  labels: StringMap;
  taints: Taint[];
  room: Resources;
}

export function fits(pod: Pod, node: EmptyNode, hosted: boolean): boolean {
  const { nodeSelector, affinity, tolerations = [] } = pod.spec;
  // A NodePool's own labels are not on its set, so there a selector is given the benefit of the doubt.
  const labels = { ...(hosted && nodeSelector), ...node.labels };
  const required = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  const repels = (taint: Taint): boolean =>
    ['NoSchedule', 'NoExecute'].includes(taint.effect) && !tolerations.some((one) => tolerates(one, taint));
  return (
    matches({ matchLabels: nodeSelector }, labels) &&
    (!required ||
      (required.nodeSelectorTerms ?? []).some(
        ({ matchExpressions, matchFields }) =>
          matchExpressions?.length && !matchFields?.length && matches({ matchExpressions }, labels),
      )) &&
    !node.taints.some(repels) &&
    Object.entries(requestsOf(pod)).every(([name, amount]) => amount <= (node.room[name] ?? 0))
  );
}
