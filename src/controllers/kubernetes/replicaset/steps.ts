import { withConditions, type Condition } from '../../../api/conditions';
import { keyOf } from '../../../api/key';
import { Pods, ReplicaSets, type Pod, type ReplicaSet } from '../../../api/kinds/workloads';
import { sameJson } from '../../../api/merge-patch';
import { isDeleting, nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Ranked } from '../../../engine/rule';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { BURST, createPod, deletePod, isPaced, paceOver, writeStatus } from '../workload/calls';
import { claimGuards, type Claims } from '../workload/claims';
import { cacheBehind } from '../workload/expectations';
import { readyMembers, untilAvailableMs, type Members } from '../workload/members';
import { candidatesOf, rankForDeletion } from './delete-order';
import { COUNTED, POD_CREATED, POD_DELETED } from './rules';

export interface Work extends Members {
  set: ReplicaSet;
  claims: Claims;
  created: number;
  surplus: Pod[];
  ranking: Ranked[];
}

function counts({ set, active }: Work): { set: string; have: number; want: number } {
  return { set: nameOf(set), have: active, want: set.spec.replicas ?? 1 };
}

/** For each ready pod that has not been so for `minReadySeconds`, how much longer that takes. */
function waitsMs({ set }: Work, { clock, view }: Reconcile): number[] {
  const { minReadySeconds } = set.spec;
  const ready = minReadySeconds ? readyMembers(view, set) : [];
  return ready.map((pod) => untilAvailableMs(pod, minReadySeconds, clock)).filter((waitMs) => waitMs > 0);
}

/** The first failure to create a pod stands until a reconcile has none. */
function conditionsOf({ set }: Work, { error, now }: Reconcile): Condition[] | undefined {
  if (!error) return undefined;
  const failure = { type: 'ReplicaFailure', status: 'True', reason: 'FailedCreate', message: error.message } as const;
  return set.status?.conditions ?? withConditions([], [failure], now);
}

function statusOf({ set, active, ready }: Work, unavailable: number, conditions?: Condition[]): ReplicaSet['status'] {
  return {
    observedGeneration: set.metadata.generation,
    replicas: active,
    fullyLabeledReplicas: active || undefined,
    readyReplicas: ready || undefined,
    availableReplicas: ready - unavailable || undefined,
    conditions,
  };
}

/** A reconcile would neither write nor wait. */
export function isAtRest(work: Work): boolean {
  const { have, want } = counts(work);
  if (have !== want || isPaced(have) || work.set.spec.minReadySeconds || claimGuards.claimsOpen(work)) return false;
  return sameJson(work.set.status, statusOf(work, 0));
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
    const candidates = candidatesOf(reconcile.view, work.set, reconcile.clock);
    Object.assign(work, rankForDeletion(candidates, Math.min(have - want, BURST)));
  },
  deleteOne(work: Work, reconcile: Reconcile): void {
    const pod = required(work.surplus.shift());
    reconcile.note(
      POD_DELETED,
      { ...counts(work), ranking: work.ranking },
      { about: [keyOf(Pods, pod, reconcile.server)] },
    );
    deletePod(reconcile, pod);
  },
  report(work: Work, reconcile: Reconcile): void {
    const { set, active, ready } = work;
    const waits = waitsMs(work, reconcile);
    for (const waitMs of waits) reconcile.requeueAfter(waitMs);
    reconcile.note(COUNTED, { set: nameOf(set), have: active, ready });
    writeStatus(reconcile, ReplicaSets, set, statusOf(work, waits.length, conditionsOf(work, reconcile)));
  },
};
