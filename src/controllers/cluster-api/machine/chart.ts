import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { closingActions, closingGuards, patchObject, toPatchObject } from '../common/closing';
import {
  ensureFinalizer,
  ensurePausedCondition,
  openingActions,
  openingGuards,
  unlessClusterComesFirst,
  unlessClusterExists,
} from '../common/opening';
import { deletionActions, deletionGuards } from './deletion';
import { drainActions, drainGuards } from './drain';
import { nodeActions, nodeGuards } from './node';
import { provisioningActions, provisioningGuards } from './provisioning';
import { computeStatus } from './status';
import type { Work } from './work';

const unlessDeleting = [{ guard: 'deleting', target: '#reconcileDelete' }, { target: '#updateStatus' }] as const;

const unlessHooked = [
  { guard: 'hasPreTerminateHook', target: 'awaitPreTerminateHook' },
  { target: 'reconcileDeleteInfrastructure' },
] as const;

const followDrain = [
  { guard: 'drainEvicting', target: 'evictPods', reenter: true },
  { guard: 'drainBlocked', target: 'awaitBudget' },
  { guard: 'drainAwaitingPods', target: 'awaitDrain' },
  { guard: 'drainAwaitingCompletion', target: 'awaitCompletion' },
  { actions: 'finishDrain', target: '#shouldWaitForNodeVolumes' },
] as const;

const drainNode = {
  description: 'Moves the pods off the Node',
  entry: 'startDrain',
  initial: 'cordonNode',
  states: {
    cordonNode: { description: 'Cordons the Node', entry: 'cordon', on: { ok: 'getPodsForEviction' } },
    getPodsForEviction: { description: "Lists the Node's pods", entry: 'listPods', on: { ok: followDrain } },
    evictPods: { description: 'Asks to evict a pod', entry: 'evictPod', on: { ok: followDrain } },
    awaitBudget: { description: 'Asks again in 20 seconds', entry: 'awaitBudget', always: '#updateStatus' },
    awaitDrain: { description: 'Looks again in 20 seconds', entry: 'awaitPods', always: '#updateStatus' },
    awaitCompletion: {
      description: 'Waits for a pod to go by itself',
      entry: 'awaitCompletion',
      always: '#updateStatus',
    },
  },
} as const;

const reconcileDeleteInfrastructure = {
  description: 'Ends the instance, and then the Node',
  initial: 'checkInfra',
  states: {
    checkInfra: {
      description: 'Sees whether the instance is gone',
      entry: 'passPreTerminateHook',
      always: [
        { guard: 'infraTerminating', target: 'awaitTermination' },
        { guard: 'infraExists', target: 'deleteInfra' },
        { guard: 'bootstrapExists', target: 'reconcileDeleteBootstrap' },
        { guard: 'nodeLeftAlone', target: 'removeFinalizer' },
        { target: 'deleteNode' },
      ],
    },
    deleteInfra: {
      description: 'Deletes the infrastructure object',
      entry: 'deleteInfra',
      on: { ok: 'awaitTermination' },
    },
    awaitTermination: {
      description: 'Waits for the instance to go',
      entry: 'awaitTermination',
      always: '#updateStatus',
    },
    reconcileDeleteBootstrap: {
      description: 'Deletes the bootstrap config',
      entry: 'deleteBootstrap',
      on: { ok: '#updateStatus' },
    },
    deleteNode: {
      description: 'Deletes the Node',
      entry: 'deleteNode',
      on: {
        ok: 'removeFinalizer',
        failed: [{ guard: 'nodeDeletionTimedOut', target: 'removeFinalizer' }, { target: '#updateStatus' }],
      },
    },
    removeFinalizer: { description: 'Gives up its finalizer', entry: 'release', always: '#updateStatus' },
  },
} as const;

