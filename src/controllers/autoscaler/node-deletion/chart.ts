import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { deleteNodesStates } from '../provider/delete-nodes';
import type { NodeDeletion } from '../scan/work';
import { updateTaint } from '../taints';
import { actions, guards } from './steps';

const unlessDelayed = [{ guard: 'delayAsked', target: '#waitForDelayDeletion' }, { target: '#deleteNodes' }] as const;

/** The removal of one Node. It runs in the background while scans go on. */
export const deletionChart: Chart<NodeDeletion> = setup({
  types: chartTypes<NodeDeletion, 'start'>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'autoscaler-node-deletion',
  description: 'Node removal',
  context: ({ input }) => input,
  initial: 'chosen',
  on: { failed: '.abortNodeDeletion' },
  states: {
    chosen: { description: 'A scan has chosen this Node', on: { start: 'taintNodes' } },
    taintNodes: {
      description: 'Keeps new pods off the Node',
      initial: 'taintNode',
      states: {
        taintNode: {
          ...updateTaint,
          description: 'Taints the Node',
          entry: 'taint',
          on: { ok: 'awaitTaint', failed: 'taintFailed' },
        },
        taintFailed: {
          description: 'Starts the delay after a failure',
          entry: 'failTaint',
          always: '#abortNodeDeletion',
        },
        awaitTaint: {
          description: 'Lets the scheduler see the taint',
          entry: 'awaitTaint',
          on: { ok: [{ guard: 'hasPods', target: '#initiateEviction' }, ...unlessDelayed] },
        },
      },
    },
    initiateEviction: {
      id: 'initiateEviction',
      description: 'Evicts the pods, until a deadline',
      entry: 'beginDrain',
      initial: 'evictPod',
      states: {
        evictPod: { description: 'Evicts one pod', entry: 'evictPod', on: { ok: 'nextPod', failed: 'nextPod' } },
        nextPod: {
          description: 'Moves on to the next pod',
          entry: 'countEviction',
          always: [
            { guard: 'podsToEvict', target: 'evictPod' },
            { guard: 'allEvicted', target: '#waitPodsToDisappear' },
            { guard: 'outOfTime', target: 'evictionFailed' },
            { target: 'awaitRetry' },
          ],
        },
        awaitRetry: { description: 'Waits to try refused pods again', entry: 'awaitRetry', on: { ok: 'evictPod' } },
        evictionFailed: {
          description: 'Reports the pods that would not go',
          entry: 'failEviction',
          always: '#abortNodeDeletion',
        },
      },
    },
    waitPodsToDisappear: {
      id: 'waitPodsToDisappear',
      description: 'Waits for the pods to leave, until a deadline',
      entry: 'beginWait',
      initial: 'checkPods',
      states: {
        checkPods: {
          description: 'Looks for the evicted pods',
          entry: 'checkPods',
          on: { ok: [{ guard: 'hasPods', target: 'podsRemain' }, ...unlessDelayed] },
        },
        podsRemain: {
          description: 'Looks at the deadline',
          always: [{ guard: 'outOfTime', target: '#abortNodeDeletion' }, { target: 'awaitPods' }],
        },
        awaitPods: { description: 'Waits for pods to end', entry: 'awaitPods', on: { ok: 'checkPods' } },
      },
    },
    waitForDelayDeletion: {
      id: 'waitForDelayDeletion',
      description: 'Waits while an annotation asks it to, until a deadline',
      entry: 'beginDelay',
      initial: 'awaitAnnotation',
      states: {
        awaitAnnotation: {
          description: 'Waits for the annotation to go',
          entry: 'awaitAnnotation',
          on: {
            ok: [
              { guard: 'outOfTime', target: '#deleteNodes' },
              { guard: 'stillDelayed', target: 'awaitAnnotation', reenter: true },
              { target: '#deleteNodes' },
            ],
          },
        },
      },
    },
    deleteNodes: {
      id: 'deleteNodes',
      description: "Has the provider remove the Node's Machine",
      initial: 'nodeGroupForNode',
      states: {
        nodeGroupForNode: {
          description: "Looks for the Node's group again",
          always: [
            { guard: 'stillInGroup', target: 'checkMinimum' },
            { guard: 'lostGroupPanics', actions: 'panic', target: '#ended' },
            { actions: 'missGroup', target: 'removalFailed' },
          ],
        },
        ...deleteNodesStates,
        nextMachine: {
          description: 'Has only that one Machine',
          entry: 'takeNextMachine',
          always: { actions: 'unlock', target: 'removed' },
        },
        removed: {
          description: 'Leaves the rest to the machine controllers',
          entry: 'reportRemoved',
          always: '#ended',
        },
        removalFailed: { description: 'Could not remove it', always: '#abortNodeDeletion' },
      },
    },
    abortNodeDeletion: {
      ...updateTaint,
      id: 'abortNodeDeletion',
      description: 'Takes the taint off again',
      entry: 'giveUp',
      on: { ok: 'ended', failed: 'ended' },
    },
    ended: { id: 'ended', description: 'Is over', entry: 'end' },
  },
});
