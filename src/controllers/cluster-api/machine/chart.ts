import { defineChart, type Chart } from '../../../runtime/chart';
import { closingActions, closingGuards, closingStates, toClosing } from '../common/closing';
import { openingActions, openingGuards, openingStates } from '../common/opening';
import { deletionActions, deletionGuards } from './deletion';
import { drainActions, drainGuards } from './drain';
import { provisioningActions, provisioningGuards } from './provisioning';
import { computeStatus } from './status';
import type { Work } from './work';

const unlessDeleting = [{ guard: 'deleting', target: 'startDeletion' }, { target: 'computeStatus' }] as const;

const whileEvicting = [
  { guard: 'podToEvict', target: 'evictPod' },
  { guard: 'podsRemain', target: 'awaitDrain' },
  { target: 'finishDrain' },
] as const;

export const chart: Chart<Work> = defineChart({
  id: 'capi-machine',
  title: 'Machine (Cluster API)',
  initial: 'idle',
  onFailure: 'computeStatus',
  guards: { ...openingGuards, ...provisioningGuards, ...drainGuards, ...deletionGuards, ...closingGuards },
  actions: {
    ...openingActions,
    ...provisioningActions,
    ...drainActions,
    ...deletionActions,
    computeStatus,
    ...closingActions,
  },
  states: {
    idle: {
      about: 'Waits for the Machine, its instance or its Node to change',
      on: {
        reconcile: [
          { guard: 'lacksFinalizer', target: 'addFinalizer' },
          { guard: 'paused', target: 'reportPaused' },
          { target: 'readBootstrap' },
        ],
      },
    },
    ...openingStates,
    readBootstrap: {
      about: "Copies the bootstrap secret's name",
      entry: 'readBootstrap',
      always: [{ guard: 'infraUnclaimed', target: 'claimInfra' }, { target: 'readInfra' }],
    },
    claimInfra: {
      about: 'Becomes the owner of its infrastructure object',
      entry: 'claimInfra',
      on: { ok: 'readInfra' },
    },
    readInfra: {
      about: 'Copies the provider ID, once the instance runs',
      entry: 'readInfra',
      always: [{ guard: 'hasProviderId', target: 'findNode' }, ...unlessDeleting],
    },
    findNode: {
      about: 'Looks for the Node with that provider ID',
      entry: 'findNode',
      always: [{ guard: 'nodeUnlabelled', target: 'labelNode' }, ...unlessDeleting],
    },
    labelNode: { about: 'Copies labels to the Node', entry: 'labelNode', on: { ok: unlessDeleting } },
    startDeletion: {
      about: 'Goes through the stages of deletion from the top',
      entry: 'startDeletion',
      always: [
        { guard: 'nodeLeftAlone', target: 'checkPreTerminateHook' },
        { guard: 'hasPreDrainHook', target: 'awaitPreDrainHook' },
        { target: 'checkDrain' },
      ],
    },
    awaitPreDrainHook: { about: 'Waits for a pre-drain hook', entry: 'awaitPreDrainHook', always: 'computeStatus' },
    checkDrain: {
      about: 'Decides whether to drain',
      entry: 'passPreDrainHook',
      always: [
        { guard: 'drainExcluded', target: 'checkVolumes' },
        { guard: 'drainTimedOut', target: 'giveUpDrain' },
        { target: 'startDrain' },
      ],
    },
    giveUpDrain: { about: 'Skips the rest of the drain', entry: 'giveUpDrain', always: 'checkVolumes' },
    startDrain: {
      about: 'Notes when the drain began',
      entry: 'startDrain',
      always: [{ guard: 'nodeSchedulable', target: 'cordon' }, { target: 'listPods' }],
    },
    cordon: { about: 'Cordons the Node', entry: 'cordon', on: { ok: 'listPods' } },
    listPods: { about: "Lists the Node's pods", entry: 'listPods', on: { ok: whileEvicting } },
    evictPod: {
      about: 'Asks to evict a pod',
      entry: 'evictPod',
      on: { ok: [{ guard: 'podToEvict', target: 'evictPod' }, { target: 'awaitDrain' }] },
    },
    awaitDrain: { about: 'Looks again in 20 seconds', entry: 'awaitDrain', always: 'computeStatus' },
    finishDrain: { about: 'Finds the Node drained', entry: 'finishDrain', always: 'checkVolumes' },
    checkVolumes: {
      about: 'Looks for attached volumes',
      always: [{ guard: 'volumesAttached', target: 'awaitVolumes' }, { target: 'checkPreTerminateHook' }],
    },
    awaitVolumes: { about: 'Waits for volumes to detach', entry: 'awaitVolumes', always: 'computeStatus' },
    checkPreTerminateHook: {
      about: 'Looks for a pre-terminate hook',
      always: [{ guard: 'hasPreTerminateHook', target: 'awaitPreTerminateHook' }, { target: 'checkInfra' }],
    },
    awaitPreTerminateHook: {
      about: 'Waits for a pre-terminate hook',
      entry: 'awaitPreTerminateHook',
      always: 'computeStatus',
    },
    checkInfra: {
      about: 'Sees whether the instance is gone',
      entry: 'passPreTerminateHook',
      always: [
        { guard: 'infraTerminating', target: 'awaitTermination' },
        { guard: 'infraExists', target: 'deleteInfra' },
        { guard: 'nodeLeftAlone', target: 'release' },
        { target: 'deleteNode' },
      ],
    },
    deleteInfra: { about: 'Deletes the infrastructure object', entry: 'deleteInfra', on: { ok: 'awaitTermination' } },
    awaitTermination: { about: 'Waits for the instance to go', entry: 'awaitTermination', always: 'computeStatus' },
    deleteNode: {
      about: 'Deletes the Node',
      entry: 'deleteNode',
      on: {
        ok: 'release',
        failed: [{ guard: 'nodeDeletionTimedOut', target: 'release' }, { target: 'computeStatus' }],
      },
    },
    release: { about: 'Gives up its finalizer', entry: 'release', always: 'computeStatus' },
    computeStatus: { about: 'Works out the phase and conditions', entry: 'computeStatus', always: toClosing },
    ...closingStates,
  },
});
