import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import * as ownership from './ownership';
import * as status from './status';
import * as updates from './updates';
import * as validation from './validation';
import type { Work } from './work';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    ...ownership.guards,
    ...validation.guards,
    ...updates.guards,
    masterUnreadable: ({ problem }: Work) => problem !== undefined,
  }),
  actions: actionsOf({ ...ownership.actions, ...validation.actions, ...updates.actions, ...status.actions }),
}).createMachine({
  id: 'controlplane-machineset',
  description: 'ControlPlaneMachineSet controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for the set, a master or its Node to change',
      on: {
        reconcile: [
          { guard: 'deleting', target: 'reconcileDelete' },
          { guard: 'lacksFinalizer', target: 'ensureFinalizer' },
          { guard: 'masterUnreadable', target: 'failSurvey' },
          { target: 'validateClusterState' },
        ],
      },
    },
    reconcileDelete: {
      description: 'Lets go of the masters, which stay',
      initial: 'next',
      states: {
        next: {
          description: 'Looks for a master that it still owns',
          always: [{ guard: 'masterToReown', target: 'release' }, { target: 'removeFinalizer' }],
        },
        release: { description: 'Removes its owner reference', entry: 'release', on: { ok: 'next' } },
        removeFinalizer: { description: 'Lets the set go', entry: 'removeFinalizer', on: { ok: '#reportOperator' } },
      },
    },
    ensureFinalizer: { description: 'Adds its finalizer', entry: 'addFinalizer', on: { ok: 'idle' } },
    failSurvey: {
      id: 'failSurvey',
      description: 'Fails, since a master has no index or has lost its Node',
      entry: 'failSurvey',
      always: 'updateStatus',
    },
    validateClusterState: {
      description: 'Stops unless it is safe and allowed to act',
      initial: 'check',
      states: {
        check: {
          description: 'Looks over the masters and their Nodes',
          always: [
            { guard: 'noneReady', target: 'noReadyMachines' },
            { guard: 'nodeUnmanaged', target: 'unmanagedNodes' },
            { guard: 'tooManyIndexes', target: 'excessIndexes' },
            { guard: 'twoUpdatedUnderOnDelete', target: 'excessUpdatedReplicas' },
            { guard: 'replacementFailed', target: 'failedReplacement' },
            { guard: 'inactive', target: 'inactive' },
            { target: '#ensureOwnerReferences' },
          ],
        },
        noReadyMachines: { description: 'No master is ready', entry: 'noReadyMachines', always: '#updateStatus' },
        unmanagedNodes: {
          description: 'A control-plane Node has no Machine',
          entry: 'unmanagedNodes',
          always: '#updateStatus',
        },
        excessIndexes: { description: 'More indexes than replicas', entry: 'excessIndexes', always: '#updateStatus' },
        excessUpdatedReplicas: {
          description: 'An index has two good masters',
          entry: 'excessUpdatedReplicas',
          always: '#updateStatus',
        },
        failedReplacement: { description: 'A successor failed', entry: 'failedReplacement', always: '#updateStatus' },
        inactive: { description: 'The set is Inactive', entry: 'stayInactive', always: '#updateStatus' },
      },
    },
    ensureOwnerReferences: {
      id: 'ensureOwnerReferences',
      description: 'Becomes the owner of every master',
      initial: 'next',
      on: { failed: 'updateStatus' },
      states: {
        next: {
          description: 'Looks for a master with no controller',
          always: [{ guard: 'masterToReown', target: 'adopt' }, { target: '#reconcileMachineUpdates' }],
        },
        adopt: { description: 'Adds its owner reference', entry: 'adopt', on: { ok: 'next' } },
      },
    },
    reconcileMachineUpdates: {
      id: 'reconcileMachineUpdates',
      description: 'Applies the strategy to each index, lowest first',
      initial: 'nextIndex',
      on: { failed: 'updateStatus' },
      states: {
        nextIndex: {
          description: 'Takes the next index',
          entry: 'nextIndex',
          always: [
            { guard: 'allIndexesSeen', target: '#updateStatus' },
            { guard: 'masterReplaced', target: 'deleteReplacedMachine' },
            { target: 'assess' },
          ],
        },
        deleteReplacedMachine: {
          description: 'Deletes the master that is no longer needed',
          entry: 'deleteReplaced',
          on: { ok: 'assess' },
        },
        assess: {
          description: 'Decides whether the index needs a new master',
          always: [
            { guard: 'masterPending', target: 'waitForReadyMachine' },
            { guard: 'masterLeaving', target: 'waitForRemoveMachine' },
            { guard: 'indexServed', target: 'nextIndex' },
            { guard: 'outdatedUnderOnDelete', target: 'waitForDeletion' },
            { guard: 'severalUnderOnDelete', target: 'nextIndex' },
            { guard: 'surgeUsedUp', target: 'waitForCapacity' },
            { target: 'checkForExistingReplacement' },
          ],
        },
        waitForReadyMachine: {
          description: 'Waits for a master to be ready',
          entry: 'awaitReady',
          always: 'nextIndex',
        },
        waitForRemoveMachine: {
          description: 'Waits for the old one to go',
          entry: 'awaitRemoval',
          always: 'nextIndex',
        },
        waitForDeletion: { description: 'Waits for someone to delete it', entry: 'awaitDeletion', always: 'nextIndex' },
        waitForCapacity: { description: 'Waits for room to surge', entry: 'awaitCapacity', always: 'nextIndex' },
        checkForExistingReplacement: {
          description: 'Asks the server whether a successor exists already',
          entry: 'readMasters',
          on: {
            ok: [
              { guard: 'masterUnreadable', target: '#failSurvey' },
              { guard: 'replacementExists', target: 'nextIndex' },
              { target: 'createMachine' },
            ],
          },
        },
        createMachine: { description: 'Creates a master', entry: 'createMachine', on: { ok: 'nextIndex' } },
      },
    },
    updateStatus: {
      id: 'updateStatus',
      description: 'Writes its counts and conditions',
      entry: 'writeStatus',
      on: { ok: 'reportOperator' },
    },
    reportOperator: {
      id: 'reportOperator',
      description: 'Updates its ClusterOperator',
      entry: 'reportOperator',
      on: { ok: 'idle' },
    },
  },
});
