import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { pace } from '../workload/calls';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'job',
  description: 'Job controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for a Job or its pods to change',
      on: { reconcile: [{ guard: 'cacheBehind', target: 'idle', reenter: true }, { target: 'syncJob' }] },
    },
    syncJob: {
      description: 'Decides whether the Job has ended',
      initial: 'judge',
      states: {
        judge: {
          description: 'Counts its pods, and looks whether it has ended',
          always: [
            { guard: 'releasableLeft', target: 'removeTrackingFinalizer' },
            { guard: 'gone', target: '#idle' },
            { guard: 'expired', target: 'expire' },
            { guard: 'alreadyEnded', target: '#manageJob' },
            { guard: 'tooManyFailures', target: 'giveUp' },
            { guard: 'enoughSuccesses', target: 'complete' },
            { guard: 'pastDeadline', target: 'timeOut' },
            { target: '#manageJob' },
          ],
        },
        removeTrackingFinalizer: { description: 'Lets a counted pod go', entry: 'releaseOne', on: { ok: 'judge' } },
        expire: { description: 'Deletes the ended Job', entry: 'expire', on: { ok: '#idle' } },
        giveUp: { description: 'Fails the Job: too many pods failed', entry: 'giveUp', always: '#manageJob' },
        timeOut: { description: 'Fails the Job: it took too long', entry: 'timeOut', always: '#manageJob' },
        complete: { description: 'Completes the Job', entry: 'complete', always: '#updateJobStatus' },
      },
    },
    manageJob: {
      id: 'manageJob',
      description: 'Creates or deletes pods',
      initial: 'compare',
      states: {
        compare: {
          description: 'Compares the pods at work with the work left',
          always: [
            { guard: 'tooMany', target: 'activePodsForRemoval' },
            { guard: 'enough', target: '#updateJobStatus' },
            { guard: 'backingOff', target: 'backOff' },
            { target: 'createPod' },
          ],
        },
        activePodsForRemoval: {
          description: 'Picks the pods that have come least far',
          entry: 'pickSurplus',
          always: 'untrack',
        },
        untrack: { description: 'Stops counting a pod', entry: 'untrack', on: { ok: 'deleteJobPods' } },
        deleteJobPods: {
          description: 'Deletes the pod',
          entry: 'deleteOne',
          on: { ok: [{ guard: 'surplusLeft', target: 'untrack' }, { target: '#updateJobStatus' }] },
        },
        backOff: { description: 'Waits after a failure', entry: 'backOff', always: '#updateJobStatus' },
        createPod: {
          description: 'Creates a pod',
          entry: 'createOne',
          on: {
            ok: [
              { guard: 'enough', target: '#updateJobStatus' },
              { target: 'createPod', reenter: true },
            ],
            failed: '#updateJobStatus',
          },
        },
      },
    },
    updateJobStatus: { id: 'updateJobStatus', description: 'Writes its counts', entry: 'report', on: { ok: 'pace' } },
    pace,
  },
});
