import { Clusters } from '../../../api/kinds/cluster-api';
import { CAPI_NAMESPACE } from '../../../api/machine-api/names';
import type { CapiObject } from '../../../api/machine-api/twins';
import type { MapiObject } from '../../../api/machine-api/types';
import { ownerReference, type OwnerReference } from '../../../api/object';
import { MAPS_DELETE_ANNOTATION } from '../../../versions/switches/migration';
import type { Pass } from '../../runtime/pass';
import type { Setting } from '../conversion/machine';
import type { Pair } from '../pair';
import { API_NAMES, type Subject } from './rules';

/** Why `Synchronized` is not True. */
export interface Problem {
  reason: string;
  message: string;
  /** Whether the pass fails, and so is retried. */
  retry: boolean;
}

export interface SyncWork<M extends MapiObject = MapiObject, C extends CapiObject = CapiObject> extends Pair<M, C> {
  /** The side that this pass copies from. It is fixed when the pass begins. */
  from: 'mapi' | 'capi';
  /** The other side as it should be. One that is yet to be created has no uid. */
  wanted?: M | C;
  problem?: Problem;
  /** The Cluster API set that owns the Machine, if the Machine API has none of that name. */
  setWithoutMirror?: string;
}

/** Under Cluster API authority, the Machine API object is the original once: to create its twin. */
export function startWork<M extends MapiObject, C extends CapiObject>(pair: Pair<M, C>): SyncWork<M, C> {
  const fromCapi = pair.capi && (!pair.mapi || pair.mapi.status?.authoritativeAPI === 'ClusterAPI');
  return { ...pair, from: fromCapi ? 'capi' : 'mapi' };
}

export function targetOf({ from }: SyncWork): 'mapi' | 'capi' {
  return from === 'mapi' ? 'capi' : 'mapi';
}

export function subjectOf(pass: Pass): Subject {
  return { kind: pass.kind.kind, name: pass.name };
}

export function originalName({ from }: SyncWork): string {
  return API_NAMES[from];
}

export function mirrorIsPaused({ mapi }: SyncWork): boolean {
  return mapi?.status?.authoritativeAPI === 'MachineAPI';
}

export function conversionProblem(work: SyncWork, pass: Pass, message: string, retry: boolean): void {
  const [from, to] = [work.from.toUpperCase(), targetOf(work).toUpperCase()];
  work.problem = { reason: `FailedToConvert${from}${pass.kind.kind}To${to}`, message, retry };
}

/** The cluster's own Cluster is the first in its namespace. Without one, the pass has a problem. */
export function findSetting(work: SyncWork, pass: Pass): (Setting & { clusterOwner: OwnerReference }) | undefined {
  const cluster = pass.view
    .table(Clusters)
    .inCreationOrder()
    .find(({ metadata }): boolean => metadata.namespace === CAPI_NAMESPACE);
  if (!cluster) {
    work.problem = { reason: 'FailedToGetCAPIInfraResources', message: 'failed to get CAPI cluster', retry: true };
    return undefined;
  }
  return {
    clusterName: cluster.metadata.name,
    clusterOwner: { ...ownerReference(cluster), controller: false, blockOwnerDeletion: true },
    mapsDelete: pass.position(MAPS_DELETE_ANNOTATION),
  };
}
