import { defineChart, type Chart } from '../../../runtime/chart';
import { deleteNodesStates } from '../provider/delete-nodes';
import { actions, guards, type NodeDeletion } from './steps';

/** The removal of one Node. It runs in the background while scans go on. */
export const deletionChart: Chart<NodeDeletion> = defineChart({
  id: 'autoscaler-node-deletion',
  title: 'Node removal',
  initial: 'chosen',
  onFailure: 'giveUp',
  guards,
  actions,
  states: {
    chosen: { about: 'A scan has chosen this Node', on: { start: 'taint' } },
    taint: { about: 'Taints the Node', entry: 'taint', on: { ok: 'awaitTaint', failed: 'taintFailed' } },
    taintFailed: { about: 'Starts the delay after a failure', entry: 'failTaint', always: 'giveUp' },
    awaitTaint: {
      about: 'Lets the scheduler see the taint',
      entry: 'awaitTaint',
      on: { ok: [{ guard: 'hasPods', target: 'drain' }, { target: 'checkMinimum' }] },
    },
    drain: { about: 'Starts the eviction deadline', entry: 'beginDrain', always: 'evictPod' },
    evictPod: { about: 'Evicts one pod', entry: 'evictPod', on: { ok: 'nextPod', failed: 'nextPod' } },
    nextPod: {
      about: 'Moves on to the next pod',
      entry: 'countEviction',
      always: [
        { guard: 'podsToEvict', target: 'evictPod' },
        { guard: 'allEvicted', target: 'evicted' },
        { guard: 'outOfTime', target: 'evictionFailed' },
        { target: 'awaitRetry' },
      ],
    },
    awaitRetry: { about: 'Waits to try refused pods again', entry: 'awaitRetry', on: { ok: 'evictPod' } },
    evictionFailed: { about: 'Reports the pods that would not go', entry: 'failEviction', always: 'giveUp' },
    evicted: { about: 'Starts the deadline for pods to leave', entry: 'beginWait', always: 'checkPods' },
    checkPods: {
      about: 'Looks for the evicted pods',
      entry: 'checkPods',
      on: { ok: [{ guard: 'hasPods', target: 'podsRemain' }, { target: 'checkMinimum' }] },
    },
    podsRemain: {
      about: 'Looks at the deadline',
      always: [{ guard: 'outOfTime', target: 'giveUp' }, { target: 'awaitPods' }],
    },
    awaitPods: { about: 'Waits for pods to end', entry: 'awaitPods', on: { ok: 'checkPods' } },
    ...deleteNodesStates('removed', 'giveUp'),
    nextMachine: { about: 'Has only that one Machine', entry: 'takeNextMachine', always: 'removed' },
    removed: { about: 'Leaves the rest to the machine controllers', entry: 'reportRemoved', always: 'ended' },
    giveUp: { about: 'Takes the taint off again', entry: 'giveUp', on: { ok: 'ended', failed: 'ended' } },
    ended: { about: 'Is over', entry: 'end' },
  },
});
