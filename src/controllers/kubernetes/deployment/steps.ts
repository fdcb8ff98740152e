import { keyOf } from '../../../api/key';
import { isFinished, Pods, ReplicaSets, type Deployment, type ReplicaSet } from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { controllerReference, isDeleting, nameOf } from '../../../api/object';
import { hashValue, toHex } from '../../../engine/hash';
import { count, sum } from '../../../engine/order';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { cacheBehind, expectToSee } from '../workload/expectations';
import { templateHash } from '../workload/template';
import { HASH_LABEL, missingAnnotations, revisionOf } from './revisions';
import { allSets, availableIn, limitsOf, nextOldResize, nextSizeOfCurrent, sizeOf } from './rollout';
import type { Resize, Work } from './rollout';
import {
  AWAITS_OLD_PODS,
  ROLLOUT_WAITS,
  SET_ANNOTATED,
  SET_CREATED,
  SET_PRUNED,
  SET_SCALED,
  SHARED_OUT,
} from './rules';
import { isScalingEvent, resizesToScale, sizeAnnotations } from './scale';
import { isComplete } from './status';

function announce({ deployment }: Work, reconcile: Reconcile, set: string, from: number, to: number): void {
  const message = `Scaled ${to > from ? 'up' : 'down'} replica set ${set} from ${from} to ${to}`;
  if (from !== to) reconcile.event(deployment, 'Normal', 'ScalingReplicaSet', message);
}

function writeSize(work: Work, reconcile: Reconcile, { set, to }: Resize): void {
  const patch = { metadata: { annotations: sizeAnnotations(work.deployment) }, spec: { replicas: to } };
  reconcile.write(
    (client) => client.patch(ReplicaSets, set, patch),
    (scaled) => {
      expectToSee(reconcile, scaled);
      announce(work, reconcile, nameOf(set), sizeOf(set), to);
    },
  );
}

function resize(work: Work, reconcile: Reconcile, wanted: Resize, rule: typeof SET_SCALED = SET_SCALED): void {
  const { set, to } = wanted;
  const { deployment, current } = work;
  const facts = { deployment: nameOf(deployment), want: sizeOf(deployment), set: nameOf(set), from: sizeOf(set), to };
  reconcile.note(rule, { ...facts, old: set !== current }, { about: [keyOf(ReplicaSets, set, reconcile.server)] });
  writeSize(work, reconcile, wanted);
}

/** A ReplicaSet that is not the current one may have the name, as after it was edited. Then the hash is salted. */
function freeHash({ metadata, spec: { template } }: Deployment, { view, namespace }: Reconcile): string {
  let hash = templateHash(template);
  while (view.get(ReplicaSets, namespace, `${metadata.name}-${hash}`)) hash = toHex(hashValue([template, hash]));
  return hash;
}

/** The first old ReplicaSet that is empty and beyond the limit. */
function surplusHistory({ deployment, old }: Work): ReplicaSet | undefined {
  const kept = old.filter((set) => !isDeleting(set)).sort((a, b) => revisionOf(a) - revisionOf(b));
  const beyond = kept.slice(0, Math.max(0, kept.length - (deployment.spec.revisionHistoryLimit ?? 10)));
  return beyond.find((set) => sizeOf(set) === 0 && !set.status?.replicas);
}

export const guards = {
  cacheBehind,
  deleting: ({ deployment }: Work): boolean => isDeleting(deployment),
  annotationsMissing: (work: Work): boolean =>
    !!work.current &&
    (Object.keys(missingAnnotations(work)).length > 0 ||
      (work.current.spec.minReadySeconds ?? 0) !== (work.deployment.spec.minReadySeconds ?? 0)),
  paused: ({ deployment }: Work): boolean => deployment.spec.paused === true,
  recreates: ({ deployment }: Work): boolean => deployment.spec.strategy?.type === 'Recreate',
  oldSetsWantPods: ({ old }: Work): Verdict => given(old.some(sizeOf), { outdated: sum(old, sizeOf) }),
  oldPodsRunning: ({ old }: Work, { view }: Reconcile): boolean =>
    old.some((set) => !!set.status?.replicas || !view.ownedBy(Pods, set).every(isFinished)),
  noCurrentSet: ({ current }: Work): boolean => !current,
  currentSetOff: (work: Work): Verdict =>
    given(nextSizeOfCurrent(work) !== sizeOf(work.current), {
      has: sizeOf(work.current),
      may: nextSizeOfCurrent(work),
    }),
  oldSetMayShrink: (work: Work): boolean => nextOldResize(work) !== undefined,
  historyTooLong: (work: Work): boolean =>
    isComplete(work.deployment, work.deployment.status) && !!surplusHistory(work),
  pausedHistoryTooLong: (work: Work): boolean => !!work.deployment.spec.paused && !!surplusHistory(work),
  isScalingEvent,
  resizesLeft: ({ resizes }: Work): boolean => resizes.length > 0,
};

