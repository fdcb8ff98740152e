import { keyOf, type Key } from '../../../api/key';
import { GPU_RESOURCE } from '../../../api/kinds/node';
import {
  byNodeName,
  isDaemonPod,
  isMirrorPod,
  isUnschedulable,
  Pods,
  priorityOf,
  requestsOf,
  type Pod,
} from '../../../api/kinds/workloads';
import { annotationOf, nameOf, isDeleting } from '../../../api/object';
import type { Clock } from '../../../engine/clock';
import { parseGoDuration, SECOND } from '../../../engine/duration';
import { addTo } from '../../../engine/grouping';
import type { Reconcile } from '../../../runtime/reconcile';
import { upcomingNeedsRequest } from '../switches';
import { isBackedOff } from '../group/chart';
import { copyOf } from '../scan/templates';
import type { Scan, ScanGroup } from '../scan/work';
import { PODS_EXPENDABLE, PODS_HAVE_ROOM, PODS_PREEMPTING, PODS_TOO_NEW } from './rules';
import { daemonPodsNeedNoNode, deletedPodsNeedNoNode, evictedPodsCountOnce, startingNodesSpared } from './switches';
import { missingNodes } from '../scan/readiness';
import { isExpendable } from '../scan/snapshot';
import { isFinished } from '../../../api/workloads/pod';
import { conditionOf } from '../../../api/conditions';

// Autoscaler 1.35, core/static_autoscaler.go and core/podlistprocessor.

const POD_DELAY_ANNOTATION = 'cluster-autoscaler.kubernetes.io/pod-scale-up-delay';
const BATCH_MS = 2 * SECOND;
const GPU_BATCH_MS = 30 * SECOND;

export function podKeys({ memory }: Scan, pods: readonly Pod[]): Key[] {
  return pods.map((pod) => keyOf(Pods, pod, memory.nodeServer));
}

/** GetUpcomingNodes. */
function upcomingOf(group: ScanGroup, reconcile: Reconcile): number {
  const { life } = group;
  const missing = missingNodes(group);
  if (missing <= 0) return 0;
  return (!life.work.request || isBackedOff(life)) && reconcile.switchValue(upcomingNeedsRequest) ? 0 : missing;
}

export function addPlaceholders(scan: Scan, reconcile: Reconcile): void {
  const { snapshot } = scan;
  for (const group of scan.groups) {
    const upcoming = upcomingOf(group, reconcile);
    if (upcoming > 0 && group.notStarted.length > 0 && reconcile.switchValue(startingNodesSpared))
      for (const node of group.notStarted) snapshot.remove(nameOf(node));
    for (let ordinal = 0; ordinal < upcoming && group.template; ordinal++) {
      const placeholder = copyOf(group.template, `upcoming-${ordinal}`);
      snapshot.add(placeholder);
      scan.placeholders.set(nameOf(placeholder.node), group);
    }
  }
  scan.expected = snapshot.open().map(({ node }) => node);
}

/** The pods of Nodes being drained will soon need a place too. */
function podsBeingDrained({ memory, snapshot, provider }: Scan): Pod[] {
  const counts = (pod: Pod): boolean =>
    !isFinished(pod) && !(isDeleting(pod) && provider.switches.switchValue(evictedPodsCountOnce));
  return [...memory.deletions].flatMap(([name, { work }]): Pod[] => {
    snapshot.close(name);
    const pods = (work.drains && snapshot.host(name)?.pods) || [];
    return pods.filter((pod) => !isDaemonPod(pod) && !isMirrorPod(pod) && counts(pod));
  });
}

/** utils/kubernetes/listers.go, UnschedulablePods. */
function wantsNode(pod: Pod, reconcile: Reconcile): boolean {
  if (!isDeleting(pod)) return isUnschedulable(pod);
  return (
    conditionOf(pod.status?.conditions, 'PodScheduled')?.reason === 'Unschedulable' &&
    !isFinished(pod) &&
    !reconcile.switchValue(deletedPodsNeedNoNode)
  );
}

