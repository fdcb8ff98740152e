import { formatDuration } from '../../../engine/duration';
import { plural, type Rule } from '../../../engine/rule';

interface Counts {
  job: string;
  active: number;
  want: number;
}

export const POD_CREATED: Rule<Counts> = {
  id: 'job/pod-created',
  effect: 'acts',
  evidence: 'model',
  say: ({ job, active, want }): string =>
    `Job ${job} should have ${plural(want, 'pod')} at work and has ${active}, so it creates ${want - active}.`,
};

export const POD_DELETED: Rule<Counts> = {
  id: 'job/pod-deleted',
  effect: 'acts',
  evidence: 'model',
  say: ({ job, active, want }): string =>
    `Job ${job} should have ${plural(want, 'pod')} at work and has ${active}, so it deletes ${active - want}.`,
};

export const BACKING_OFF: Rule<{ job: string; failed: number; delayMs: number }> = {
  id: 'job/backing-off',
  effect: 'waits',
  evidence: 'model',
  say: ({ job, failed, delayMs }): string =>
    `Job ${job} has lost ${plural(failed, 'pod')}, so it waits ${formatDuration(delayMs)} before it creates another.`,
};

export const POD_RELEASED: Rule<{ pod: string }> = {
  id: 'job/pod-released',
  effect: 'reports',
  evidence: 'model',
  say: ({ pod }): string => `Pod ${pod} needs no more counting, so it removes its finalizer.`,
};

export const COUNTED: Rule<{ job: string; active: number; succeeded: number; failed: number; ended?: string }> = {
  id: 'job/counted',
  effect: 'reports',
  evidence: 'model',
  say: ({ job, active, succeeded, failed, ended }): string =>
    `Job ${job} has ${plural(active, 'pod')} at work, ${succeeded} done and ${failed} failed or evicted${ended ? `: ${ended}` : ''}.`,
};

export const EXPIRED: Rule<{ job: string; seconds: number }> = {
  id: 'job/expired',
  effect: 'acts',
  evidence: 'model',
  say: ({ job, seconds }): string => `Job ${job} ended ${plural(seconds, 'second')} ago, so it is deleted as it asked.`,
};
