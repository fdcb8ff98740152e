import { plural, type Rule } from '../../../engine/rule';
import { kubernetesSource } from '../source';

const source = kubernetesSource('controller/cronjob/cronjob_controllerv2.go', 'syncCronJob', '003e86297d');

export const JOB_CREATED: Rule<{ cronJob: string; job: string }> = {
  id: 'cronjob/job-created',
  effect: 'acts',
  source,
  evidence: 'read',
  say: ({ cronJob, job }) => `A time of CronJob ${cronJob} has come, so it creates Job ${job}.`,
};

export const JOB_DELETED: Rule<{ cronJob: string; job: string; replaced: boolean }> = {
  id: 'cronjob/job-deleted',
  effect: 'acts',
  source,
  evidence: 'read',
  say: ({ cronJob, job, replaced }) =>
    `Job ${job} ${replaced ? 'still runs when the next is due' : 'is beyond the history limit'}, so CronJob ${cronJob} deletes it.`,
};

export const SKIPPED: Rule<{ cronJob: string; late: boolean }> = {
  id: 'cronjob/skipped',
  effect: 'waits',
  source,
  evidence: 'read',
  say: ({ cronJob, late }) =>
    `CronJob ${cronJob} starts no Job, since ${late ? 'its starting deadline has passed' : 'one still runs and its policy is Forbid'}.`,
};

export const COUNTED: Rule<{ cronJob: string; active: number }> = {
  id: 'cronjob/counted',
  effect: 'reports',
  source,
  evidence: 'read',
  say: ({ cronJob, active }) => `CronJob ${cronJob} has ${plural(active, 'running Job')}.`,
};
