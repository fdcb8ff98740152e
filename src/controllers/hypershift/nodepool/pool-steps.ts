import { PAUSED_ANNOTATION } from '../../cluster-api/api/names';
import { HYPERSHIFT_FINALIZER } from '../api/names';
import { controlPlaneVersion, minorIn4, versionInTag } from '../api/release';
import { keyFor, MAIN_SERVER, type Key } from '../../../api/key';
import { HostedClusters, NodePools } from '../api/kinds';
import { mergePatch, patchBetween, sameJson } from '../../../api/merge-patch';
import { annotationOf, hasFinalizer, nameOf, ownerReference, withFinalizer } from '../../../api/object';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { installedProvider } from '../scale-from-zero/provider';
import { COMPLETED } from './completeness-rules';
import { isPaused, pauseEndMs } from '../pause';
import { reportsNodeVersions } from '../switches';
import { nodeVersions } from './conditions';
import { mirrorProblem } from './mirrors';
import { AWAITS_CLUSTER, FINALIZER_ADDED, INVALID, PAUSED, RELEASE_REFUSED, SAVED } from './rules';
import { signal, type Signal } from './signals';
import { targetOf } from './target';
import {
  archProblem,
  autoscalingProblem,
  configProblem,
  imageProblem,
  managementProblem,
  platformProblem,
  profileStatusProblem,
  proxyBundleProblem,
  trustBundleProblem,
  tuningProblem,
} from './validity';
import { childKey, childKind, childLabel, type Work } from './work';
import { SECOND } from '../../../engine/duration';

// The start and the end of a reconcile: the pool's own finalizer, conditions and writes.

/** For each pool, the version that a completion was saved over. A reconcile on a stale cache saves it again, as no news. */
function savedFrom(): Map<Key, string> {
  return new Map();
}

type Check = (work: Work, reconcile: Reconcile) => string | undefined;

function finds(check: Check): (work: Work, reconcile: Reconcile) => Verdict {
  return (work, reconcile) => {
    const problem = check(work, reconcile);
    return given(problem !== undefined, { problem });
  };
}

/** Upstream also retries, every 10 s. All that could mend the problem is watched here, so it only waits. */
function stop(work: Work, reconcile: Reconcile, last: Signal, problem: string): void {
  signal(work, reconcile, last);
  reconcile.log(`NodePool ${reconcile.name} is not valid: ${problem}`, 'error');
  if (last !== 'autoscaling' && last !== 'management')
    reconcile.event(work.stored, 'Warning', 'ReconcileError', problem);
}

function holdAt(last: Signal, check: Check): (work: Work, reconcile: Reconcile) => void {
  return (work, reconcile) => {
    const problem = required(check(work, reconcile));
    reconcile.note(INVALID, { pool: reconcile.name, problem });
    stop(work, reconcile, last, problem);
  };
}

export const poolGuards = {
  clusterMissing: ({ cluster }: Work): boolean => !cluster,
  lacksFinalizer: ({ pool }: Work): boolean => !hasFinalizer(pool, HYPERSHIFT_FINALIZER),
  autoscalingInvalid: finds(autoscalingProblem),
  managementInvalid: finds(managementProblem),
  releaseInvalid: finds(imageProblem),
  archUnsupported: finds(archProblem),
  configInvalid: finds(configProblem),
  platformMissing: finds(platformProblem),
  trustBundleMissing: finds(trustBundleProblem),
  mirrorRefused: finds(mirrorProblem),
  tuningInvalid: finds(tuningProblem),
  proxyBundleMissing: finds(proxyBundleProblem),
  profilesCollide: finds(profileStatusProblem),
  controlPlanePending: ({ cluster, namespace }: Work, reconcile: Reconcile): boolean =>
    !cluster?.status?.kubeconfig || reconcile.nodeServerOf(namespace) === MAIN_SERVER,
  paused: (work: Work, reconcile: Reconcile): Verdict =>
    given(isPaused(work.pool, reconcile.clock), { pausedUntil: work.pool.spec.pausedUntil }),
  metadataChanged: ({ pool, stored }: Work): boolean => !sameJson(pool.metadata, stored.metadata),
  statusChanged: ({ pool, stored }: Work): boolean => !sameJson(pool.status, stored.status),
};

export const poolActions = {
  awaitCluster({ pool, cluster }: Work, reconcile: Reconcile): void {
    const { clusterName } = pool.spec;
    const about = [keyFor(HostedClusters, reconcile.namespace, clusterName)];
    reconcile.note(
      AWAITS_CLUSTER,
      { pool: reconcile.name, cluster: clusterName, exists: cluster !== undefined, because: about },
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
  findTarget(work: Work, reconcile: Reconcile): void {
    const { pool, machines } = work;
    const cluster = required(work.cluster);
    const provider = installedProvider(reconcile.view, reconcile);
    work.provider = provider?.platformType === pool.spec.platform.type ? provider : undefined;
    work.target = targetOf(work, reconcile);
    const owners = pool.metadata.ownerReferences?.filter(({ kind }) => kind !== cluster.kind) ?? [];
    const versions = reconcile.switchValue(reportsNodeVersions) ? nodeVersions(pool, machines) : [];
    work.pool = mergePatch(pool, { metadata: { ownerReferences: [...owners, ownerReference(cluster)] } });
    if (versions.length > 0 || pool.status?.nodesInfo)
      work.pool = mergePatch(work.pool, {
        status: { nodesInfo: versions.length > 0 ? { nodeVersions: versions } : null },
      });
  },
  signal(work: Work, reconcile: Reconcile): void {
    const { image } = work.pool.spec.release;
    if (!versionInTag(image))
      reconcile.notice(
        `The tag of release image ${image} names no version, so it counts as ${required(work.target).version}.`,
      );
    signal(work, reconcile);
  },
  refuseRelease(work: Work, reconcile: Reconcile): void {
    const { pool } = work;
    const cluster = required(work.cluster);
    const problem = required(imageProblem(work, reconcile));
    const [wanted, reached] = [versionInTag(pool.spec.release.image), controlPlaneVersion(cluster)];
    const ahead = wanted && reached && minorIn4(wanted) > minorIn4(reached) ? { wanted, reached } : undefined;
    const because = ahead && [keyFor(HostedClusters, reconcile.namespace, nameOf(cluster))];
    reconcile.note(RELEASE_REFUSED, { pool: reconcile.name, cluster: nameOf(cluster), problem, ahead, because });
    stop(work, reconcile, 'release', `failed to look up release image metadata: ${problem}`);
  },
  refuseAutoscaling: holdAt('autoscaling', autoscalingProblem),
  refuseManagement: holdAt('management', managementProblem),
  refuseArch: holdAt('arch', archProblem),
  refuseConfig: holdAt('config', configProblem),
  refusePlatform: holdAt('platformConfig', platformProblem),
  awaitTrustBundle: holdAt('platformConfig', trustBundleProblem),
  refuseMirror: holdAt('platform', mirrorProblem),
  refuseTuning: holdAt('tuning', tuningProblem),
  awaitProxyBundle: holdAt('config', proxyBundleProblem),

  refuseProfiles(work: Work, reconcile: Reconcile): void {
    holdAt('tuning', profileStatusProblem)(work, reconcile);
    // A change to the other pool does not wake this one.
    reconcile.pollAfter(10 * SECOND);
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
