import { ApiError } from '../../../api/errors';
import { EvictionRefused } from '../../../api/eviction';
import { readiness, type Node } from '../../../api/kinds/node';
import {
  byNodeName,
  DaemonSets,
  isDaemonPod,
  isFinished,
  isMirrorPod,
  Pods,
  type Pod,
  type PodDisruptionBudget,
} from '../../../api/kinds/workloads';
import { controllerOf, isDeleting } from '../../../api/object';
import type { View } from '../../../api/view';
import type { WriteClient } from '../../../api/write-client';
import { hashText } from '../../../engine/hash';
import type { Clock } from '../../../engine/clock';
import { SECOND } from '../../../engine/duration';

// k8s.io/kubectl v0.32, pkg/drain/filters.go, daemonSetFilter and shouldSkipPod.

export interface DrainOptions {
  /** In place of each pod's own grace period. */
  graceSeconds?: number;
  /** A pod whose deletion time passed more than this long ago is not waited for. */
  skipWaitSeconds?: number;
}

export interface DrainPlan {
  evict: Pod[];
  /** Already terminating. The Node is drained when this and `evict` are both empty. */
  awaited: Pod[];
  /** DaemonSet pods, mirror pods, and those given up on. */
  ignored: Pod[];
}

/** Both machine APIs hurry on an unreachable Node, whose kubelet will never confirm that a pod has stopped. */
export function machineDrainOptions(node: Node): DrainOptions {
  return readiness(node) === 'Unknown' ? { graceSeconds: 1, skipWaitSeconds: 1 } : {};
}

/** A DaemonSet would put its pod straight back. One whose DaemonSet is gone is drained like any other. */
function staysOnNode(view: View, pod: Pod): boolean {
  if (isMirrorPod(pod)) return true;
  if (!isDaemonPod(pod) || isFinished(pod)) return false;
  return view.get(DaemonSets, pod.metadata.namespace, controllerOf(pod)?.name ?? '') !== undefined;
}

export function planDrain(view: View, nodeName: string, clock: Clock, options: DrainOptions = {}): DrainPlan {
  const plan: DrainPlan = { evict: [], awaited: [], ignored: [] };
  const patienceMs = options.skipWaitSeconds ? options.skipWaitSeconds * SECOND : Infinity;
  for (const pod of view.lookup(Pods, byNodeName, nodeName)) {
    if (staysOnNode(view, pod) || clock.ageMs(pod.metadata.deletionTimestamp) > patienceMs) plan.ignored.push(pod);
    else (isDeleting(pod) ? plan.awaited : plan.evict).push(pod);
  }
  return plan;
}

export interface Refusal {
  pod: Pod;
  /** The server's message. */
  message: string;
  /** Absent when something other than one budget refused. */
  budget?: PodDisruptionBudget;
  /** Such as `The disruption budget web needs 2 healthy pods and has 2 currently`. */
  explanation?: string;
}

/** Evicts a pod, and returns a refusal as a value. A pod that is already gone counts as evicted. */
export function tryEvict(client: WriteClient, pod: Pod, graceSeconds?: number): Refusal | undefined {
  try {
    client.evict(pod, graceSeconds);
    return undefined;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const { message } = error;
    if (error instanceof EvictionRefused) return { pod, message, budget: error.budget, explanation: error.explanation };
    return error.reason === 'NotFound' ? undefined : { pod, message };
  }
}

/** kubectl's drain package sends all evictions at once, so which pod a budget lets go first is chance. A Node's name is seeded. */
export function inArrivalOrder(pods: readonly Pod[]): Pod[] {
  return pods
    .map((pod, place) => ({ pod, arrival: hashText(`${pod.spec.nodeName} ${place}`) }))
    .sort((a, b) => a.arrival - b.arrival)
    .map(({ pod }) => pod);
}
