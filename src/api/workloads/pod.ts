import { conditionOf, isTrue } from '../conditions';
import type { Taint } from '../kinds/node';
import { controllerOf, isDeleting } from '../object';
import type { Index } from '../table';
import type { Pod, Toleration } from './types';

export const UNREACHABLE_TAINT = 'node.kubernetes.io/unreachable';
export const UNSCHEDULABLE_TAINT = 'node.kubernetes.io/unschedulable';
export const MIRROR_ANNOTATION = 'kubernetes.io/config.mirror';
export const DEFAULT_GRACE_SECONDS = 30;

/** Pods that have no Node yet are found under the empty name. */
export const byNodeName: Index<Pod> = ({ spec }): string[] => [spec?.nodeName ?? ''];

/** Its containers have ended for good, so it takes no room on its Node. */
export function isFinished({ status }: Pod): boolean {
  return status?.phase === 'Succeeded' || status?.phase === 'Failed';
}

/** It counts towards its workload's replicas. */
export function isActive(pod: Pod): boolean {
  return !isFinished(pod) && !isDeleting(pod);
}

export function isPodReady({ status }: Pod): boolean {
  return isTrue(status?.conditions, 'Ready');
}

/** Of a restored pod: a reason such as CrashLoopBackOff or ErrImagePull, which time does not mend. */
export function containerFailure({ status }: Pod): string | undefined {
  return [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])]
    .map(({ state }) => state?.waiting?.reason ?? '')
    .find((reason) => /BackOff|Err|Invalid/.test(reason));
}

/** The scheduler has tried it, and found no Node. This is what the autoscaler looks for. */
export function isUnschedulable(pod: Pod): boolean {
  const scheduled = conditionOf(pod.status?.conditions, 'PodScheduled');
  return !pod.spec.nodeName && isActive(pod) && scheduled?.status === 'False' && scheduled.reason === 'Unschedulable';
}

export function isDaemonPod(pod: Pod): boolean {
  return controllerOf(pod)?.kind === 'DaemonSet';
}

/** One of the cluster's own, which is there whatever its users run. */
export function isSystemPod({ metadata: { namespace = '' }, spec }: Pick<Pod, 'metadata' | 'spec'>): boolean {
  return /^(kube-system$|openshift-)/.test(namespace) && !!spec?.priorityClassName?.startsWith('system-');
}

export function isMirrorPod({ metadata }: Pod): boolean {
  return metadata.annotations?.[MIRROR_ANNOTATION] !== undefined;
}

/** It comes and goes with its Node, and no drain moves it. */
export function isResidentPod(pod: Pod): boolean {
  return isDaemonPod(pod) || isMirrorPod(pod);
}

export function claimNamesOf({ spec }: Pick<Pod, 'spec'>): string[] {
  return spec.volumes?.flatMap(({ persistentVolumeClaim }) => persistentVolumeClaim?.claimName ?? []) ?? [];
}

export function priorityOf({ spec }: Pod): number {
  return spec.priority ?? 0;
}

/** k8s.io/api v0.34, core/v1/toleration.go, ToleratesTaint. */
export function tolerates({ key, operator, value = '', effect }: Toleration, taint: Taint): boolean {
  if ((effect && effect !== taint.effect) || (key && key !== taint.key)) return false;
  return operator === 'Exists' || value === (taint.value ?? '');
}
