import { withConditions, type Condition } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { Jobs, Pods, type Job, type Pod } from '../../../api/kinds/workloads';
import { isDeleting, nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { BURST, createPod, deletePod, paceOver, writeStatus } from '../workload/calls';
import { cacheBehind, expectToSee } from '../workload/expectations';
import { leastAdvancedMembers, type Members } from '../workload/members';
import { backoffOf } from './backoff';
import { BACKING_OFF, COUNTED, EXPIRED, POD_CREATED, POD_DELETED, POD_RELEASED } from './rules';
import { recordedEnd, TRACKING_FINALIZER, untilDeadlineMs, wantedActive, type Tally } from './tally';

export interface Work extends Tally, Members {
  /** Undefined once the Job is gone, when only `releasable` matters. */
  job: Job | undefined;
  /** Pods whose finalizer has done its work. */
  releasable: Pod[];
  surplus: Pod[];
  created: number;
  /** The Complete or Failed condition that it has, or has earned. */
  end?: Condition;
}

/** The guard `gone` keeps every other step from running without a Job. */
function jobOf({ job }: Work): Job {
  return required(job);
}

function counts(work: Work): { job: string; active: number; want: number } {
  const { active } = work;
  return { job: nameOf(jobOf(work)), active, want: work.end ? 0 : wantedActive(jobOf(work), work, active) };
}

function untilExpiryMs(work: Work, { clock }: Reconcile): number {
  const job = jobOf(work);
  const end = recordedEnd(job);
  return end ? (job.spec.ttlSecondsAfterFinished ?? Infinity) * SECOND - clock.ageMs(end.lastTransitionTime) : Infinity;
}

function ending(type: string, reason: string, message: string): (work: Work) => void {
  return (work): void => void (work.end = { type, status: 'True', reason, message });
}

function release(pod: Pod, reconcile: Reconcile): void {
  reconcile.note(POD_RELEASED, { pod: nameOf(pod) }, { about: [keyOf(Pods, pod, reconcile.server)] });
  reconcile.write(
    (client) => ignoring('NotFound', () => client.deleteFinalizer(Pods, pod, TRACKING_FINALIZER)),
    (released) => expectToSee(reconcile, released),
  );
}

export const guards = {
  cacheBehind,
  releasableLeft: ({ releasable }: Work): boolean => releasable.length > 0,
  gone: ({ job }: Work): boolean => !job || isDeleting(job),
  expired: (work: Work, reconcile: Reconcile): boolean => untilExpiryMs(work, reconcile) <= 0,
  alreadyEnded: ({ end }: Work): boolean => end !== undefined,
  tooManyFailures(work: Work): Verdict {
    const { backoffLimit = 6 } = jobOf(work).spec;
    return given(work.failed.total > backoffLimit, { failed: work.failed.total, backoffLimit });
  },
  pastDeadline: (work: Work, { clock }: Reconcile): boolean => untilDeadlineMs(jobOf(work), clock) <= 0,
  enoughSuccesses(work: Work): Verdict {
    const { completions = 1 } = jobOf(work).spec;
    const succeeded = work.succeeded.total;
    return given(succeeded >= completions && work.active === 0, { succeeded, completions });
  },
  tooMany: (work: Work): boolean => counts(work).active > counts(work).want,
  enough(work: Work): Verdict {
    const { active, want } = counts(work);
    return given(active + work.created >= want || work.created >= BURST, { active: active + work.created, want });
  },
  backingOff: (work: Work, reconcile: Reconcile): boolean =>
    backoffOf(jobOf(work).metadata.uid, work, reconcile).untilMs > reconcile.clock.nowMs,
  surplusLeft: ({ surplus }: Work): boolean => surplus.length > 0,
};

export const actions = {
  pace: ({ active }: Work, reconcile: Reconcile): void => paceOver(active, reconcile),
  giveUp: ending('Failed', 'BackoffLimitExceeded', 'Job has reached the specified backoff limit'),
  timeOut: ending('Failed', 'DeadlineExceeded', 'Job was active longer than specified deadline'),
  complete: ending('Complete', 'CompletionsReached', 'Reached expected number of succeeded pods'),
  releaseOne: ({ releasable }: Work, reconcile: Reconcile): void => release(required(releasable.shift()), reconcile),
  pickSurplus(work: Work, reconcile: Reconcile): void {
    const { active, want } = counts(work);
    work.surplus = leastAdvancedMembers(reconcile.view, jobOf(work), Math.min(active - want, BURST));
  },
  // A pod that the Job itself deletes must not count as failed.
  untrack: ({ surplus }: Work, reconcile: Reconcile): void => release(required(surplus[0]), reconcile),
  deleteOne(work: Work, reconcile: Reconcile): void {
    const pod = required(work.surplus.shift());
    reconcile.note(POD_DELETED, counts(work), { about: [keyOf(Pods, pod, reconcile.server)] });
    deletePod(reconcile, pod);
  },
  backOff(work: Work, reconcile: Reconcile): void {
    const { untilMs, ...facts } = backoffOf(jobOf(work).metadata.uid, work, reconcile);
    reconcile.note(BACKING_OFF, { job: reconcile.name, ...facts }, { untilMs });
    reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
  },
  createOne(work: Work, reconcile: Reconcile): void {
    const job = jobOf(work);
    work.created++;
    reconcile.note(POD_CREATED, counts(work));
    createPod(reconcile, job, job.spec.template, { wanted: counts(work).want, finalizers: [TRACKING_FINALIZER] });
  },
  expire(work: Work, reconcile: Reconcile): void {
    const job = jobOf(work);
    reconcile.note(EXPIRED, { job: reconcile.name, seconds: job.spec.ttlSecondsAfterFinished ?? 0 });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(Jobs, job, { cascade: 'foreground' })));
  },
  report(work: Work, reconcile: Reconcile): void {
    const { active, ready, succeeded, failed } = work;
    const job = jobOf(work);
    const { status, spec } = job;
    // The end is announced with the final counts, so not while a pod is still only listed.
    const end = succeeded.listed.length + failed.listed.length === 0 ? work.end : recordedEnd(job);
    const nextMs = work.end ? untilExpiryMs(work, reconcile) : untilDeadlineMs(job, reconcile.clock);
    if (nextMs < Infinity) reconcile.requeueAfter(nextMs);
    const totals = { active, succeeded: succeeded.total, failed: failed.total };
    reconcile.note(COUNTED, { job: reconcile.name, ...totals, ended: end?.message });
    writeStatus(reconcile, Jobs, job, {
      startTime: spec.suspend ? undefined : (status?.startTime ?? reconcile.now),
      completionTime: status?.completionTime ?? (end?.type === 'Complete' ? reconcile.now : undefined),
      active: active || undefined,
      ready,
      succeeded: succeeded.counted || undefined,
      failed: failed.counted || undefined,
      uncountedTerminatedPods: { succeeded: unlessEmpty(succeeded.listed), failed: unlessEmpty(failed.listed) },
      conditions: end ? withConditions(status?.conditions, [end], reconcile.now) : status?.conditions,
    });
  },
};

function unlessEmpty(uids: string[]): string[] | undefined {
  return uids.length > 0 ? uids : undefined;
}
