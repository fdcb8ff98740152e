import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'inplace-upgrader',
  description: 'In-place upgrader',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for a set whose current config is not its target',
      on: { reconcile: 'getNodesForMachineSet' },
    },
    getNodesForMachineSet: {
      description: "Reads each Node's config and daemon",
      entry: 'survey',
      always: 'inPlaceUpgradeComplete',
    },
    inPlaceUpgradeComplete: {
      description: 'Sees how far the upgrade has come',
      always: [
        { guard: 'someDegraded', target: 'reportDegraded' },
        { guard: 'hasSpentDaemon', target: 'removeDaemon' },
        { guard: 'allUpgraded', target: 'finish' },
        { target: 'reportProgress' },
      ],
    },
    reportDegraded: {
      description: 'Reports a degraded Node, and starts no other',
      entry: 'reportDegraded',
      on: { ok: 'idle' },
    },
    removeDaemon: {
      description: 'Deletes a daemon pod that is done',
      entry: 'removeDaemon',
      on: { ok: 'inPlaceUpgradeComplete' },
    },
    finish: { description: "Sets the set's current config to the target", entry: 'finish', on: { ok: 'idle' } },
    reportProgress: {
      description: 'Writes the count of upgraded Nodes',
      entry: 'reportProgress',
      on: { ok: 'reconcileInPlaceUpgrade' },
    },
    reconcileInPlaceUpgrade: {
      description: 'Upgrades as many Nodes as may be away at once',
      initial: 'createNamespace',
      on: { ok: '.getNodesToUpgrade' },
      states: {
        createNamespace: { description: 'Keeps a namespace for the daemons', entry: 'createNamespace' },
        getNodesToUpgrade: {
          description: 'Fills the free slots',
          always: [
            { guard: 'nodeMayStart', target: 'setNodesDesiredConfig' },
            { guard: 'daemonNeeded', target: 'createUpgradePod' },
            { target: 'awaitNodes' },
          ],
        },
        setNodesDesiredConfig: { description: 'Tells one Node its desired config', entry: 'startNode' },
        createUpgradePod: { description: 'Runs the daemon on a busy Node', entry: 'startDaemon' },
        awaitNodes: { description: 'Waits for the busy Nodes', entry: 'awaitNodes', always: '#idle' },
      },
    },
  },
});
