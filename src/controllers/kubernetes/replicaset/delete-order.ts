import { conditionOf } from '../../../api/conditions';
import { isPodReady, ReplicaSets, type ContainerStatus, type Pod, type ReplicaSet } from '../../../api/kinds/workloads';
import { annotationOf, controllerOf, nameOf } from '../../../api/object';
import { byOwnerUid } from '../../../api/table';
import type { View } from '../../../api/view';
import type { Clock } from '../../../engine/clock';
import { compareText } from '../../../engine/order';
import type { Ranked } from '../../../engine/rule';
import { activeMembers } from '../workload/members';

// Kubernetes 1.36, pkg/controller/controller_utils.go, ActivePodsWithRanks.Less.

const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';
const PHASES: Partial<Record<string, number>> = { Unknown: 1, Running: 2 };
const NS_PER_MS = 1e6;
/** How many of the pods that stay a recorded ranking lists. */
const KEPT_ROWS = 20;

export interface Candidate {
  pod: Pod;
  ready: boolean;
  cost: number;
  /** The active pods on its Node, of all the ReplicaSets of its Deployment. */
  siblings: number;
  readyForMs: number;
  restarts: number;
  ageMs: number;
}

/** Ages are compared in powers of two of nanoseconds. Two that differ within one power are left to the uid. */
function compareAges(a: Candidate, b: Candidate, field: 'readyForMs' | 'ageMs'): number {
  const power = (ms: number): number => (ms > 0 ? Math.floor(Math.log2(ms * NS_PER_MS)) : -1);
  if (a[field] === b[field]) return 0;
  return power(a[field]) - power(b[field]) || compareText(a.pod.metadata.uid, b.pod.metadata.uid);
}

function phaseRank({ pod }: Candidate): number {
  return PHASES[pod.status?.phase ?? ''] ?? 0;
}

/** In order. `compare` is negative if its first pod goes first, and `say` gives what it looked at. */
const CRITERIA: { compare(a: Candidate, b: Candidate): number; say(one: Candidate): string }[] = [
  {
    compare: (a, b) => Number(!!a.pod.spec.nodeName) - Number(!!b.pod.spec.nodeName),
    say: ({ pod }) => (pod.spec.nodeName ? 'has a Node' : 'has no Node'),
  },
  { compare: (a, b) => phaseRank(a) - phaseRank(b), say: ({ pod }) => `is ${pod.status?.phase ?? 'Pending'}` },
  { compare: (a, b) => Number(a.ready) - Number(b.ready), say: ({ ready }) => (ready ? 'is ready' : 'is not ready') },
  { compare: (a, b) => a.cost - b.cost, say: ({ cost }) => `has a deletion cost of ${cost}` },
  { compare: (a, b) => b.siblings - a.siblings, say: ({ siblings }) => `is one of ${siblings} on its Node` },
  {
    compare: (a, b) => compareAges(a, b, 'readyForMs'),
    say: ({ readyForMs }) => `has been ready for ${Math.floor(readyForMs / 1000)} s; near ties go by uid`,
  },
  { compare: (a, b) => b.restarts - a.restarts, say: ({ restarts }) => `has restarted ${restarts} times` },
  {
    compare: (a, b) => compareAges(a, b, 'ageMs'),
    say: ({ ageMs }) => `is ${Math.floor(ageMs / 1000)} s old; near ties go by uid`,
  },
];

/** Negative if `a` goes before `b`, and 0 where upstream leaves it to chance. */
export function compareForDeletion(a: Candidate, b: Candidate): number {
  for (const { compare } of CRITERIA) {
    const order = compare(a, b);
    if (order !== 0) return order;
  }
  return 0;
}

function mostRestarts(statuses: readonly ContainerStatus[] = []): number {
  return Math.max(0, ...statuses.map(({ restartCount = 0 }) => restartCount));
}

/** A ReplicaSet that nothing controls has no related pods, not even its own. */
export function candidatesOf(view: View, set: ReplicaSet, clock: Pick<Clock, 'ageMs'>): Candidate[] {
  const owner = controllerOf(set);
  const onNode = new Map<string | undefined, number>();
  for (const related of owner ? view.lookup(ReplicaSets, byOwnerUid, owner.uid) : [])
    for (const { spec } of activeMembers(view, related))
      onNode.set(spec.nodeName, (onNode.get(spec.nodeName) ?? 0) + 1);
  return activeMembers(view, set).map((pod): Candidate => {
    const ready = isPodReady(pod);
    return {
      pod,
      ready,
      cost: Number(annotationOf(pod, DELETION_COST)) || 0,
      siblings: onNode.get(pod.spec.nodeName) ?? 0,
      readyForMs: (ready && clock.ageMs(conditionOf(pod.status?.conditions, 'Ready')?.lastTransitionTime)) || 0,
      restarts: mostRestarts(pod.status?.containerStatuses),
      ageMs: clock.ageMs(pod.metadata.creationTimestamp),
    };
  });
}

/** The `amount` pods to delete, and for each pod what set it apart from the nearest on the other side. */
export function rankForDeletion(candidates: Candidate[], amount: number): { surplus: Pod[]; ranking: Ranked[] } {
  // A uid is drawn from the seed, so it stands for the chance order of upstream's cache.
  candidates.sort((a, b) => compareForDeletion(a, b) || compareText(a.pod.metadata.uid, b.pod.metadata.uid));
  const ranking = candidates.slice(0, amount + KEPT_ROWS).map((one, place): Ranked => {
    const rival = candidates[place < amount ? amount : amount - 1];
    const decisive = rival && CRITERIA.find(({ compare }) => compare(one, rival) !== 0);
    const reason = decisive?.say(one) ?? (rival ? 'ties, so chance decides' : 'all go');
    return { name: nameOf(one.pod), score: candidates.length - place, reason, chosen: place < amount };
  });
  return { surplus: candidates.slice(0, amount).map(({ pod }) => pod), ranking };
}
