import { isFinished, isPodReady, type Pod, type StatefulSet } from '../../../api/kinds/workloads';
import { isDeleting, labelOf, nameOf } from '../../../api/object';
import { REVISION_LABEL, templateHash } from '../workload/template';

/** What a StatefulSet may do now. Unless its policy is Parallel, a pod that is not ready holds up those after it. */
export interface Moves {
  missing: string[];
  ended: Pod[];
  condemned: Pod[];
  outdated: Pod[];
}

function isHealthy(pod: Pod | undefined): boolean {
  return pod !== undefined && isPodReady(pod) && !isDeleting(pod);
}

export function isCurrent(pod: Pod, set: StatefulSet): boolean {
  return labelOf(pod, REVISION_LABEL) === templateHash(set.spec.template);
}

export function movesOf(set: StatefulSet, pods: readonly Pod[]): Moves {
  const { replicas = 1, ordinals, podManagementPolicy, updateStrategy } = set.spec;
  const byName = new Map(pods.map((pod) => [nameOf(pod), pod]));
  const names = Array.from({ length: replicas }, (_, index) => `${nameOf(set)}-${(ordinals?.start ?? 0) + index}`);
  const members = names.map((name) => byName.get(name));
  const inOrder = podManagementPolicy !== 'Parallel';
  const waitsAt = inOrder ? members.findIndex((pod) => !isHealthy(pod)) : -1;
  const reached = waitsAt < 0 ? names : names.slice(0, waitsAt + 1);
  const ordinalOf = (pod: Pod): number => Number(nameOf(pod).slice(nameOf(set).length + 1));
  const wanted = new Set(members);
  const surplus = pods.filter((pod) => !wanted.has(pod)).sort((a, b) => ordinalOf(b) - ordinalOf(a));
  const isSettled = waitsAt < 0 && !(inOrder && surplus.length > 0);
  const rolls = isSettled && updateStrategy?.type !== 'OnDelete';
  const next = members
    .slice(updateStrategy?.rollingUpdate?.partition ?? 0)
    .findLast((pod) => !pod || !isHealthy(pod) || !isCurrent(pod, set));
  const isPresent = (pod: Pod | undefined): pod is Pod => pod !== undefined && !isDeleting(pod);
  return {
    missing: reached.filter((name) => !byName.has(name)),
    ended: members.slice(0, reached.length).filter(isPresent).filter(isFinished),
    condemned: waitsAt < 0 ? surplus.slice(0, inOrder ? 1 : undefined).filter(isPresent) : [],
    outdated: rolls && isPresent(next) && !isCurrent(next, set) ? [next] : [],
  };
}
