import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { pace } from '../workload/calls';
import { claimActions, claimGuards, claimState } from '../workload/claims';
import { actions, guards, type Work } from './steps';
import { volumeActions, volumeGuards } from './volumes';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...claimGuards, ...volumeGuards, ...guards }),
  actions: actionsOf({ ...claimActions, ...volumeActions, ...actions }),
}).createMachine({
  id: 'statefulset',
  description: 'StatefulSet controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a StatefulSet or its pods to change',
      on: {
        reconcile: [
          { guard: 'cacheBehind', target: 'updateStatus' },
          { guard: 'claimsOpen', target: 'claimPods' },
          { guard: 'revisionMissing', target: 'getStatefulSetRevisions' },
          { target: 'updateStatefulSet' },
        ],
      },
    },
    claimPods: claimState('claimPods'),
    getStatefulSetRevisions: {
      description: 'Stores the template as a revision',
      entry: 'storeRevision',
      on: { ok: 'updateStatefulSet' },
    },
    updateStatefulSet: {
      description: 'Keeps one current pod for each number',
      initial: 'compare',
      on: { ok: '.compare' },
      states: {
        compare: {
          description: 'Goes through its pods in the order of their numbers',
          always: [
            { guard: 'volumeClaimMissing', target: 'createPersistentVolumeClaims' },
            { guard: 'retentionOutdated', target: 'updatePodClaimForRetentionPolicy' },
            { guard: 'podEnded', target: 'deleteEnded' },
            { guard: 'podMissing', target: 'processReplica' },
            { guard: 'podCondemned', target: 'processCondemned' },
            { guard: 'podOutdated', target: 'deleteOutdated' },
            { guard: 'podAwaited', target: 'awaitPod' },
            { target: '#updateStatus' },
          ],
        },
        createPersistentVolumeClaims: {
          description: 'Creates a claim that a pod needs',
          entry: 'createVolumeClaim',
          on: { failed: '#updateStatus' },
        },
        updatePodClaimForRetentionPolicy: {
          description: 'Gives a claim the owner that it is to go with',
          entry: 'updateRetention',
        },
        deleteEnded: { description: 'Deletes a pod that has ended', entry: 'deleteEnded' },
        processReplica: { description: 'Creates a missing pod', entry: 'createOne', on: { failed: '#updateStatus' } },
        processCondemned: { description: 'Deletes a pod past its size', entry: 'deleteCondemned' },
        deleteOutdated: { description: 'Deletes an outdated pod', entry: 'deleteOutdated' },
        awaitPod: {
          description: 'Waits for a pod to be available, or to go',
          entry: 'awaitPod',
          always: '#updateStatus',
        },
      },
    },
    updateStatus: { id: 'updateStatus', description: 'Writes its counts', entry: 'report', on: { ok: 'pace' } },
    pace,
  },
});
