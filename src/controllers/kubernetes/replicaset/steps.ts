import { conditionOf } from '../../../api/conditions';
import { keyOf } from '../../../api/key';
import { isPodReady, Pods, ReplicaSets, type Pod, type ReplicaSet } from '../../../api/kinds/workloads';
import { isDeleting, nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { count } from '../../../engine/order';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
import { BURST, createPod, deletePod, pace, writeStatus } from '../workload/calls';
import { cacheBehind } from '../workload/expectations';
import { newest } from '../workload/order';
import { COUNTED, POD_CREATED, POD_DELETED } from './rules';

export interface Work {
  set: ReplicaSet;
  /** Its pods that are neither finished nor terminating. */
  pods: Pod[];
  created: number;
  surplus: Pod[];
}

function counts({ set, pods }: Work): { set: string; have: number; want: number } {
  return { set: nameOf(set), have: pods.length, want: set.spec.replicas ?? 1 };
}

/** How long until each ready pod has been so for `minReadySeconds`. */
function waitsMs({ set, pods }: Work, { clock }: Pass): number[] {
  const minReadyMs = (set.spec.minReadySeconds ?? 0) * SECOND;
  return pods
    .filter(isPodReady)
    .map(({ status }): number =>
      minReadyMs > 0 ? minReadyMs - clock.ageMs(conditionOf(status?.conditions, 'Ready')?.lastTransitionTime) : 0,
    );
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
  pace,
  createOne(work: Work, pass: Pass): void {
    work.created++;
    pass.note(POD_CREATED, counts(work));
    createPod(pass, work.set, work.set.spec.template, { wanted: counts(work).want });
  },
  pickSurplus(work: Work, pass: Pass): void {
    const { have, want } = counts(work);
    work.surplus = newest(pass.view, work.pods, Math.min(have - want, BURST));
  },
  deleteOne(work: Work, pass: Pass): void {
    const pod = work.surplus.shift() as Pod;
    pass.note(POD_DELETED, counts(work), { about: [keyOf(Pods, pod, pass.server)] });
    deletePod(pass, pod);
  },
  report(work: Work, pass: Pass): void {
    const { set, pods } = work;
    const waits = waitsMs(work, pass);
    for (const waitMs of waits) if (waitMs > 0) pass.requeueAfter(waitMs);
    pass.note(COUNTED, { set: nameOf(set), have: pods.length, ready: waits.length });
    writeStatus(pass, ReplicaSets, set, {
      observedGeneration: set.metadata.generation,
      replicas: pods.length,
      fullyLabeledReplicas: pods.length || undefined,
      readyReplicas: waits.length || undefined,
      availableReplicas: count(waits, (waitMs): boolean => waitMs <= 0) || undefined,
    });
  },
};
