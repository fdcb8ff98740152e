import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'inplace-drainer',
  title: 'In-place drainer',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: 'Waits for a daemon to ask for a drain or an uncordon',
      on: { reconcile: [{ guard: 'uncordonAsked', target: 'uncordon' }, { target: 'cordon' }] },
    },
    uncordon: { about: 'Uncordons the Node', entry: 'uncordon', on: { ok: 'confirm' } },
    cordon: { about: 'Cordons the Node', entry: 'cordon', on: { ok: 'listPods' } },
    listPods: { about: "Lists the Node's pods", entry: 'listPods', on: { ok: 'drain' } },
    drain: {
      about: 'Works through them',
      always: [
        { guard: 'hasPodToEvict', target: 'evict' },
        { guard: 'evictionRefused', target: 'awaitBudget' },
        { guard: 'podsStopping', target: 'awaitPods' },
        { target: 'confirm' },
      ],
    },
    evict: { about: 'Evicts one pod', entry: 'evict', on: { ok: 'drain' } },
    awaitBudget: { about: 'Waits for a disruption budget', entry: 'awaitBudget', always: 'idle' },
    awaitPods: { about: 'Waits for evicted pods to stop', entry: 'awaitPods', always: 'idle' },
    confirm: { about: 'Marks the request as served', entry: 'confirm', on: { ok: 'idle' } },
  },
});
