import { defineChart, type Chart } from '../../../runtime/chart';
import { PACING } from '../workload/calls';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'job',
  title: 'Job controller',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: 'Waits for a Job or its pods to change',
      on: { reconcile: [{ guard: 'cacheBehind', target: 'idle' }, { target: 'judge' }] },
    },
    judge: {
      about: 'Counts its pods, and looks whether it has ended',
      always: [
        { guard: 'releasableLeft', target: 'releaseOne' },
        { guard: 'gone', target: 'idle' },
        { guard: 'expired', target: 'expire' },
        { guard: 'alreadyEnded', target: 'compare' },
        { guard: 'tooManyFailures', target: 'giveUp' },
        { guard: 'enoughSuccesses', target: 'complete' },
        { guard: 'pastDeadline', target: 'timeOut' },
        { target: 'compare' },
      ],
    },
    releaseOne: { about: 'Lets a counted pod go', entry: 'releaseOne', on: { ok: 'judge' } },
    expire: { about: 'Deletes the ended Job', entry: 'expire', on: { ok: 'idle' } },
    giveUp: { about: 'Fails the Job: too many pods failed', entry: 'giveUp', always: 'compare' },
    timeOut: { about: 'Fails the Job: it took too long', entry: 'timeOut', always: 'compare' },
    complete: { about: 'Completes the Job', entry: 'complete', always: 'report' },
    compare: {
      about: 'Compares the pods at work with the work left',
      always: [
        { guard: 'tooMany', target: 'pickSurplus' },
        { guard: 'enough', target: 'report' },
        { guard: 'backingOff', target: 'backOff' },
        { target: 'createOne' },
      ],
    },
    pickSurplus: { about: 'Picks the newest pods', entry: 'pickSurplus', always: 'untrack' },
    untrack: { about: 'Stops counting a pod', entry: 'untrack', on: { ok: 'deleteOne' } },
    deleteOne: {
      about: 'Deletes the pod',
      entry: 'deleteOne',
      on: { ok: [{ guard: 'surplusLeft', target: 'untrack' }, { target: 'report' }] },
    },
    backOff: { about: 'Waits after a failure', entry: 'backOff', always: 'report' },
    createOne: {
      about: 'Creates a pod',
      entry: 'createOne',
      on: { ok: [{ guard: 'enough', target: 'report' }, { target: 'createOne' }], failed: 'report' },
    },
    report: { about: 'Writes its counts', entry: 'report', on: { ok: 'pace' } },
    pace: PACING,
  },
});