/** Cluster API v1.11.3, internal/controllers/machine/machine_controller.go. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    ...openingGuards,
    ...provisioningGuards,
    ...nodeGuards,
    ...drainGuards,
    ...deletionGuards,
    ...closingGuards,
  }),
  actions: actionsOf({
    ...openingActions,
    ...provisioningActions,
    ...nodeActions,
    ...drainActions,
    ...deletionActions,
    computeStatus,
    ...closingActions,
  }),
}).createMachine({
  id: 'capi-machine',
  description: 'Machine (Cluster API)',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.updateStatus' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for the Machine, its instance or its Node to change',
      on: {
        reconcile: [
          unlessClusterComesFirst,
          { guard: 'lacksFinalizer', target: 'ensureFinalizer' },
          unlessClusterExists,
          { guard: 'paused', target: 'ensurePausedCondition' },
          { guard: 'bootstrapUnclaimed', target: 'alwaysReconcile.ensureBootstrapOwnership' },
          { guard: 'infraUnclaimed', target: 'alwaysReconcile.ensureExternalOwnership' },
          { target: 'alwaysReconcile' },
        ],
      },
    },
    ensureFinalizer,
    ensurePausedCondition,
    alwaysReconcile: {
      description: 'Follows the bootstrap secret, the instance and the Node',
      entry: 'readBootstrap',
      initial: 'reconcileInfrastructure',
      states: {
        ensureBootstrapOwnership: {
          description: 'Becomes the owner of its bootstrap config',
          entry: 'claimBootstrap',
          on: {
            ok: [{ guard: 'infraUnclaimed', target: 'ensureExternalOwnership' }, { target: 'reconcileInfrastructure' }],
          },
        },
        ensureExternalOwnership: {
          description: 'Becomes the owner of its infrastructure object',
          entry: 'claimInfra',
          on: { ok: 'reconcileInfrastructure' },
        },
        reconcileInfrastructure: {
          description: 'Copies the provider ID, once the instance runs',
          entry: 'readInfra',
          always: [{ guard: 'looksForNode', target: 'reconcileNode' }, ...unlessDeleting],
        },
        reconcileNode: {
          description: 'Looks for the Node with that provider ID',
          entry: 'findNode',
          always: [{ guard: 'nodeDiffers', target: 'patchNode' }, ...unlessDeleting],
        },
        patchNode: { description: "Sets the Node's labels and taints", entry: 'labelNode', on: { ok: unlessDeleting } },
      },
    },
    reconcileDelete: {
      id: 'reconcileDelete',
      description: 'Goes through the stages of deletion from the top',
      entry: 'startDeletion',
      initial: 'isDeleteNodeAllowed',
      states: {
        isDeleteNodeAllowed: {
          description: 'Sees whether there is a Node to care for',
          always: [
            { guard: 'nodeLeftAlone', target: 'skipNode' },
            { guard: 'hasPreDrainHook', target: 'awaitPreDrainHook' },
            { target: 'isNodeDrainAllowed' },
          ],
        },
        skipNode: { description: 'Has nothing to drain', entry: 'skipNode', always: unlessHooked },
        awaitPreDrainHook: {
          description: 'Waits for a pre-drain hook',
          entry: 'awaitPreDrainHook',
          always: '#updateStatus',
        },
        isNodeDrainAllowed: {
          description: 'Decides whether to drain',
          entry: 'passPreDrainHook',
          always: [
            { guard: 'nodeGone', target: 'shouldWaitForNodeVolumes' },
            { guard: 'pastDraining', actions: 'skipLateDrain', target: 'shouldWaitForNodeVolumes' },
            { guard: 'drainSkipped', target: 'shouldWaitForNodeVolumes' },
            { guard: 'drainTimedOut', target: 'nodeDrainTimeoutExceeded' },
            { guard: 'drainCordoning', target: 'drainNode' },
            { target: 'drainNode.getPodsForEviction' },
          ],
        },
        nodeDrainTimeoutExceeded: {
          description: 'Skips the rest of the drain',
          entry: 'giveUpDrain',
          always: 'shouldWaitForNodeVolumes',
        },
        drainNode,
        shouldWaitForNodeVolumes: {
          id: 'shouldWaitForNodeVolumes',
          description: 'Looks for attached volumes',
          always: [{ guard: 'volumesAttached', target: 'awaitVolumes' }, ...unlessHooked],
        },
        awaitVolumes: { description: 'Waits for volumes to detach', entry: 'awaitVolumes', always: '#updateStatus' },
        awaitPreTerminateHook: {
          description: 'Waits for a pre-terminate hook',
          entry: 'awaitPreTerminateHook',
          always: '#updateStatus',
        },
        reconcileDeleteInfrastructure,
      },
    },
    updateStatus: {
      id: 'updateStatus',
      description: 'Works out the phase and conditions',
      entry: 'computeStatus',
      always: toPatchObject,
    },
    patchObject,
  },
});
