import { conditionOf } from '../../../api/conditions';
import { isActive, isPodReady, Pods, type Pod } from '../../../api/kinds/workloads';
import { controllerOf, type KubeObject } from '../../../api/object';
import type { Index } from '../../../api/table';
import type { View } from '../../../api/view';
import type { Clock } from '../../../engine/clock';
import { SECOND } from '../../../engine/duration';

// Indexes keep these counts, so that a reconcile costs the same for five pods as for five thousand.

const byActiveOwner: Index<Pod> = (pod): string[] => (isActive(pod) ? [controllerOf(pod)?.uid ?? ''] : []);
const byReadyOwner: Index<Pod> = (pod): readonly string[] => (isPodReady(pod) ? byActiveOwner(pod) : []);

/** A workload's pods that are neither finished nor terminating. */
export interface Members {
  active: number;
  ready: number;
}

export function countMembers(view: View, { metadata: { uid } }: KubeObject): Members {
  const table = view.table(Pods);
  return { active: table.countOf(byActiveOwner, uid), ready: table.countOf(byReadyOwner, uid) };
}

export function activeMembers(view: View, owner: KubeObject): Pod[] {
  return view.lookup(Pods, byActiveOwner, owner.metadata.uid);
}

/** For a ready pod: how much longer it must stay so to be available. */
export function untilAvailableMs({ status }: Pod, minReadySeconds: number | undefined, clock: Clock): number {
  if (!minReadySeconds) return 0;
  return minReadySeconds * SECOND - clock.ageMs(conditionOf(status?.conditions, 'Ready')?.lastTransitionTime);
}

export function readyMembers(view: View, owner: KubeObject): Pod[] {
  return view.lookup(Pods, byReadyOwner, owner.metadata.uid);
}

/** Pods with no Node, then those that are not ready, and then the newest: controller_utils.go, ActivePods.Less. */
export function leastAdvancedMembers(view: View, owner: KubeObject, amount: number): Pod[] {
  const members = new Set(activeMembers(view, owner));
  const progress = (pod: Pod): number =>
    Number(!!pod.spec.nodeName) + Number(pod.status?.phase === 'Running') + Number(isPodReady(pod));
  return view
    .table(Pods)
    .inCreationOrder()
    .filter((pod) => members.has(pod))
    .reverse()
    .sort((a, b) => progress(a) - progress(b))
    .slice(0, amount);
}
