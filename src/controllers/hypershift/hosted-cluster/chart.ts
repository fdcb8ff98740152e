import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'hosted-cluster',
  title: 'HostedCluster controller',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: 'Waits for a cluster or one of its pools to change',
      on: {
        reconcile: [
          { guard: 'deleting', target: 'tearDown' },
          { guard: 'nameTaken', target: 'refuse' },
          { guard: 'lacksFinalizer', target: 'addFinalizer' },
          { target: 'checkControlPlane' },
        ],
      },
    },
    refuse: { about: 'Gives up on a name that is taken', entry: 'refuse', always: 'idle' },
    addFinalizer: { about: 'Adds its finalizer', entry: 'addFinalizer', on: { ok: 'checkControlPlane' } },
    checkControlPlane: {
      about: 'Looks for the control plane',
      always: [
        { guard: 'lacksControlPlane', target: 'createNamespace' },
        { guard: 'statusStale', target: 'writeStatus' },
        { target: 'checkPools' },
      ],
    },
    createNamespace: {
      about: 'Creates the namespace for its Machines',
      entry: 'createNamespace',
      on: { ok: 'startServer' },
    },
    startServer: { about: 'Starts the hosted API server', entry: 'startServer', on: { ok: 'createCluster' } },
    createCluster: { about: 'Creates the Cluster API Cluster', entry: 'createCluster', on: { ok: 'writeStatus' } },
    writeStatus: { about: 'Reports the cluster as available', entry: 'writeStatus', on: { ok: 'checkPools' } },
    checkPools: {
      about: 'Looks for a pool that autoscales',
      always: [
        { guard: 'somePoolAutoscales', target: 'checkAutoscaler' },
        { guard: 'autoscalerRuns', target: 'stopAutoscaler' },
        { target: 'idle' },
      ],
    },
    checkAutoscaler: {
      about: "Compares the autoscaler with the cluster's settings",
      always: [{ guard: 'autoscalerAsWanted', target: 'idle' }, { target: 'runAutoscaler' }],
    },
    runAutoscaler: { about: 'Starts the autoscaler, or changes its flags', entry: 'runAutoscaler', on: { ok: 'idle' } },
    stopAutoscaler: { about: 'Stops the autoscaler', entry: 'stopAutoscaler', on: { ok: 'idle' } },
    tearDown: {
      about: 'Takes a deleted cluster apart',
      always: [
        { guard: 'hasLivingPools', target: 'deletePool' },
        { guard: 'poolsRemain', target: 'awaitPools' },
        { target: 'deleteNamespace' },
      ],
    },
    deletePool: { about: 'Deletes one NodePool', entry: 'deletePool', on: { ok: 'tearDown' } },
    awaitPools: { about: 'Waits for the pools to go', entry: 'awaitPools', always: 'idle' },
    deleteNamespace: { about: 'Deletes the control-plane namespace', entry: 'deleteNamespace', on: { ok: 'release' } },
    release: { about: 'Removes its finalizer', entry: 'release', on: { ok: 'idle' } },
  },
});
