import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { settingsActions, settingsGuards } from './settings-steps';
import { actions, guards } from './steps';
import type { Work } from './work';

const afterPause = [
  { guard: 'paused', target: 'stayPaused' },
  { guard: 'releaseInvalid', target: 'validateReleaseImage' },
  { guard: 'upgrading', target: 'awaitUpgrade' },
  { target: '#reconcileAutoscaler' },
] as const;
const afterStatus = [{ guard: 'clusterPauseDiffers', target: 'pauseCAPICluster' }, ...afterPause] as const;
const fromConfigs = [
  { guard: 'coreConfigStale', target: 'reconcileCoreIgnitionConfig', reenter: true },
  { guard: 'statusStale', target: 'writeStatus' },
  ...afterStatus,
] as const;

const reconcileSettings = {
  id: 'reconcileSettings',
  description: "Follows the cluster's release, pause and settings",
  initial: 'compare',
  states: {
    compare: { description: 'Looks for a change', always: fromConfigs },
    reconcileCoreIgnitionConfig: {
      description: 'Hands a setting to the pools',
      entry: 'writeCoreConfig',
      on: { ok: fromConfigs },
    },
    writeStatus: { description: 'Reports its version and conditions', entry: 'writeStatus', on: { ok: afterStatus } },
    pauseCAPICluster: { description: 'Pauses or unpauses the Cluster', entry: 'pauseCluster', on: { ok: afterPause } },
    stayPaused: { description: 'Stops while paused', entry: 'stayPaused', always: '#idle' },
    validateReleaseImage: { description: 'Refuses the release', entry: 'refuseRelease', always: '#idle' },
    awaitUpgrade: {
      description: 'Lets the control plane upgrade',
      entry: 'awaitUpgrade',
      always: '#reconcileAutoscaler',
    },
  },
} as const;

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...guards, ...settingsGuards }),
  actions: actionsOf({ ...actions, ...settingsActions }),
}).createMachine({
  id: 'hosted-cluster',
  description: 'HostedCluster controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for a cluster or one of its pools to change',
      on: {
        reconcile: [
          { guard: 'deleting', target: 'delete' },
          { guard: 'nameTaken', target: 'refuse' },
          { guard: 'lacksFinalizer', target: 'addFinalizer' },
          { target: 'reconcileControlPlane' },
        ],
      },
    },
    refuse: { description: 'Gives up on a name that is taken', entry: 'refuse', always: 'idle' },
    addFinalizer: { description: 'Adds its finalizer', entry: 'addFinalizer', on: { ok: 'reconcileControlPlane' } },
    reconcileControlPlane: {
      description: 'Brings up the hosted control plane',
      initial: 'checkControlPlane',
      states: {
        checkControlPlane: {
          description: 'Looks for the control plane',
          always: [
            { guard: 'lacksControlPlane', target: 'reconcileControlPlaneNamespace' },
            { target: '#reconcileSettings' },
          ],
        },
        reconcileControlPlaneNamespace: {
          description: 'Creates the namespace for its Machines',
          entry: 'createNamespace',
          on: { ok: 'startServer' },
        },
        startServer: { description: 'Starts the hosted API server', entry: 'startServer', on: { ok: 'createCluster' } },
        createCluster: {
          description: 'Creates the Cluster API Cluster',
          entry: 'createCluster',
          on: { ok: '#reconcileSettings' },
        },
      },
    },
    reconcileSettings,
    reconcileAutoscaler: {
      id: 'reconcileAutoscaler',
      description: 'Runs an autoscaler while a pool needs one',
      initial: 'checkPools',
      on: { ok: 'idle' },
      states: {
        checkPools: {
          description: 'Looks for a pool that autoscales',
          always: [
            { guard: 'somePoolAutoscales', target: 'checkAutoscaler' },
            { guard: 'autoscalerRuns', target: 'stopAutoscaler' },
            { target: '#idle' },
          ],
        },
        checkAutoscaler: {
          description: "Compares the autoscaler with the cluster's settings",
          always: [{ guard: 'autoscalerAsWanted', target: '#idle' }, { target: 'runAutoscaler' }],
        },
        runAutoscaler: { description: 'Starts the autoscaler, or changes its flags', entry: 'runAutoscaler' },
        stopAutoscaler: { description: 'Stops the autoscaler', entry: 'stopAutoscaler' },
      },
    },
    delete: {
      description: 'Takes a deleted cluster apart',
      initial: 'checkPaused',
      states: {
        checkPaused: {
          description: 'Sees whether its Cluster is paused',
          always: [{ guard: 'mustUnpause', target: 'unpauseCluster' }, { target: 'deleteNodePools' }],
        },
        unpauseCluster: {
          description: 'Unpauses the Cluster',
          entry: 'unpauseForDeletion',
          on: { ok: 'deleteNodePools' },
        },
        deleteNodePools: {
          description: 'Sees which pools are left',
          always: [
            { guard: 'hasLivingPools', target: 'deletePool' },
            { guard: 'capiClusterDeleting', target: 'awaitCluster' },
            { guard: 'capiClusterExists', target: 'deleteCluster' },
            { target: 'deleteNamespace' },
          ],
        },
        deletePool: { description: 'Deletes one NodePool', entry: 'deletePool', on: { ok: 'deleteNodePools' } },
        deleteCluster: { description: 'Deletes the Cluster', entry: 'deleteCapiCluster', on: { ok: 'awaitCluster' } },
        awaitCluster: { description: 'Waits for the Cluster to go', entry: 'awaitCapiCluster', always: '#idle' },
        deleteNamespace: {
          description: 'Deletes the control-plane namespace',
          entry: 'deleteNamespace',
          on: { ok: 'removeFinalizer' },
        },
        removeFinalizer: { description: 'Removes its finalizer', entry: 'release', on: { ok: '#idle' } },
      },
    },
  },
});
