import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import { CronJobs, Jobs, type CronJob, type Job } from '../../../api/kinds/workloads';
import { controllerReference, nameOf } from '../../../api/object';
import { MINUTE, SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { writeStatus } from '../workload/calls';
import { cacheBehind, expectToSee } from '../workload/expectations';
import { COUNTED, JOB_CREATED, JOB_DELETED, SKIPPED } from './rules';

export interface Work {
  cronJob: CronJob;
  jobs: Job[];
  active: Job[];
  /** Ended, and beyond the history limits. */
  expired: Job[];
  /** The latest time of the schedule, if no Job has been made for it. */
  dueMs: number | undefined;
  nextMs: number;
  lastScheduleTime: string | undefined;
}

function jobName({ dueMs }: Work, { name, clock }: Reconcile): string {
  return `${name}-${Math.floor((clock.epochMs + required(dueMs)) / MINUTE)}`;
}

function deleteFirst(jobs: Job[], reconcile: Reconcile, replaced: boolean): void {
  const job = required(jobs.shift());
  const facts = { cronJob: reconcile.name, job: nameOf(job), replaced };
  reconcile.note(JOB_DELETED, facts, { about: [keyOf(Jobs, job, reconcile.server)] });
  reconcile.write(
    (client) => ignoring('NotFound', () => client.delete(Jobs, job)),
    (deleted) => expectToSee(reconcile, deleted),
  );
}

function markScheduled(work: Work, { clock }: Reconcile): void {
  work.lastScheduleTime = clock.timestamp(work.dueMs);
}

export const guards = {
  cacheBehind,
  historyTooLong: ({ expired }: Work): boolean => expired.length > 0,
  nothingDue: ({ cronJob, dueMs }: Work): boolean => dueMs === undefined || cronJob.spec.suspend === true,
  alreadyStarted: (work: Work, reconcile: Reconcile): boolean =>
    work.jobs.some((job) => nameOf(job) === jobName(work, reconcile)),
  tooLate: ({ cronJob, dueMs }: Work, { clock }: Reconcile): boolean =>
    clock.nowMs > required(dueMs) + (cronJob.spec.startingDeadlineSeconds ?? Infinity) * SECOND,
  forbidden: ({ cronJob, active }: Work): boolean => cronJob.spec.concurrencyPolicy === 'Forbid' && active.length > 0,
  mustReplace: ({ cronJob, active }: Work): boolean =>
    cronJob.spec.concurrencyPolicy === 'Replace' && active.length > 0,
};

export const actions = {
  markScheduled,
  deleteExpired: ({ expired }: Work, reconcile: Reconcile): void => deleteFirst(expired, reconcile, false),
  deleteActive: ({ active }: Work, reconcile: Reconcile): void => deleteFirst(active, reconcile, true),
  miss: (_: Work, reconcile: Reconcile): void => reconcile.note(SKIPPED, { cronJob: reconcile.name, late: true }),
  hold: (_: Work, reconcile: Reconcile): void => reconcile.note(SKIPPED, { cronJob: reconcile.name, late: false }),
  createJob(work: Work, reconcile: Reconcile): void {
    const { cronJob } = work;
    const { metadata: { labels, annotations } = {}, spec } = cronJob.spec.jobTemplate;
    const name = jobName(work, reconcile);
    const ownerReferences = [controllerReference(cronJob)];
    const metadata = { name, namespace: reconcile.namespace, labels, annotations, ownerReferences };
    reconcile.note(JOB_CREATED, { cronJob: reconcile.name, job: name });
    reconcile.write(
      (client) => client.create(Jobs, { metadata, spec }),
      (job) => {
        expectToSee(reconcile, job);
        work.active.push(job);
        markScheduled(work, reconcile);
      },
    );
  },
  report({ cronJob, jobs, active, nextMs, lastScheduleTime }: Work, reconcile: Reconcile): void {
    // A schedule never ends, so a run may settle between two Jobs.
    if (!cronJob.spec.suspend && nextMs < Infinity) reconcile.pollAfter(Math.max(0, nextMs - reconcile.clock.nowMs));
    const successes = [cronJob.status?.lastSuccessfulTime, ...jobs.map(({ status }) => status?.completionTime)];
    const references = active.map(({ apiVersion, kind, metadata: { name, namespace, uid } }) => ({
      apiVersion,
      kind,
      name,
      namespace,
      uid,
    }));
    reconcile.note(COUNTED, { cronJob: reconcile.name, active: active.length });
    writeStatus(reconcile, CronJobs, cronJob, {
      active: references.length > 0 ? references : undefined,
      lastScheduleTime,
      lastSuccessfulTime: successes.filter(Boolean).sort().at(-1),
    });
  },
};
