import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'cronjob',
  description: 'CronJob controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for the next time of a schedule, or for a Job to change',
      on: { reconcile: [{ guard: 'cacheBehind', target: 'idle', reenter: true }, { target: 'syncCronJob' }] },
    },
    syncCronJob: {
      description: 'Decides whether a Job is due, and may start',
      always: [
        { guard: 'historyTooLong', target: 'cleanupFinishedJobs' },
        { guard: 'nothingDue', target: 'updateStatus' },
        { guard: 'alreadyStarted', target: 'markScheduled' },
        { guard: 'tooLate', target: 'missSchedule' },
        { guard: 'forbidden', target: 'awaitActiveJob' },
        { guard: 'mustReplace', target: 'deleteJob' },
        { target: 'createJob' },
      ],
    },
    cleanupFinishedJobs: { description: 'Deletes an old Job', entry: 'deleteExpired', on: { ok: 'syncCronJob' } },
    markScheduled: { description: 'Notes that this time has its Job', entry: 'markScheduled', always: 'updateStatus' },
    missSchedule: { description: 'Skips a time that is too long past', entry: 'miss', always: 'updateStatus' },
    awaitActiveJob: { description: 'Waits for the running Job', entry: 'hold', always: 'updateStatus' },
    deleteJob: { description: 'Deletes a running Job', entry: 'deleteActive', on: { ok: 'syncCronJob' } },
    createJob: { description: 'Creates the Job', entry: 'createJob', on: { ok: 'updateStatus' } },
    updateStatus: { description: 'Writes its status', entry: 'report', on: { ok: 'idle' } },
  },
});
