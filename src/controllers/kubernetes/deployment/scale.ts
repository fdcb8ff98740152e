import type { Deployment, ReplicaSet } from '../../../api/kinds/workloads';
import { annotationOf, byCreation, type StringMap } from '../../../api/object';
import { sum } from '../../../engine/order';
import { required } from '../../../engine/required';
import { allSets, limitsOf, sizeOf, type Resize, type Rollout } from './rollout';

// Kubernetes 1.36, pkg/controller/deployment: scale and isScalingEvent in sync.go, and GetReplicaSetProportion.

const DESIRED_REPLICAS = 'deployment.kubernetes.io/desired-replicas';
const MAX_REPLICAS = 'deployment.kubernetes.io/max-replicas';

/** Each scaling leaves these on the ReplicaSet, and so a later change of the Deployment's size is recognised. */
export function sizeAnnotations(deployment: Deployment): StringMap {
  return { [DESIRED_REPLICAS]: String(sizeOf(deployment)), [MAX_REPLICAS]: String(limitsOf(deployment).ceiling) };
}

function isSizedFor(set: ReplicaSet, deployment: Deployment): boolean {
  return Number(annotationOf(set, DESIRED_REPLICAS) ?? sizeOf(deployment)) === sizeOf(deployment);
}

export function isScalingEvent(rollout: Rollout): boolean {
  return allSets(rollout).some((set) => sizeOf(set) > 0 && !isSizedFor(set, rollout.deployment));
}

/** Each set keeps its share of the most pods that the Deployment may have. The largest takes what is left over. */
function inProportion(deployment: Deployment, active: readonly ReplicaSet[]): Resize[] {
  const allowed = sizeOf(deployment) > 0 ? limitsOf(deployment).ceiling : 0;
  let left = allowed - sum(active, sizeOf);
  const grows = left > 0;
  const largestFirst = active.toSorted((a, b) => sizeOf(b) - sizeOf(a) || byCreation(a, b) * (grows ? -1 : 1));
  const resizes = largestFirst.map((set): Resize => {
    const before = Number(annotationOf(set, MAX_REPLICAS)) || deployment.status?.replicas;
    const fraction = before ? Math.round((sizeOf(set) * allowed) / before) - sizeOf(set) : 0;
    const share = left === 0 ? 0 : grows ? Math.min(fraction, left) : Math.max(fraction, left);
    left -= share;
    return { set, to: sizeOf(set) + share };
  });
  const largest = required(resizes[0]);
  largest.to = Math.max(0, largest.to + left);
  return resizes;
}

function wantedSizes(rollout: Rollout): Resize[] {
  const { deployment, current, old } = rollout;
  const to = sizeOf(deployment);
  const active = allSets(rollout).filter(sizeOf);
  const [only = allSets(rollout).at(-1), another] = active;
  if (!another) return only ? [{ set: only, to }] : [];
  const saturated =
    current && sizeOf(current) === to && isSizedFor(current, deployment) && current.status?.availableReplicas === to;
  if (saturated) return old.filter(sizeOf).map((set): Resize => ({ set, to: 0 }));
  return deployment.spec.strategy?.type === 'Recreate' ? [] : inProportion(deployment, active);
}

/** What a change of size, or a pause, calls for. It moves no pod to a newer template. */
export function resizesToScale(rollout: Rollout): Resize[] {
  return wantedSizes(rollout).filter(
    ({ set, to }) => to !== sizeOf(set) || (to > 0 && !isSizedFor(set, rollout.deployment)),
  );
}
