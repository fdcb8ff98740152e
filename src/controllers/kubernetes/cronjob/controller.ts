import { CronJobs, Jobs } from '../../../api/kinds/workloads';
import { byCreation, isDeleting } from '../../../api/object';
import { nearestTimeMs, parseSchedule } from '../../../api/workloads/cron';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { recordedEnd } from '../job/tally';
import { watchDependents } from '../workload/expectations';
import { chart } from './chart';
import type { Work } from './steps';

export default defineController<Work>({
  name: 'cronjob',
  title: 'CronJob controller',
  about: 'Creates a Job at each time of a schedule, and deletes old ones.',
  chart,
  reconciles: CronJobs,
  watches: [watchDependents(Jobs, CronJobs)],
  begin(reconcile: Reconcile): Work | undefined {
    const cronJob = reconcile.own(CronJobs);
    const schedule = cronJob && parseSchedule(cronJob.spec.schedule);
    if (!schedule || isDeleting(cronJob)) return undefined;
    const { spec, status, metadata } = cronJob;
    const jobs = reconcile.view.ownedBy(Jobs, cronJob).sort(byCreation);
    const beyond = (type: string, limit: number = Infinity): Work['expired'] =>
      jobs
        .filter((job) => recordedEnd(job)?.type === type && !isDeleting(job))
        .reverse()
        .slice(limit);
    const { epochMs, nowMs } = reconcile.clock;
    const lastMs = nearestTimeMs(schedule, epochMs + nowMs, -1) - epochMs;
    const isUnmet = lastMs > reconcile.clock.msOf(status?.lastScheduleTime ?? metadata.creationTimestamp);
    return {
      cronJob,
      jobs,
      active: jobs.filter((job) => !recordedEnd(job)),
      expired: [
        ...beyond('Complete', spec.successfulJobsHistoryLimit),
        ...beyond('Failed', spec.failedJobsHistoryLimit),
      ],
      dueMs: isUnmet ? lastMs : undefined,
      nextMs: nearestTimeMs(schedule, epochMs + nowMs, 1) - epochMs,
      lastScheduleTime: status?.lastScheduleTime,
    };
  },
});
