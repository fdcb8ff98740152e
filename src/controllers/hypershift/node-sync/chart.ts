import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'node-sync',
  title: 'Node label and taint sync',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: "Waits for a pool's Node that it has never synced",
      on: { reconcile: [{ guard: 'machineHasTaints', target: 'sync' }, { target: 'awaitTaints' }] },
    },
    awaitTaints: { about: 'Waits for the Machine to carry them', entry: 'awaitTaints', always: 'idle' },
    sync: { about: 'Copies labels and taints from the Machine', entry: 'sync', on: { ok: 'idle' } },
  },
});
