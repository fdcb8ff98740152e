import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { retryActions, retryGuards } from '../../../runtime/retry';
import { taintWrite } from '../node-taints';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...retryGuards, ...guards }),
  actions: actionsOf({ ...retryActions, ...actions }),
}).createMachine({
  id: 'node-lifecycle',
  description: 'Node lifecycle controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: "Waits for a Node's conditions or cordon to change",
      on: {
        reconcile: [
          { guard: 'noScheduleTaintsOutdated', target: 'doNoScheduleTaintingPass' },
          { target: 'monitorNodeHealth' },
        ],
      },
    },
    doNoScheduleTaintingPass: {
      description: 'Adds and removes NoSchedule taints',
      ...taintWrite('retaint'),
      on: { ok: [{ guard: 'nodeHealthy', target: 'idle' }, { target: 'monitorNodeHealth' }] },
    },
    monitorNodeHealth: {
      description: 'Sees whether the pods of the Node should leave it',
      always: [
        { guard: 'nodeReady', target: 'markNodeAsReachable' },
        { guard: 'readyPodOnLostNode', target: 'markPodsNotReady' },
        { guard: 'everyNodeDown', target: 'handleDisruption' },
        { guard: 'noExecuteTaintCurrent', target: 'idle' },
        { guard: 'evicting', target: 'swapNodeControllerTaint' },
        { target: 'doNoExecuteTaintingPass' },
      ],
    },
    markPodsNotReady: { description: 'Marks a pod not ready', entry: 'markPod', on: { ok: 'monitorNodeHealth' } },
    handleDisruption: {
      description: 'Evicts nothing while every Node is down',
      entry: 'holdAll',
      always: [{ guard: 'evicting', target: 'markNodeAsReachable' }, { target: 'idle' }],
    },
    doNoExecuteTaintingPass: {
      description: "Keeps to the zone's rate of evictions",
      initial: 'tryQueue',
      states: {
        tryQueue: {
          description: 'Asks the limiter of the zone',
          always: [
            { guard: 'zoneHalted', target: 'holdZone' },
            { guard: 'itsTurn', target: 'takeTurn' },
            { target: 'awaitTurn' },
          ],
        },
        holdZone: { description: 'Evicts nothing in a zone that is mostly down', entry: 'holdZone', always: '#idle' },
        awaitTurn: { description: 'Waits for its turn', entry: 'awaitTurn', always: '#idle' },
        takeTurn: { description: "Uses up the zone's turn", entry: 'takeTurn', always: '#swapNodeControllerTaint' },
      },
    },
    swapNodeControllerTaint: {
      id: 'swapNodeControllerTaint',
      description: 'Sets the NoExecute taint',
      ...taintWrite('taintNoExecute'),
      on: { ok: 'idle' },
    },
    markNodeAsReachable: {
      description: 'Removes the NoExecute taint',
      ...taintWrite('untaintNoExecute'),
      on: { ok: 'idle' },
    },
  },
});