export const actions = {
  createSet(work: Work, reconcile: Reconcile): void {
    const { deployment } = work;
    const { selector, template, minReadySeconds } = deployment.spec;
    const labels = { [HASH_LABEL]: freeHash(deployment, reconcile) };
    const name = `${nameOf(deployment)}-${labels[HASH_LABEL]}`;
    const replicas = nextSizeOfCurrent(work);
    const metadata = {
      name,
      namespace: reconcile.namespace,
      labels: { ...template.metadata?.labels, ...labels },
      annotations: { ...missingAnnotations(work), ...sizeAnnotations(deployment) },
      ownerReferences: [controllerReference(deployment)],
    };
    const spec = mergePatch(
      { replicas, minReadySeconds, selector, template },
      { selector: { matchLabels: labels }, template: { metadata: { labels } } },
    );
    reconcile.note(SET_CREATED, { deployment: nameOf(deployment), set: name, replicas });
    reconcile.write(
      (client) => client.create(ReplicaSets, { metadata, spec }),
      (created) => {
        Object.assign(work, { current: created, created: true });
        expectToSee(reconcile, created);
        announce(work, reconcile, name, 0, replicas);
      },
    );
  },
  annotateSet(work: Work, reconcile: Reconcile): void {
    const set = required(work.current);
    const spec = { minReadySeconds: work.deployment.spec.minReadySeconds ?? null };
    reconcile.note(SET_ANNOTATED, { deployment: nameOf(work.deployment), set: nameOf(set) });
    reconcile.write(
      (client) => client.patch(ReplicaSets, set, { metadata: { annotations: missingAnnotations(work) }, spec }),
      (annotated) => expectToSee(reconcile, annotated),
    );
  },
  scaleCurrent(work: Work, reconcile: Reconcile): void {
    resize(work, reconcile, { set: required(work.current), to: nextSizeOfCurrent(work) });
  },
  shrinkOld: (work: Work, reconcile: Reconcile): void => resize(work, reconcile, required(nextOldResize(work))),
  emptyOld: (work: Work, reconcile: Reconcile): void =>
    resize(work, reconcile, { set: required(work.old.find(sizeOf)), to: 0 }),
  planScaling: (work: Work): void => void (work.resizes = resizesToScale(work)),
  scaleNext(work: Work, reconcile: Reconcile): void {
    const rule = count(allSets(work), sizeOf) > 1 ? SHARED_OUT : SET_SCALED;
    resize(work, reconcile, required(work.resizes.shift()), rule);
  },
  awaitOldPods: (_: Work, reconcile: Reconcile): void =>
    reconcile.note(AWAITS_OLD_PODS, { deployment: reconcile.name }),
  holdRollout(work: Work, reconcile: Reconcile): void {
    const { deployment } = work;
    const available = sum(allSets(work), availableIn);
    reconcile.note(ROLLOUT_WAITS, { deployment: nameOf(deployment), available, floor: limitsOf(deployment).floor });
  },
  prune(work: Work, reconcile: Reconcile): void {
    const set = required(surplusHistory(work));
    reconcile.note(SET_PRUNED, { set: nameOf(set), limit: work.deployment.spec.revisionHistoryLimit ?? 10 });
    reconcile.write(
      (client) => client.delete(ReplicaSets, set),
      (deleted) => expectToSee(reconcile, deleted),
    );
  },
};
