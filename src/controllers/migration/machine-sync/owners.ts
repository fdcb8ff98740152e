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
import { conversionProblem, detachesMirrors, targetOf, type Problem, type SyncWork } from '../sync/work';

// openshift/cluster-capi-operator 4716dec071, convertMAPIMachineOwnerReferencesToCAPI and its reverse.

function clusterMayOwn(reconcile: Reconcile): boolean {
  return reconcile.switchValue(ACCEPTS_CLUSTER_OWNER);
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

function ownersOf(work: SyncWork): readonly OwnerReference[] {
  return required(work[work.from]).metadata.ownerReferences ?? [];
}

/** The owner that must have a counterpart in the other API. A Cluster needs none. */
function ownerToConvert(work: SyncWork, reconcile: Reconcile): OwnerReference | undefined {
  const [owner, second] = ownersOf(work);
  const clusterOwned = work.from === 'capi' && !second && owner?.kind === Clusters.kind;
  return clusterOwned && clusterMayOwn(reconcile) ? undefined : owner;
}

function counterpartOf({ name }: OwnerReference, work: SyncWork, { view }: Reconcile): KubeObject | undefined {
  return targetOf(work) === 'capi'
    ? view.get(SET_KINDS.capi, CAPI_NAMESPACE, name)
    : view.get(SET_KINDS.mapi, MAPI_NAMESPACE, name);
}

/** The Cluster API set that owns the Machine, if the Machine API has none of that name. */
export function setWithoutMirror(work: SyncWork, reconcile: Reconcile): string | undefined {
  const owner = work.from === 'capi' ? ownerToConvert(work, reconcile) : undefined;
  if (!owner || objection(ownersOf(work), work) || counterpartOf(owner, work, reconcile)) return undefined;
  return detachesMirrors(reconcile) ? undefined : owner.name;
}

export function ownerProblem(work: SyncWork, reconcile: Reconcile): Problem | undefined {
  const owner = ownerToConvert(work, reconcile);
  if (!owner) return undefined;
  const refusal = objection(ownersOf(work), work);
  if (refusal) return conversionProblem(work, reconcile, refusal, false);
  if (work.from === 'capi' || counterpartOf(owner, work, reconcile)) return undefined;
  return conversionProblem(work, reconcile, `could not find ${API_NAMES.capi} machine set ${owner.name}`, true);
}

/** A set becomes the set of that name in the other API. */
export function convertOwners(work: SyncWork, clusterOwner: OwnerReference, reconcile: Reconcile): OwnerReference[] {
  const owner = ownerToConvert(work, reconcile);
  if (!owner) return ownersOfOwnerless(work, clusterOwner, reconcile);
  const set = counterpartOf(owner, work, reconcile);
  const detached = !set || (work.from === 'capi' && isDeleting(set) && detachesMirrors(reconcile));
  return detached ? [] : [{ ...owner, ...ownerReference(set) }];
}
