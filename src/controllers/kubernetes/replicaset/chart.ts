import { defineChart, type Chart } from '../../../runtime/chart';
import { PACING } from '../workload/calls';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'replicaset',
  title: 'ReplicaSet controller',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: { about: 'Waits for a ReplicaSet or its pods to change', on: { reconcile: 'compare' } },
    compare: {
      about: 'Compares its pods with replicas',
      always: [
        { guard: 'deleting', target: 'report' },
        { guard: 'cacheBehind', target: 'report' },
        { guard: 'tooFew', target: 'createOne' },
        { guard: 'tooMany', target: 'pickSurplus' },
        { target: 'report' },
      ],
    },
    createOne: {
      about: 'Creates a pod',
      entry: 'createOne',
      on: { ok: [{ guard: 'tooFew', target: 'createOne' }, { target: 'report' }], failed: 'report' },
    },
    pickSurplus: { about: 'Picks the newest pods', entry: 'pickSurplus', always: 'deleteOne' },
    deleteOne: {
      about: 'Deletes a pod',
      entry: 'deleteOne',
      on: { ok: [{ guard: 'surplusLeft', target: 'deleteOne' }, { target: 'report' }] },
    },
    report: { about: 'Writes its counts', entry: 'report', on: { ok: 'pace' } },
    pace: PACING,
  },
});
