import { isFinished, type Pod, type StatefulSet } from '../../../api/kinds/workloads';
import { isDeleting, labelOf, nameOf } from '../../../api/object';
import { REVISION_LABEL } from '../workload/template';
import { updateRevisionOf } from './revisions';

/** What a StatefulSet may do now. Unless its policy is Parallel, a pod that is not available holds up those after it. */
export interface Moves {
  missing: string[];
  ended: Pod[];
  condemned: Pod[];
  outdated: Pod[];
  /** The pod that holds up another, or that keeps its own successor from being made. */
  awaited: Pod | undefined;
}

/** NaN for a name that is not one of the set's. */
export function ordinalOf(set: StatefulSet, name: string): number {
  return name.startsWith(`${nameOf(set)}-`) ? Number(/^\d+$/.exec(name.slice(nameOf(set).length + 1))?.[0]) : NaN;
}

export function movesOf(set: StatefulSet, pods: readonly Pod[], isAvailable: (pod: Pod) => boolean): Moves {
  const { replicas = 1, ordinals, podManagementPolicy, updateStrategy } = set.spec;
  const isPresent = (pod: Pod | undefined): pod is Pod => pod !== undefined && !isDeleting(pod);
  const isHealthy = (pod: Pod | undefined): boolean => isPresent(pod) && isAvailable(pod);
  const revision = updateRevisionOf(set);
  const isUpdated = (pod: Pod | undefined): boolean => labelOf(pod, REVISION_LABEL) === revision;
  const byName = new Map(pods.map((pod) => [nameOf(pod), pod]));
  const names = Array.from({ length: replicas }, (_, index) => `${nameOf(set)}-${(ordinals?.start ?? 0) + index}`);
  const members = names.map((name) => byName.get(name));
  const inOrder = podManagementPolicy !== 'Parallel';
  const waitsAt = inOrder ? members.findIndex((pod) => !isHealthy(pod)) : -1;
  const reached = waitsAt < 0 ? names : names.slice(0, waitsAt + 1);
  const wanted = new Set(members);
  const surplus = pods
    .filter((pod) => !wanted.has(pod) && ordinalOf(set, nameOf(pod)) >= 0)
    .sort((a, b) => ordinalOf(set, nameOf(b)) - ordinalOf(set, nameOf(a)));
  // In order, the last pod goes if it is available, or is the only one that is not.
  const [last] = surplus;
  const blocker = isHealthy(last) ? undefined : surplus.findLast((pod) => pod !== last && !isHealthy(pod));
  const due = !inOrder ? surplus : waitsAt < 0 && !blocker ? [last] : [];
  const rolls = waitsAt < 0 && !(inOrder && last) && updateStrategy?.type !== 'OnDelete';
  const next = members
    .slice(updateStrategy?.rollingUpdate?.partition ?? 0)
    .findLast((pod) => !isHealthy(pod) || !isUpdated(pod));
  const leaving = (pod: Pod | undefined): boolean => pod !== undefined && isDeleting(pod);
  return {
    missing: reached.filter((name) => !byName.has(name)),
    ended: members.slice(0, reached.length).filter(isPresent).filter(isFinished),
    condemned: due.filter(isPresent),
    outdated: rolls && isPresent(next) && !isUpdated(next) ? [next] : [],
    awaited: members[waitsAt] ?? members.find(leaving) ?? (inOrder ? blocker : undefined),
  };
}
