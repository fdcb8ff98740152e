import { PAUSED_ANNOTATION } from '../../cluster-api/api/names';
import { Clusters } from '../../cluster-api/api/kinds';
import { CAPI_NAMESPACE, MAPI_NAMESPACE } from '../../machine-api/api/names';
import { SET_KINDS } from '../api/mirrors';
import {
  annotationOf,
  controllerOf,
  groupOf,
  isDeleting,
  ownerReference,
  type KubeObject,
  type OwnerReference,
} from '../../../api/object';
import { required } from '../../../engine/required';
import { ACCEPTS_CLUSTER_OWNER } from '../switches';
import type { Reconcile } from '../../../runtime/reconcile';
import { API_NAMES } from '../sync/rules';
import { conversionProblem, detachesMirrors, targetOf, type SyncWork } from '../sync/work';

// openshift/cluster-capi-operator 4716dec071, convertMAPIMachineOwnerReferencesToCAPI and its reverse.

function clusterMayOwn(reconcile: Reconcile): boolean {
  return reconcile.position(ACCEPTS_CLUSTER_OWNER);
}

function objection(owners: readonly OwnerReference[], work: SyncWork): string | undefined {
  const { kind, apiVersion } = required(owners[0]);
  const set = SET_KINDS[work.from];
  if (owners.length > 1) return 'must have at most 1 owner reference';
  if (kind === 'ControlPlaneMachineSet') {
    return 'conversion of control plane machines owned by control plane machine set is currently not supported';
  }
  const isSet = kind === set.kind && groupOf(apiVersion) === set.group;
  return isSet ? undefined : 'unsupported owner kind for owner reference conversion';
}

/** Such a set adopts even a paused Machine, so taking the owner off again would never end. */
function adoptedByRunningSet(mirror: KubeObject | undefined, reconcile: Reconcile): boolean {
  const set = reconcile.view.get(SET_KINDS.capi, CAPI_NAMESPACE, (mirror && controllerOf(mirror))?.name ?? '');
  return set !== undefined && !isDeleting(set) && annotationOf(set, PAUSED_ANNOTATION) === undefined;
}

function ownersOfOwnerless(work: SyncWork, clusterOwner: OwnerReference, reconcile: Reconcile): OwnerReference[] {
  if (work.from === 'capi') return [];
  const present = work.capi?.metadata.ownerReferences;
  if (present && (detachesMirrors(reconcile) || adoptedByRunningSet(work.capi, reconcile))) return present;
  return clusterMayOwn(reconcile) ? [clusterOwner] : [];
}

/** A set becomes the set of that name in the other API. Undefined if the reconcile has a problem instead. */
export function convertOwners(
  work: SyncWork,
  clusterOwner: OwnerReference,
  reconcile: Reconcile,
): OwnerReference[] | undefined {
  const owners = required(work[work.from]).metadata.ownerReferences ?? [];
  const [owner] = owners;
  if (!owner) return ownersOfOwnerless(work, clusterOwner, reconcile);
  const clusterOwned = work.from === 'capi' && owners.length === 1 && owner.kind === Clusters.kind;
  if (clusterOwned && clusterMayOwn(reconcile)) return [];
  const refusal = objection(owners, work);
  if (refusal) return void conversionProblem(work, reconcile, refusal, false);
  const side = targetOf(work);
  const set =
    side === 'capi'
      ? reconcile.view.get(SET_KINDS.capi, CAPI_NAMESPACE, owner.name)
      : reconcile.view.get(SET_KINDS.mapi, MAPI_NAMESPACE, owner.name);
  if (side === 'mapi' && (!set || isDeleting(set)) && detachesMirrors(reconcile)) return [];
  if (set) return [{ ...owner, ...ownerReference(set) }];
  if (side === 'mapi') return void (work.setWithoutMirror = owner.name);
  return void conversionProblem(work, reconcile, `could not find ${API_NAMES[side]} machine set ${owner.name}`, true);
}
