import { Clusters } from '../../cluster-api/api/kinds';
import { CAPI_NAMESPACE } from '../../machine-api/api/names';
import type { CapiObject } from '../api/mirrors';
import type { MapiObject } from '../../machine-api/api/types';
import { ownerReference, type KubeObject, type OwnerReference } from '../../../api/object';
import { required } from '../../../engine/required';
import { DETACHES_MIRRORS, MAPS_DELETE_ANNOTATION } from '../switches';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Setting } from '../conversion/machine';
import type { Pair } from '../pair';
import { API_NAMES, type Subject } from './rules';

/** Why `Synchronized` is not True. */
export interface Problem {
  reason: string;
  message: string;
  /** Whether the reconcile fails, and so is retried. */
  retry: boolean;
}

export interface SyncWork<M extends MapiObject = MapiObject, C extends CapiObject = CapiObject> extends Pair<M, C> {
  /** The side that this reconcile copies from. It is fixed when the reconcile begins. */
  from: 'mapi' | 'capi';
  /** The other side as it should be. One that is yet to be created has no uid. */
  wanted?: M | C;
  /** The reason that `Synchronized` gets if the write in flight fails. */
  failureReason?: string;
}

/** Under Cluster API authority, the Machine API object is the original once: to create its Cluster API counterpart. */
export function startWork<M extends MapiObject, C extends CapiObject>(pair: Pair<M, C>): SyncWork<M, C> {
  const fromCapi = pair.capi && (!pair.mapi || pair.mapi.status?.authoritativeAPI === 'ClusterAPI');
  return { ...pair, from: fromCapi ? 'capi' : 'mapi' };
}

export function targetOf({ from }: SyncWork): 'mapi' | 'capi' {
  return from === 'mapi' ? 'capi' : 'mapi';
}

export function subjectOf(reconcile: Reconcile): Subject {
  return { kind: reconcile.kind.kind, name: reconcile.name };
}

export function originalName({ from }: SyncWork): string {
  return API_NAMES[from];
}

export function mirrorIsPaused({ mapi }: SyncWork): boolean {
  return mapi?.status?.authoritativeAPI === 'MachineAPI';
}

/** A hypothetical fix, in which both sync controllers have a part. */
export function detachesMirrors(reconcile: Reconcile): boolean {
  return reconcile.switchValue(DETACHES_MIRRORS);
}

export function conversionProblem(work: SyncWork, reconcile: Reconcile, message: string, retry: boolean): Problem {
  const [from, to] = [work.from.toUpperCase(), targetOf(work).toUpperCase()];
  return { reason: `FailedToConvert${from}${reconcile.kind.kind}To${to}`, message, retry };
}

/** The cluster's own Cluster is the first in its namespace. */
function ownCluster({ view }: Reconcile): KubeObject | undefined {
  return view
    .table(Clusters)
    .inCreationOrder()
    .find(({ metadata }) => metadata.namespace === CAPI_NAMESPACE);
}

export function clusterProblem(reconcile: Reconcile): Problem | undefined {
  if (ownCluster(reconcile)) return undefined;
  return { reason: 'FailedToGetCAPIInfraResources', message: 'failed to get CAPI cluster', retry: true };
}

export function settingOf(reconcile: Reconcile): Setting & { clusterOwner: OwnerReference } {
  const cluster = required(ownCluster(reconcile));
  return {
    clusterName: cluster.metadata.name,
    clusterOwner: { ...ownerReference(cluster), controller: false, blockOwnerDeletion: true },
    mapsDelete: reconcile.switchValue(MAPS_DELETE_ANNOTATION),
  };
}
