import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Rollout } from './rollout';
import { actions, guards } from './steps';

export const chart: Chart<Rollout> = setup({
  types: chartTypes<Rollout>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'deployment',
  description: 'Deployment controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for a Deployment or its ReplicaSets to change',
      on: {
        reconcile: [
          { guard: 'deleting', target: 'syncRolloutStatus' },
          { guard: 'cacheBehind', target: 'idle', reenter: true },
          { guard: 'annotationsMissing', target: 'setNewReplicaSetAnnotations' },
          { guard: 'paused', target: 'sync' },
          { guard: 'recreates', target: 'rolloutRecreate' },
          { target: 'rolloutRolling' },
        ],
      },
    },
    setNewReplicaSetAnnotations: {
      description: 'Marks the current ReplicaSet as the latest',
      entry: 'annotateSet',
      on: { ok: 'idle' },
    },
    sync: { description: 'Scales without rolling', entry: 'scalePaused', on: { ok: 'syncRolloutStatus' } },
    rolloutRecreate: {
      description: 'Lets the outdated pods go first',
      always: [
        { guard: 'oldSetsWantPods', target: 'scaleDownOldReplicaSetsForRecreate' },
        { guard: 'oldPodsRemain', target: 'syncRolloutStatus' },
        { target: 'rolloutRolling' },
      ],
    },
    scaleDownOldReplicaSetsForRecreate: {
      description: 'Scales an outdated ReplicaSet to zero',
      entry: 'emptyOld',
      on: { ok: 'syncRolloutStatus' },
    },
    rolloutRolling: {
      description: 'Moves pods to the current template',
      initial: 'nextStep',
      on: { ok: 'syncRolloutStatus' },
      states: {
        nextStep: {
          description: 'Finds the next step within surge and availability',
          always: [
            { guard: 'noCurrentSet', target: 'getNewReplicaSet' },
            { guard: 'currentSetOff', target: 'reconcileNewReplicaSet' },
            { guard: 'oldSetMayShrink', target: 'reconcileOldReplicaSets' },
            { guard: 'oldSetsWantPods', target: 'holdRollout' },
            { guard: 'historyTooLong', target: 'cleanupDeployment' },
            { target: '#syncRolloutStatus' },
          ],
        },
        getNewReplicaSet: {
          description: 'Creates a ReplicaSet for the template',
          entry: 'createSet',
          on: { ok: '#idle' },
        },
        reconcileNewReplicaSet: { description: 'Scales the current ReplicaSet', entry: 'scaleCurrent' },
        reconcileOldReplicaSets: { description: 'Shrinks an outdated ReplicaSet', entry: 'shrinkOld' },
        holdRollout: {
          description: 'Waits for new pods to be available',
          entry: 'holdRollout',
          always: '#syncRolloutStatus',
        },
        cleanupDeployment: { description: 'Deletes an empty ReplicaSet', entry: 'prune' },
      },
    },
    syncRolloutStatus: {
      id: 'syncRolloutStatus',
      description: 'Writes its counts',
      entry: 'report',
      on: { ok: 'idle' },
    },
  },
});
