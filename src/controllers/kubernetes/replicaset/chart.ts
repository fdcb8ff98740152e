import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { pace } from '../workload/calls';
import { claimActions, claimGuards, claimState } from '../workload/claims';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...claimGuards, ...guards }),
  actions: actionsOf({ ...claimActions, ...actions }),
}).createMachine({
  id: 'replicaset',
  description: 'ReplicaSet controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a ReplicaSet or its pods to change',
      on: {
        reconcile: [
          { guard: 'deleting', target: 'calculateStatus' },
          { guard: 'cacheBehind', target: 'calculateStatus' },
          { guard: 'claimsOpen', target: 'claimPods' },
          { guard: 'tooFew', target: 'manageReplicas.createPod' },
          { guard: 'tooMany', target: 'manageReplicas.getPodsToDelete' },
          { target: 'calculateStatus' },
        ],
      },
    },
    claimPods: claimState('claimPods'),
    manageReplicas: {
      description: 'Creates or deletes pods',
      initial: 'createPod',
      on: { ok: 'calculateStatus' },
      states: {
        createPod: {
          description: 'Creates a pod',
          entry: 'createOne',
          on: { ok: { guard: 'tooFew', target: 'createPod', reenter: true }, failed: '#calculateStatus' },
        },
        getPodsToDelete: { description: 'Ranks its pods', entry: 'pickSurplus', always: 'deletePod' },
        deletePod: {
          description: 'Deletes a pod',
          entry: 'deleteOne',
          on: { ok: { guard: 'surplusLeft', target: 'deletePod', reenter: true } },
        },
      },
    },
    calculateStatus: { id: 'calculateStatus', description: 'Writes its counts', entry: 'report', on: { ok: 'pace' } },
    pace,
  },
});
