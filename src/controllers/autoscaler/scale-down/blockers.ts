import { budgetsOf } from '../../../api/eviction';
import {
  DEFAULT_GRACE_SECONDS,
  isDaemonPod,
  isFinished,
  type Pod,
  type PodDisruptionBudget,
} from '../../../api/kinds/workloads';
import { annotationOf, controllerOf } from '../../../api/object';
import type { Clock } from '../../../engine/clock';
import { SECOND } from '../../../engine/duration';
import type { Switches } from '../../../versions/profile';
import { systemPodsBlockForAnHour } from '../switches';
import type { Scan } from '../scan/work';
import {
  awaitsPodCompletion,
  knowsSafeVolumes,
  memoryVolumeIsNotLocal,
  knowsForeignDaemonSets,
  knowsForeignStatefulSets,
} from './switches';
import { SAFE_TO_EVICT, tenantsOf } from './tenants';

// Autoscaler 1.35, simulator/drainability/rules.

const SAFE_VOLUMES = 'cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes';
const REPLICATING_KINDS = ['ReplicaSet', 'ReplicationController', 'Job', 'StatefulSet'];
const LONG_TERMINATING_EXTRA_SECONDS = 30;

/** How many disruptions of each budget the removals planned so far would use. */
export type Spent = Map<PodDisruptionBudget, number>;

export function isLongTerminating({ metadata, spec }: Pod, { time }: Scan, clock: Clock): boolean {
  if (!metadata.deletionTimestamp) return false;
  const seconds = (spec.terminationGracePeriodSeconds ?? DEFAULT_GRACE_SECONDS) + LONG_TERMINATING_EXTRA_SECONDS;
  return time.passed(clock.msOf(metadata.deletionTimestamp) + seconds * SECOND);
}

/** Autoscaler 1.36, rules/oncompletion: the pod is neither moved nor in the way, but its Node waits for it. */
export function isLeftToComplete(pod: Pod, { provider }: Scan): boolean {
  return (
    annotationOf(pod, SAFE_TO_EVICT) === 'on-completion' &&
    !isDaemonPod(pod) &&
    !isFinished(pod) &&
    provider.switches.switchValue(awaitsPodCompletion)
  );
}

/** The pods that a removal of their Node would have to find a place for. */
export function podsToMove(pods: readonly Pod[], scan: Scan, clock: Clock): readonly Pod[] {
  const { movable, unusual } = tenantsOf(pods);
  if (unusual.length === 0) return movable;
  return movable.filter((pod) => !isLongTerminating(pod, scan, clock) && !isLeftToComplete(pod, scan));
}

function hasLocalStorage(pod: Pod, switches: Switches): boolean {
  const named = annotationOf(pod, SAFE_VOLUMES);
  const safe = named && switches.switchValue(knowsSafeVolumes) ? named.split(',') : [];
  return (pod.spec.volumes ?? []).some(
    ({ name, hostPath, emptyDir }) =>
      !safe.includes(name) &&
      Boolean(
        hostPath ?? (emptyDir && !(emptyDir.medium === 'Memory' && switches.switchValue(memoryVolumeIsNotLocal))),
      ),
  );
}

/** rules/replicacount, which went by the controller's kind alone. */
export function lacksItsController(pod: Pod, { options, provider }: Scan): boolean {
  const owner = controllerOf(pod);
  if (!owner || !options.customControllersBlock || owner.apiVersion.startsWith('apps/')) return false;
  if (owner.kind === 'DaemonSet') return !provider.switches.switchValue(knowsForeignDaemonSets);
  return owner.kind === 'StatefulSet' && !provider.switches.switchValue(knowsForeignStatefulSets);
}

/** Why the pod may not be moved, as a clause. The first rule that matches decides. */
export function whyBlocking(pod: Pod, scan: Scan, clock: Clock, spent: Spent): string | undefined {
  const { options, provider, nodeView } = scan;
  const safe = annotationOf(pod, SAFE_TO_EVICT);
  if (safe === 'true') return undefined;
  const owner = controllerOf(pod);
  if (!owner) return 'had no controller to recreate it';
  if (options.customControllersBlock && !REPLICATING_KINDS.includes(owner.kind))
    return `belonged to a ${owner.kind}, which it does not know to recreate pods`;
  const budgets = budgetsOf(nodeView, pod);
  if (options.systemPodsBlock && pod.metadata.namespace === 'kube-system' && budgets.length === 0) {
    const expired =
      provider.switches.switchValue(systemPodsBlockForAnHour) &&
      scan.time.nowMs > clock.msOf(pod.metadata.creationTimestamp) + options.systemPodBlockMs;
    if (!expired) return 'was in kube-system with no disruption budget';
  }
  if (safe === 'false') return 'was annotated safe-to-evict: "false"';
  if (options.localStorageBlocks && hasLocalStorage(pod, provider.switches)) return 'had local storage';
  const exhausted = budgets.find((budget) => (budget.status?.disruptionsAllowed ?? 0) - (spent.get(budget) ?? 0) < 1);
  return exhausted && `was covered by the budget ${exhausted.metadata.name}, which had no disruption left`;
}
