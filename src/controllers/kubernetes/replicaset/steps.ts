import { conditionOf } from '../../../api/conditions';
import { keyOf } from '../../../api/key';
import { Pods, ReplicaSets, type Pod, type ReplicaSet } from '../../../api/kinds/workloads';
import { isDeleting, nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { BURST, createPod, deletePod, paceOver, writeStatus } from '../workload/calls';
import { cacheBehind } from '../workload/expectations';
import { newestMembers, readyMembers, type Members } from '../workload/members';
import { COUNTED, POD_CREATED, POD_DELETED } from './rules';

export interface Work extends Members {
  set: ReplicaSet;
  created: number;
  surplus: Pod[];
}

function counts({ set, active }: Work): { set: string; have: number; want: number } {
  return { set: nameOf(set), have: active, want: set.spec.replicas ?? 1 };
}

/** For each ready pod that has not been so for `minReadySeconds`, how much longer that takes. */
function waitsMs({ set }: Work, { clock, view }: Reconcile): number[] {
  const minReadyMs = (set.spec.minReadySeconds ?? 0) * SECOND;
  if (minReadyMs === 0) return [];
  return readyMembers(view, set)
    .map(({ status }) => minReadyMs - clock.ageMs(conditionOf(status?.conditions, 'Ready')?.lastTransitionTime))
    .filter((waitMs) => waitMs > 0);
}

export const guards = {
  cacheBehind,
  deleting: ({ set }: Work): boolean => isDeleting(set),
  tooFew(work: Work): Verdict {
    const { have, want } = counts(work);
    return given(have + work.created < want && work.created < BURST, { have: have + work.created, want });
  },
  tooMany(work: Work): Verdict {
    const { have, want } = counts(work);
    return given(have > want, { have, want });
  },
  surplusLeft: ({ surplus }: Work): boolean => surplus.length > 0,
};

export const actions = {
  pace: ({ active }: Work, reconcile: Reconcile): void => paceOver(active, reconcile),
  createOne(work: Work, reconcile: Reconcile): void {
    work.created++;
    reconcile.note(POD_CREATED, counts(work));
    createPod(reconcile, work.set, work.set.spec.template, { wanted: counts(work).want });
  },
  pickSurplus(work: Work, reconcile: Reconcile): void {
    const { have, want } = counts(work);
    work.surplus = newestMembers(reconcile.view, work.set, Math.min(have - want, BURST));
  },
  deleteOne(work: Work, reconcile: Reconcile): void {
    const pod = required(work.surplus.shift());
    reconcile.note(POD_DELETED, counts(work), { about: [keyOf(Pods, pod, reconcile.server)] });
    deletePod(reconcile, pod);
  },
  report(work: Work, reconcile: Reconcile): void {
    const { set, active, ready } = work;
    const waits = waitsMs(work, reconcile);
    for (const waitMs of waits) reconcile.requeueAfter(waitMs);
    reconcile.note(COUNTED, { set: nameOf(set), have: active, ready });
    writeStatus(reconcile, ReplicaSets, set, {
      observedGeneration: set.metadata.generation,
      replicas: active,
      fullyLabeledReplicas: active || undefined,
      readyReplicas: ready || undefined,
      availableReplicas: ready - waits.length || undefined,
    });
  },
};
