import { formatDuration } from '../../../engine/duration';
import { plural, type Rule, type Source } from '../../../engine/rule';
import { kubernetesSource } from '../source';

function source(symbol: string): Source {
  return kubernetesSource('controller/job/job_controller.go', symbol, '003e86297d');
}

interface Counts {
  job: string;
  active: number;
  want: number;
}

export const POD_CREATED: Rule<Counts> = {
  id: 'job/pod-created',
  effect: 'acts',
  source: source('manageJob'),
  evidence: 'read',
  say: ({ job, active, want }) =>
    `Job ${job} should have ${plural(want, 'pod')} at work and has ${active}, so it creates ${want - active}.`,
};

export const POD_DELETED: Rule<Counts> = {
  id: 'job/pod-deleted',
  effect: 'acts',
  source: source('manageJob'),
  evidence: 'read',
  say: ({ job, active, want }) =>
    `Job ${job} should have ${plural(want, 'pod')} at work and has ${active}, so it deletes ${active - want}.`,
};

export const BACKING_OFF: Rule<{ job: string; failed: number; delayMs: number }> = {
  id: 'job/backing-off',
  effect: 'waits',
  source: kubernetesSource('controller/job/backoff_utils.go', 'getRemainingTimeForFailuresCount', '21da0b6d5b'),
  evidence: 'read',
  say: ({ job, failed, delayMs }) =>
    `Job ${job} has lost ${plural(failed, 'pod')} with no success between, so it waits ${formatDuration(delayMs)} before it creates another.`,
};

export const POD_RELEASED: Rule<{ pod: string }> = {
  id: 'job/pod-released',
  effect: 'reports',
  source: source('deleteJobPods'),
  evidence: 'read',
  say: ({ pod }) => `Pod ${pod} needs no more counting, so it removes its finalizer.`,
};

export const COUNTED: Rule<{ job: string; active: number; succeeded: number; failed: number; ended?: string }> = {
  id: 'job/counted',
  effect: 'reports',
  source: source('syncJob'),
  evidence: 'read',
  say: ({ job, active, succeeded, failed, ended }) =>
    `Job ${job} has ${plural(active, 'pod')} at work, ${succeeded} done and ${failed} failed or evicted${ended ? `: ${ended}` : ''}.`,
};

export const EXPIRED: Rule<{ job: string; seconds: number }> = {
  id: 'job/expired',
  effect: 'acts',
  source: kubernetesSource('controller/ttlafterfinished/ttlafterfinished_controller.go', 'processJob', '85a336029b'),
  evidence: 'read',
  say: ({ job, seconds }) => `Job ${job} ended ${plural(seconds, 'second')} ago, so it is deleted as it asked.`,
};
