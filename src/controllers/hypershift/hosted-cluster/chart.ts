import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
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
            { guard: 'statusStale', target: 'writeStatus' },
            { target: '#reconcileAutoscaler' },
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
          on: { ok: 'writeStatus' },
        },
        writeStatus: {
          description: 'Reports the cluster as available',
          entry: 'writeStatus',
          on: { ok: '#reconcileAutoscaler' },
        },
      },
    },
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
          always: [{ guard: 'capiClusterPaused', target: 'unpauseCluster' }, { target: 'deleteNodePools' }],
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
