import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'node-sync',
  description: 'Node label and taint sync',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: "Waits for a pool's Node that it has never synced",
      on: {
        reconcile: [
          { guard: 'taintRepeated', target: 'reportRefusal' },
          { guard: 'machineHasTaints', target: 'sync' },
          { target: 'awaitTaints' },
        ],
      },
    },
    awaitTaints: { description: 'Waits for the Machine to carry them', entry: 'awaitTaints', always: 'idle' },
    reportRefusal: { description: 'Fails on a repeated taint', entry: 'reportRefusal', always: 'idle' },
    sync: { description: 'Copies labels and taints from the Machine', entry: 'sync', on: { ok: 'idle' } },
  },
});
