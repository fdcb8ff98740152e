import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { claimActions, claimGuards, claimState } from '../workload/claims';
import * as progress from './progress';
import type { Work } from './rollout';
import { actions, guards } from './steps';

const afterRevision = [{ guard: 'newSetUnreported', target: 'setDeploymentCondition' }, { target: '#idle' }] as const;

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...claimGuards, ...progress.guards, ...guards }),
  actions: actionsOf({ ...claimActions, ...progress.actions, ...actions }),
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
          { guard: 'deleting', target: 'syncDeploymentStatus' },
          { guard: 'cacheBehind', target: 'idle', reenter: true },
          { guard: 'ownWriteUnseen', target: 'idle', reenter: true },
          { guard: 'claimsOpen', target: 'claimReplicaSets' },
          { guard: 'pauseUnreported', target: 'checkPausedConditions' },
          { guard: 'annotationsMissing', target: 'getNewReplicaSet.setNewReplicaSetAnnotations' },
          { guard: 'revisionOutdated', target: 'getNewReplicaSet.setDeploymentRevision' },
          { guard: 'newSetUnreported', target: 'getNewReplicaSet.setDeploymentCondition' },
          { guard: 'paused', target: 'sync' },
          { guard: 'isScalingEvent', target: 'sync' },
          { guard: 'recreates', target: 'rolloutRecreate' },
          { target: 'rolloutRolling' },
        ],
      },
    },
    claimReplicaSets: claimState('claimReplicaSets'),
    checkPausedConditions: {
      description: 'Reports a pause or its end, which starts the progress deadline anew',
      entry: 'reportPause',
      on: { ok: 'idle' },
    },
    getNewReplicaSet: {
      id: 'getNewReplicaSet',
      description: 'Gives the template a ReplicaSet, with the latest revision',
      initial: 'createReplicaSet',
      on: { ok: 'idle' },
      states: {
        createReplicaSet: {
          description: 'Creates a ReplicaSet for the template',
          entry: 'createSet',
          on: { ok: 'setDeploymentRevision' },
        },
        setNewReplicaSetAnnotations: {
          description: 'Marks the current ReplicaSet as the latest',
          entry: 'annotateSet',
        },
        setDeploymentRevision: {
          description: "Copies that ReplicaSet's revision to the Deployment",
          entry: 'copyRevision',
          on: { ok: afterRevision },
        },
        setDeploymentCondition: { description: 'Starts the progress deadline', entry: 'reportNewSet' },
      },
    },
    sync: {
      description: 'Scales without rolling',
      initial: 'scale',
      states: {
        scale: {
          description: 'Shares the size out among the ReplicaSets',
          entry: 'planScaling',
          always: [
            { guard: 'resizesLeft', target: 'scaleReplicaSet' },
            { guard: 'pausedHistoryTooLong', target: '#cleanupDeployment' },
            { target: '#syncDeploymentStatus' },
          ],
        },
        scaleReplicaSet: {
          description: 'Scales a ReplicaSet',
          entry: 'scaleNext',
          on: {
            ok: [
              { guard: 'resizesLeft', target: 'scaleReplicaSet', reenter: true },
              { target: '#syncDeploymentStatus' },
            ],
          },
        },
      },
    },
    rolloutRecreate: {
      description: 'Lets every outdated pod go before it makes a new one',
      initial: 'nextStep',
      on: { ok: 'syncRolloutStatus' },
      states: {
        nextStep: {
          description: 'Looks for outdated pods',
          always: [
            { guard: 'oldSetsWantPods', target: 'scaleDownOldReplicaSetsForRecreate' },
            { guard: 'oldPodsRunning', target: 'awaitOldPods' },
            { guard: 'noCurrentSet', target: '#getNewReplicaSet' },
            { guard: 'currentSetOff', target: 'scaleUpNewReplicaSetForRecreate' },
            { guard: 'historyTooLong', target: '#cleanupDeployment' },
            { target: '#syncRolloutStatus' },
          ],
        },
        scaleDownOldReplicaSetsForRecreate: { description: 'Scales an outdated ReplicaSet to zero', entry: 'emptyOld' },
        awaitOldPods: { description: 'Waits until they are gone', entry: 'awaitOldPods', always: '#syncRolloutStatus' },
        scaleUpNewReplicaSetForRecreate: { description: 'Scales the current ReplicaSet', entry: 'scaleCurrent' },
      },
    },
    rolloutRolling: {
      description: 'Moves pods to the current template',
      initial: 'nextStep',
      on: { ok: 'syncRolloutStatus' },
      states: {
        nextStep: {
          description: 'Finds the next step within surge and availability',
          always: [
            { guard: 'noCurrentSet', target: '#getNewReplicaSet' },
            { guard: 'currentSetOff', target: 'reconcileNewReplicaSet' },
            { guard: 'oldSetMayShrink', target: 'reconcileOldReplicaSets' },
            { guard: 'oldSetsWantPods', target: 'holdRollout' },
            { guard: 'historyTooLong', target: '#cleanupDeployment' },
            { target: '#syncRolloutStatus' },
          ],
        },
        reconcileNewReplicaSet: { description: 'Scales the current ReplicaSet', entry: 'scaleCurrent' },
        reconcileOldReplicaSets: { description: 'Shrinks an outdated ReplicaSet', entry: 'shrinkOld' },
        holdRollout: {
          description: 'Waits for new pods to be available',
          entry: 'holdRollout',
          always: '#syncRolloutStatus',
        },
      },
    },
    cleanupDeployment: {
      id: 'cleanupDeployment',
      description: 'Deletes an empty ReplicaSet',
      entry: 'prune',
      on: { ok: 'idle' },
    },
    syncRolloutStatus: {
      id: 'syncRolloutStatus',
      description: 'Judges its progress, and writes its status',
      initial: 'calculateStatus',
      states: {
        calculateStatus: {
          description: 'Adds up its ReplicaSets',
          entry: 'calculateStatus',
          always: [
            { guard: 'notTimed', target: 'updateStatus' },
            { guard: 'complete', target: 'deploymentComplete' },
            { guard: 'progressed', target: 'deploymentProgressing' },
            { guard: 'timedOut', target: 'deploymentTimedOut' },
            { target: 'updateStatus' },
          ],
        },
        deploymentComplete: { description: 'Ends the rollout', entry: 'markComplete', always: 'updateStatus' },
        deploymentProgressing: {
          description: 'Starts the deadline anew',
          entry: 'markProgress',
          always: 'updateStatus',
        },
        deploymentTimedOut: {
          description: 'Reports the missed deadline',
          entry: 'markTimedOut',
          always: 'updateStatus',
        },
        updateStatus: { description: 'Writes its status', entry: ['timeProgress', 'report'], on: { ok: '#idle' } },
      },
    },
    syncDeploymentStatus: {
      id: 'syncDeploymentStatus',
      description: 'Writes its counts',
      entry: ['calculateStatus', 'report'],
      on: { ok: 'idle' },
    },
  },
});
