import { keyOf } from '../../../api/key';
import { Deployments, isFinished, Pods, ReplicaSets, type ReplicaSet } from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { controllerReference, isDeleting, nameOf } from '../../../api/object';
import { sum } from '../../../engine/order';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { writeStatus } from '../workload/calls';
import { cacheBehind, expectToSee } from '../workload/expectations';
import { templateHash } from '../workload/template';
import { HASH_LABEL, missingAnnotations } from './revisions';
import { allSets, availableIn, limitsOf, nextOldResize, nextSizeOfCurrent, pausedResize, sizeOf } from './rollout';
import type { Resize, Rollout } from './rollout';
import { COUNTED, ROLLOUT_WAITS, SET_ANNOTATED, SET_CREATED, SET_PRUNED, SET_SCALED } from './rules';
import { deploymentStatus } from './status';

function announce({ deployment }: Rollout, reconcile: Reconcile, set: string, from: number, to: number): void {
  const message = `Scaled ${to > from ? 'up' : 'down'} replica set ${set} from ${from} to ${to}`;
  if (from !== to) reconcile.event(deployment, 'Normal', 'ScalingReplicaSet', message);
}

function resize(work: Rollout, reconcile: Reconcile, wanted: Resize | undefined): void {
  if (!wanted) return;
  const { set, to } = wanted;
  const { deployment, current } = work;
  const facts = { deployment: nameOf(deployment), want: sizeOf(deployment), set: nameOf(set), from: sizeOf(set), to };
  reconcile.note(
    SET_SCALED,
    { ...facts, old: set !== current },
    { about: [keyOf(ReplicaSets, set, reconcile.server)] },
  );
  reconcile.write(
    (client) => client.scale(ReplicaSets, set, to),
    (scaled) => {
      expectToSee(reconcile, scaled);
      announce(work, reconcile, facts.set, facts.from, to);
    },
  );
}

function emptySets({ old }: Rollout): ReplicaSet[] {
  return old.filter((set) => sizeOf(set) === 0 && !set.status?.replicas && !isDeleting(set));
}

export const guards = {
  cacheBehind,
  deleting: ({ deployment }: Rollout): boolean => isDeleting(deployment),
  annotationsMissing: (work: Rollout): boolean => !!work.current && Object.keys(missingAnnotations(work)).length > 0,
  paused: ({ deployment }: Rollout): boolean => deployment.spec.paused === true,
  recreates: ({ deployment }: Rollout): boolean => deployment.spec.strategy?.type === 'Recreate',
  oldSetsWantPods: ({ old }: Rollout): Verdict => given(old.some(sizeOf), { outdated: sum(old, sizeOf) }),
  oldPodsRemain: ({ old }: Rollout, { view }: Reconcile): boolean =>
    old.some((set) => !view.ownedBy(Pods, set).every(isFinished)),
  noCurrentSet: ({ current }: Rollout): boolean => !current,
  currentSetOff: (work: Rollout): Verdict =>
    given(nextSizeOfCurrent(work) !== sizeOf(work.current), {
      has: sizeOf(work.current),
      may: nextSizeOfCurrent(work),
    }),
  oldSetMayShrink: (work: Rollout): boolean => nextOldResize(work) !== undefined,
  historyTooLong: (work: Rollout): boolean =>
    emptySets(work).length > (work.deployment.spec.revisionHistoryLimit ?? 10),
};

export const actions = {
  createSet(work: Rollout, reconcile: Reconcile): void {
    const { deployment } = work;
    const { selector, template, minReadySeconds } = deployment.spec;
    const labels = { [HASH_LABEL]: templateHash(template) };
    const name = `${nameOf(deployment)}-${labels[HASH_LABEL]}`;
    const replicas = nextSizeOfCurrent(work);
    const metadata = {
      name,
      namespace: reconcile.namespace,
      labels: { ...template.metadata?.labels, ...labels },
      annotations: missingAnnotations(work),
      ownerReferences: [controllerReference(deployment)],
    };
    const spec = mergePatch(
      { replicas, minReadySeconds, selector, template },
      { selector: { matchLabels: labels }, template: { metadata: { labels } } },
    );
    reconcile.note(SET_CREATED, { deployment: nameOf(deployment), set: name, replicas });
    // A ReplicaSet that an earlier Deployment of this name left behind is taken over.
    const left = reconcile.view.get(ReplicaSets, reconcile.namespace, name);
    reconcile.write(
      (client) =>
        left ? client.patch(ReplicaSets, left, { metadata, spec }) : client.create(ReplicaSets, { metadata, spec }),
      (created) => {
        expectToSee(reconcile, created);
        announce(work, reconcile, name, 0, replicas);
      },
    );
  },
  annotateSet(work: Rollout, reconcile: Reconcile): void {
    const set = required(work.current);
    reconcile.note(SET_ANNOTATED, { deployment: nameOf(work.deployment), set: nameOf(set) });
    reconcile.write(
      (client) => client.patch(ReplicaSets, set, { metadata: { annotations: missingAnnotations(work) } }),
      (annotated) => expectToSee(reconcile, annotated),
    );
  },
  scaleCurrent(work: Rollout, reconcile: Reconcile): void {
    resize(work, reconcile, { set: required(work.current), to: nextSizeOfCurrent(work) });
  },
  shrinkOld: (work: Rollout, reconcile: Reconcile): void => resize(work, reconcile, nextOldResize(work)),
  emptyOld: (work: Rollout, reconcile: Reconcile): void =>
    resize(work, reconcile, { set: required(work.old.find(sizeOf)), to: 0 }),
  scalePaused: (work: Rollout, reconcile: Reconcile): void => resize(work, reconcile, pausedResize(work)),
  holdRollout(work: Rollout, reconcile: Reconcile): void {
    const { deployment } = work;
    const available = sum(allSets(work), availableIn);
    reconcile.note(ROLLOUT_WAITS, { deployment: nameOf(deployment), available, floor: limitsOf(deployment).floor });
  },
  prune(work: Rollout, reconcile: Reconcile): void {
    const set = required(emptySets(work)[0]);
    reconcile.note(SET_PRUNED, { set: nameOf(set), limit: work.deployment.spec.revisionHistoryLimit ?? 10 });
    reconcile.write(
      (client) => client.delete(ReplicaSets, set),
      (deleted) => expectToSee(reconcile, deleted),
    );
  },
  report(work: Rollout, reconcile: Reconcile): void {
    const { deployment } = work;
    const status = deploymentStatus(work, reconcile.now);
    const available = status.availableReplicas ?? 0;
    reconcile.note(COUNTED, { deployment: nameOf(deployment), want: sizeOf(deployment), available });
    writeStatus(reconcile, Deployments, deployment, status);
  },
};
