import { PAUSED_ANNOTATION } from '../../cluster-api/api/names';
import { isTrue } from '../../../api/conditions';
import { HYPERSHIFT_FINALIZER } from '../api/names';
import type { NodePool } from '../api/types';
import { keyFor, MAIN_SERVER, type Key } from '../../../api/key';
import { Secrets } from '../../../api/kinds/core';
import { HostedClusters, NodePools } from '../api/kinds';
import { mergePatch, patchBetween, sameJson } from '../../../api/merge-patch';
import { annotationOf, hasFinalizer, nameOf, ownerReference, withFinalizer } from '../../../api/object';
import type { Clock } from '../../../engine/clock';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { installedProvider } from '../scale-from-zero/provider';
import { COMPLETED } from './completeness-rules';
import {
  autoscalingEnabled,
  machineConditions,
  reachedIgnition,
  reconciliationActive,
  updatingConditions,
  validityConditions,
} from './conditions';
import { AWAITS_CLUSTER, FINALIZER_ADDED, INVALID, PAUSED, SAVED } from './rules';
import { missingConfigs, targetOf, versionInTag } from './target';
import { childKey, childKind, childLabel, isInPlace, setConditions, type Work } from './work';

// The start and the end of a reconcile: the pool's own finalizer, conditions and writes.

export const IGNITION_REACHED = 'hypershift.openshift.io/ignition-reached';

/** For each pool, the version that a completion was saved over. A reconcile on a stale cache saves it again, as no news. */
function savedFrom(): Map<Key, string> {
  return new Map();
}

/** When the pause ends, on the clock; in the past if there is none. */
function pauseEndMs({ spec: { pausedUntil = '' } }: NodePool, clock: Clock): number {
  if (pausedUntil.toLowerCase() === 'true') return Infinity;
  // Without a zone it is not RFC 3339, and upstream does not pause.
  const endMs = /(Z|[+-]\d\d:\d\d)$/.test(pausedUntil) ? clock.msOf(pausedUntil) : NaN;
  return Number.isNaN(endMs) ? -Infinity : endMs;
}

function isPaused({ pool }: Work, { clock }: Reconcile): boolean {
  return pauseEndMs(pool, clock) > clock.nowMs;
}

/** Nodes that upgrade in place never fetch the new config from the ignition server. */
function hasReachedIgnition({ pool, namespace, target }: Work, { view }: Reconcile): boolean {
  if (isInPlace(pool) && isTrue(pool.status?.conditions, 'ReachedIgnitionEndpoint')) return true;
  return annotationOf(view.get(Secrets, namespace, required(target).tokenSecret), IGNITION_REACHED) !== undefined;
}

export const poolGuards = {
  clusterMissing: ({ cluster }: Work): boolean => !cluster,
  lacksFinalizer: ({ pool }: Work): boolean => !hasFinalizer(pool, HYPERSHIFT_FINALIZER),
  specInvalid: ({ problem }: Work): Verdict => given(problem !== undefined, { problem }),
  controlPlanePending: ({ cluster, namespace }: Work, reconcile: Reconcile): boolean =>
    !cluster?.status?.kubeconfig || reconcile.nodeServerOf(namespace) === MAIN_SERVER,
  paused: (work: Work, reconcile: Reconcile): Verdict =>
    given(isPaused(work, reconcile), { pausedUntil: work.pool.spec.pausedUntil }),
  metadataChanged: ({ pool, stored }: Work): boolean => !sameJson(pool.metadata, stored.metadata),
  statusChanged: ({ pool, stored }: Work): boolean => !sameJson(pool.status, stored.status),
};

