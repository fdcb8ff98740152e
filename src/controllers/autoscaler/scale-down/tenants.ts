import { isFinished, isResidentPod, type Pod } from '../../../api/kinds/workloads';
import { annotationOf, controllerOf, isDeleting } from '../../../api/object';
import { memoized } from '../../../engine/memo';

export const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';

/** The pods of a Node, sorted once for all the scans in which they stay as they are. */
export interface Tenants {
  /** They neither go with the Node nor have finished. */
  movable: readonly Pod[];
  /** Only of these can the time or the release change how they count. */
  unusual: readonly Pod[];
  /** The daemon and mirror pods among the others. */
  plainResidents: readonly Pod[];
}

function isUnusual(pod: Pod): boolean {
  return (
    isDeleting(pod) ||
    annotationOf(pod, SAFE_TO_EVICT) !== undefined ||
    Boolean(pod.spec.initContainers ?? pod.spec.overhead) ||
    controllerOf(pod)?.apiVersion.startsWith('apps/') === false
  );
}

export const tenantsOf: (pods: readonly Pod[]) => Tenants = memoized((pods) => ({
  movable: pods.filter((pod) => !isResidentPod(pod) && !isFinished(pod)),
  unusual: pods.filter(isUnusual),
  plainResidents: pods.filter((pod) => isResidentPod(pod) && !isUnusual(pod)),
}));
