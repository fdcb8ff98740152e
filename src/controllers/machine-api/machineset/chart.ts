import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { pauseGate } from '../pause-gate';
import { actions, guards, type Work } from './steps';

interface Onward {
  guard?: 'moreToSend' | 'someFailed';
  target: string;
  reenter?: true;
}

/** One call that fails stops none of the others. */
function afterSending(state: string): Record<'ok' | 'failed', Onward[]> {
  const next: Onward = { guard: 'moreToSend', target: state, reenter: true };
  return {
    ok: [next, { guard: 'someFailed', target: 'reportError' }, { target: 'awaitCache' }],
    failed: [next, { target: 'reportError' }],
  };
}

/** openshift/machine-api-operator, pkg/controller/machineset/controller.go. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'mapi-machineset',
  description: 'Machine API MachineSet controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for the set or one of its Machines to change',
      on: {
        reconcile: [
          { guard: 'deleting', target: 'leaveToCollector' },
          { guard: 'migrationOn', target: 'pauseGate' },
          { target: 'syncReplicas' },
        ],
      },
    },
    leaveToCollector: { description: 'Leaves a deleted set alone', entry: 'leaveToCollector', always: 'idle' },
    pauseGate,
    syncReplicas: {
      id: 'reconcile',
      description: 'Lists its Machines, but not deleting ones, and creates or deletes some',
      entry: 'listMembers',
      initial: 'compare',
      on: { failed: '.reportError' },
      states: {
        compare: {
          description: 'Compares the count with replicas',
          always: [
            { guard: 'invalid', target: 'reject' },
            { guard: 'hasOrphan', target: 'adoptOrphan' },
            { guard: 'tooFew', target: 'createMachine' },
            { guard: 'tooMany', target: 'getMachinesToDeletePrioritized' },
            { target: '#updateMachineSetStatus' },
          ],
        },
        reject: { description: 'Reports an invalid set', entry: 'reject', always: '#idle' },
        adoptOrphan: {
          description: 'Adopts one ownerless Machine',
          entry: 'adopt',
          on: { ok: 'compare', failed: '#idle' },
        },
        createMachine: {
          description: 'Creates one Machine',
          entry: 'create',
          on: afterSending('createMachine'),
        },
        getMachinesToDeletePrioritized: {
          description: 'Ranks Machines by the delete policy',
          entry: 'rank',
          always: 'deleteMachine',
        },
        deleteMachine: {
          description: 'Deletes one Machine',
          entry: 'delete',
          on: afterSending('deleteMachine'),
        },
        awaitCache: {
          description: 'Waits to see its own writes',
          entry: 'awaitCache',
          on: { ok: '#updateMachineSetStatus' },
        },
        reportError: { description: 'Emits a warning', entry: 'reportError', always: '#updateMachineSetStatus' },
      },
    },
    updateMachineSetStatus: {
      id: 'updateMachineSetStatus',
      description: 'Writes the counts that the reconcile began with',
      entry: 'report',
      on: { ok: [{ guard: 'readyButNotAvailable', target: 'awaitMinReady' }, { target: 'idle' }] },
    },
    awaitMinReady: { description: 'Waits out minReadySeconds', entry: 'awaitMinReady', always: 'idle' },
  },
});
