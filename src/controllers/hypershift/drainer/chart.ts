import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'inplace-drainer',
  description: 'In-place drainer',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for a daemon to ask for a drain or an uncordon',
      on: {
        reconcile: [
          { guard: 'uncordonAsked', target: 'uncordon' },
          { guard: 'betweenAttempts', target: 'backOff' },
          { target: 'cordon' },
        ],
      },
    },
    backOff: { description: 'Waits between two attempts of 90 seconds', entry: 'backOff', always: 'idle' },
    uncordon: { description: 'Uncordons the Node', entry: 'uncordon', on: { ok: 'confirm' } },
    cordon: { description: 'Cordons the Node', entry: 'cordon', on: { ok: 'applyDrain' } },
    applyDrain: {
      description: 'Moves the pods off the Node',
      initial: 'listPods',
      states: {
        listPods: { description: "Lists the Node's pods", entry: 'listPods', on: { ok: 'nextPod' } },
        nextPod: {
          description: 'Works through them',
          always: [
            { guard: 'hasPodToEvict', target: 'evict' },
            { guard: 'evictionRefused', target: 'awaitBudget' },
            { guard: 'podsStopping', target: 'awaitPods' },
            { target: '#confirm' },
          ],
        },
        evict: { description: 'Evicts one pod', entry: 'evict', on: { ok: 'nextPod' } },
        awaitBudget: { description: 'Waits for a disruption budget', entry: 'awaitBudget', always: '#idle' },
        awaitPods: { description: 'Waits for evicted pods to stop', entry: 'awaitPods', always: '#idle' },
      },
    },
    confirm: { id: 'confirm', description: 'Marks the request as served', entry: 'confirm', on: { ok: 'idle' } },
  },
});