export function filterPods(scan: Scan, reconcile: Reconcile): void {
  const { priorityCutoff: cutoff } = scan.options;
  const unschedulable = scan.nodeView.lookup(Pods, byNodeName, '').filter((pod) => wantsNode(pod, reconcile));
  const expendable = unschedulable.filter((pod) => isExpendable(pod, scan));
  if (expendable.length > 0)
    reconcile.note(PODS_EXPENDABLE, { pods: expendable.length, cutoff }, { about: podKeys(scan, expendable) });
  const needed = unschedulable.filter((pod) => !isExpendable(pod, scan));
  const wanting = [...withoutNomination(scan, reconcile, needed), ...podsBeingDrained(scan)];
  const homeless = withoutRoom(scan, reconcile, wanting).filter(
    (pod) => !isDaemonPod(pod) || !reconcile.switchValue(daemonPodsNeedNoNode),
  );
  scan.pending = oldEnough(scan, reconcile, homeless);
}

/** FilterOutExpendableAndSplit: a pod that waits for its victims to stop counts as being on that Node. */
function withoutNomination(scan: Scan, reconcile: Reconcile, pods: Pod[]): Pod[] {
  const nodeOf = ({ status }: Pod): string => status?.nominatedNodeName ?? '';
  const isNominated = (pod: Pod): boolean => scan.snapshot.isOpen(nodeOf(pod));
  const nominated = pods.filter(isNominated);
  if (nominated.length === 0) return pods;
  for (const pod of nominated) scan.snapshot.place(pod, nodeOf(pod));
  reconcile.note(PODS_PREEMPTING, { pods: nominated.length }, { about: podKeys(scan, nominated) });
  return pods.filter((pod) => !isNominated(pod));
}

function withoutRoom(scan: Scan, reconcile: Reconcile, pods: Pod[]): Pod[] {
  const awaiting = new Map<ScanGroup, Pod[]>();
  const homeless: Pod[] = [];
  for (const pod of pods.sort((a, b) => priorityOf(b) - priorityOf(a))) {
    const host = scan.snapshot.schedule(pod);
    const group = host && scan.placeholders.get(nameOf(host.node));
    if (!host) homeless.push(pod);
    else if (group) addTo(awaiting, group, pod);
  }
  for (const [group, held] of awaiting) {
    const unasked = !group.life.work.request && group.life.work.backoff !== undefined;
    const facts = {
      pods: held.length,
      group: group.name,
      upcoming: upcomingOf(group, reconcile),
      because: [group.key],
      unasked,
    };
    reconcile.note(PODS_HAVE_ROOM, facts, { about: podKeys(scan, held) });
  }
  return homeless;
}

function createdMs(pod: Pod, clock: Clock): number {
  return clock.msOf(pod.metadata.creationTimestamp);
}

/** filterOutYoungPods. A pod's annotation can only lengthen the delay. */
function oldEnough(scan: Scan, reconcile: Reconcile, pods: Pod[]): Pod[] {
  const { newPodDelayMs } = scan.options;
  const delayOf = (pod: Pod): number =>
    Math.max(newPodDelayMs, parseGoDuration(annotationOf(pod, POD_DELAY_ANNOTATION) ?? '') ?? 0);
  const isOld = (pod: Pod): boolean =>
    delayOf(pod) <= 0 || scan.time.passed(createdMs(pod, reconcile.clock) + delayOf(pod));
  const young = pods.filter((pod) => !isOld(pod));
  if (young[0])
    reconcile.note(PODS_TOO_NEW, { pods: young.length, delayMs: delayOf(young[0]) }, { about: podKeys(scan, young) });
  return young.length > 0 ? pods.filter(isOld) : pods;
}

/** allPodsAreNew: how long it waits for more pods of the same batch, or undefined if that time is over. */
export function batchingWaitMs({ pending, time }: Scan, clock: Clock): number | undefined {
  const oldestMs = (pods: Pod[]): number =>
    pods.reduce((least, pod) => Math.min(least, createdMs(pod, clock)), Infinity);
  const withGpu = pending.filter((pod) => Boolean(requestsOf(pod)[GPU_RESOURCE]));
  if (withGpu.length > 0 && !time.reached(oldestMs(withGpu) + GPU_BATCH_MS)) return GPU_BATCH_MS;
  return time.reached(oldestMs(pending) + BATCH_MS) ? undefined : BATCH_MS;
}
