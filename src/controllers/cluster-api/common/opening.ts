import { CLUSTER_NAME_LABEL, PAUSED_ANNOTATION } from '../api/names';
import type { Cluster } from '../api/types';
import { keyOf, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { Clusters } from '../api/kinds';
import {
  annotationOf,
  hasFinalizer,
  isDeleting,
  labelOf,
  ownerReference,
  withFinalizer,
  type KubeObject,
} from '../../../api/object';
import { accepts, watch, type KindFilter, type Watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { edit, setConditions, type Editing, type Reconciled } from './closing';
import { rateLimitMs } from './release';
import { CLUSTER_MISSING, FINALIZER_ADDED, PAUSED } from './rules';
import { finalizerAwaitsCluster, finalizerComesFirst } from '../switches';

/** What every Cluster API reconcile starts from. */
export interface Opened<T extends Reconciled = Reconciled> extends Editing<T> {
  cluster: Cluster | undefined;
  clusterName: string | undefined;
  finalizer: string;
  /** How long the object is left alone after this reconcile, whatever changes. */
  restMs: number;
}

/** Completes a reconcile's working data, of which `own` is the part that is particular to its controller. */
export function open<T extends Reconciled, Own extends object>(
  object: T,
  reconcile: Reconcile,
  finalizer: string,
  clusterName: string | undefined,
  own: Own,
): Opened<T> & Own {
  const cluster = reconcile.view.get(Clusters, reconcile.namespace, clusterName ?? '');
  return Object.assign(own, {
    original: object,
    object,
    cluster,
    clusterName,
    finalizer,
    restMs: rateLimitMs(reconcile),
  });
}

export function isOwnedBy({ metadata }: KubeObject, owner: KubeObject): boolean {
  return metadata.ownerReferences?.some(({ uid }) => uid === owner.metadata.uid) ?? false;
}

/** An object that nothing else owns belongs to its Cluster. */
export function ownByCluster(work: Opened): void {
  const { cluster, object } = work;
  const { ownerReferences = [] } = object.metadata;
  if (!cluster || isOwnedBy(object, cluster)) return;
  edit(work, { metadata: { ownerReferences: [...ownerReferences, ownerReference(cluster)] } });
}

export const NOT_PAUSED = { type: 'Paused', status: 'False', reason: 'NotPaused' } as const;

function isPaused({ object, cluster }: Opened): boolean {
  return cluster?.spec?.paused === true || annotationOf(object, PAUSED_ANNOTATION) !== undefined;
}

export const openingGuards = {
  lacksFinalizer(work: Opened, reconcile: Reconcile): boolean {
    if (isDeleting(work.object) || hasFinalizer(work.object, work.finalizer)) return false;
    return (work.cluster !== undefined && !isPaused(work)) || reconcile.switchValue(finalizerComesFirst);
  },
  clusterMissing: ({ cluster }: Opened): boolean => cluster === undefined,
  clusterComesFirst: ({ cluster }: Opened, reconcile: Reconcile): boolean =>
    cluster === undefined && reconcile.switchValue(finalizerAwaitsCluster),
  paused: isPaused,
  deleting: ({ object }: Opened): boolean => isDeleting(object),
};

export const openingActions = {
  addFinalizer({ object, finalizer }: Opened, reconcile: Reconcile): void {
    reconcile.note(FINALIZER_ADDED, { name: reconcile.name });
    const metadata = { finalizers: withFinalizer(object, finalizer) };
    reconcile.write((client) => client.patch(reconcile.kind, object, { metadata }));
  },
  /** Upstream retries with backoff. The Cluster's arrival wakes it too, so a run need not wait for that. */
  reportClusterMissing({ clusterName: cluster = '' }: Pick<Opened, 'clusterName'>, reconcile: Reconcile): void {
    reconcile.note(CLUSTER_MISSING, { name: reconcile.name, cluster });
    reconcile.log(`Reconciler error for ${reconcile.name}: failed to get Cluster/${cluster}: not found`, 'error');
    reconcile.notice(
      `There was no Cluster ${cluster} in ${reconcile.namespace}, so nothing that names it was reconciled.`,
    );
  },
  reportPaused(work: Opened, reconcile: Reconcile): void {
    reconcile.note(PAUSED, { name: reconcile.name, byCluster: work.cluster?.spec?.paused === true });
    setConditions(work, reconcile, [{ type: 'Paused', status: 'True', reason: 'Paused' }]);
  },
};

/** util/finalizers, EnsureFinalizer. */
export const ensureFinalizer = {
  description: 'Adds its finalizer, and ends the reconcile',
  entry: 'addFinalizer',
  on: { ok: 'idle', failed: 'idle' },
} as const;

/** util.GetClusterByName. */
export const unlessClusterExists = {
  guard: 'clusterMissing',
  actions: 'reportClusterMissing',
  target: 'idle',
  reenter: true,
} as const;

export const unlessClusterComesFirst = { ...unlessClusterExists, guard: 'clusterComesFirst' } as const;

/** util/paused, EnsurePausedCondition. */
export const ensurePausedCondition = {
  description: 'Does nothing but say that it is paused',
  entry: 'reportPaused',
  always: 'patchObject',
} as const;

function sameForMembers(cluster: Cluster, previous: Cluster): boolean {
  return (
    cluster.spec?.paused === previous.spec?.paused &&
    cluster.status?.initialization === previous.status?.initialization &&
    isDeleting(cluster) === isDeleting(previous)
  );
}

/** Wakes a Cluster's objects when it appears, is paused or unpaused, gets its infrastructure, or starts to go. */
export function watchPausing(kinds: KindFilter): Watch {
  return watch(Clusters, ({ object: cluster, previous, server }, around): Key[] => {
    if (previous && sameForMembers(cluster, previous)) return [];
    const { name, namespace } = cluster.metadata;
    const keysOf = (kind: Kind): Key[] =>
      around
        .viewOf(server)
        .list(kind, namespace)
        .filter((object: KubeObject) => labelOf(object, CLUSTER_NAME_LABEL) === name)
        .map((object) => keyOf(kind, object, server));
    return around.catalog
      .all()
      .filter((kind) => accepts(kinds, kind))
      .flatMap(keysOf);
  });
}