export const poolActions = {
  awaitCluster({ pool, cluster }: Work, reconcile: Reconcile): void {
    const { clusterName } = pool.spec;
    const about = [keyFor(HostedClusters, reconcile.namespace, clusterName)];
    reconcile.note(
      AWAITS_CLUSTER,
      { pool: reconcile.name, cluster: clusterName, exists: cluster !== undefined },
      { about },
    );
    if (cluster) return;
    reconcile.log(`Reconciler error for ${reconcile.name}: HostedCluster "${clusterName}" not found`, 'error');
    reconcile.notice(
      `NodePool ${reconcile.name} gets no Machines until namespace ${reconcile.namespace} has a HostedCluster ${clusterName}.`,
    );
  },
  addFinalizer(work: Work, reconcile: Reconcile): void {
    const { pool } = work;
    const metadata = { ...pool.metadata, finalizers: withFinalizer(pool, HYPERSHIFT_FINALIZER) };
    reconcile.note(FINALIZER_ADDED, { pool: reconcile.name });
    reconcile.write(
      (client) => client.update(NodePools, { ...pool, metadata }),
      (reply) => void (work.pool = work.stored = reply),
    );
  },
  signal(work: Work, reconcile: Reconcile): void {
    const { pool, child, machines } = work;
    const cluster = required(work.cluster);
    const provider = installedProvider(reconcile.view, reconcile);
    const validity = validityConditions(pool, missingConfigs(pool, reconcile.view));
    work.provider = provider?.platformType === pool.spec.platform.type ? provider : undefined;
    work.target = targetOf(pool, cluster, reconcile.view);
    work.problem = validity.find(({ status }) => status === 'False')?.message;
    if (!versionInTag(pool.spec.release.image))
      reconcile.notice(
        `The tag of release image ${pool.spec.release.image} names no version, so it counts as ${work.target.version}.`,
      );
    const owners = pool.metadata.ownerReferences?.filter(({ kind }) => kind !== cluster.kind) ?? [];
    work.pool = mergePatch(pool, { metadata: { ownerReferences: [...owners, ownerReference(cluster)] } });
    setConditions(work, reconcile, [
      autoscalingEnabled(pool),
      ...validity,
      reconciliationActive(pool, isPaused(work, reconcile)),
    ]);
    if (work.problem) return;
    setConditions(work, reconcile, [
      ...updatingConditions(pool, work.target, child),
      reachedIgnition(hasReachedIgnition(work, reconcile)),
      ...machineConditions(pool, machines.length, reconcile.view),
    ]);
  },
  holdInvalid({ problem = '' }: Work, reconcile: Reconcile): void {
    reconcile.note(INVALID, { pool: reconcile.name, problem });
    reconcile.log(`NodePool ${reconcile.name} is not valid: ${problem}`, 'error');
  },
  pauseChild(work: Work, reconcile: Reconcile): void {
    const { pool, child } = work;
    const endMs = pauseEndMs(pool, reconcile.clock);
    const untilMs = endMs === Infinity ? undefined : endMs;
    const facts = { pool: reconcile.name, child: childLabel(work), until: pool.spec.pausedUntil ?? '' };
    reconcile.note(PAUSED, facts, { about: [childKey(work)], untilMs });
    if (untilMs !== undefined) reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
    if (!child || annotationOf(child, PAUSED_ANNOTATION)) return;
    const patch = { metadata: { annotations: { [PAUSED_ANNOTATION]: 'true' } } };
    reconcile.write((client) => client.patch(childKind(pool), child, patch));
  },
  reportError({ stored }: Work, reconcile: Reconcile): void {
    reconcile.event(stored, 'Warning', 'ReconcileError', reconcile.error?.message ?? '');
  },
  saveMetadata({ pool, stored, completion, target }: Work, reconcile: Reconcile): void {
    const saved = reconcile.memory(savedFrom);
    const isNews = completion && saved.get(reconcile.key) !== stored.metadata.resourceVersion;
    if (isNews) reconcile.note(COMPLETED, completion);
    else reconcile.note(SAVED, { pool: nameOf(pool) });
    const metadata = patchBetween(stored.metadata, pool.metadata);
    reconcile.write(
      (client) => client.patch(NodePools, stored, { metadata }),
      () => {
        if (!isNews) return;
        saved.set(reconcile.key, stored.metadata.resourceVersion);
        reconcile.log(
          `Rollout of NodePool ${reconcile.name} complete: version ${required(target).version}, template ${required(target).template?.name}`,
        );
      },
    );
  },
  saveStatus({ pool, stored }: Work, reconcile: Reconcile): void {
    reconcile.note(SAVED, { pool: nameOf(pool) });
    reconcile.write((client) => client.patchStatus(NodePools, stored, patchBetween(stored.status, pool.status) ?? {}));
  },
};
