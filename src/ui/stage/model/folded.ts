import { isA } from '../../../api/kind';
import { isResidentPod, isSystemPod, isUnschedulable, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting, type Write } from '../../../api/object';

/** The cluster's own pods are folded away until one has nowhere to go, or has to leave its Node. */
export function isShown(pod: Pod, cordoned: boolean = false): boolean {
  return !isSystemPod(pod) || (!isResidentPod(pod) && (cordoned || isDeleting(pod) || isUnschedulable(pod)));
}

/** The coming and going of the cluster's own daemon pods, which only follows that of the Nodes. */
export function isDaemonRoutine({ object }: Write): boolean {
  return isA(Pods, object) && isSystemPod(object) && isResidentPod(object);
}
