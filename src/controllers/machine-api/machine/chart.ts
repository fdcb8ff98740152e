import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { pauseGate } from '../pause-gate';
import { deletionActions, deletionGuards } from './deletion';
import { provisionActions, provisionGuards } from './provision';
import type { Work } from './work';

const triage = [
  { guard: 'invalid', target: 'reject' },
  { guard: 'deleting', target: 'delete' },
  { guard: 'lacksFinalizer', target: 'addFinalizer' },
  { guard: 'failed', target: 'machineIsFailed' },
  { target: 'exists' },
] as const;

/** openshift/machine-api-operator, pkg/controller/machine/controller.go. `exists`, `create`, `update` and `delete` are the actuator's calls. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...provisionGuards, ...deletionGuards }),
  actions: actionsOf({ ...provisionActions, ...deletionActions }),
}).createMachine({
  id: 'mapi-machine',
  description: 'Machine API Machine controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for a Machine to change',
      on: { reconcile: [{ guard: 'migrationOn', target: 'pauseGate' }, ...triage] },
    },
    pauseGate,
    validateMachine: { id: 'reconcile', description: 'Reads the Machine', always: triage },
    reject: { description: 'Reports an invalid Machine', entry: 'reject', always: 'idle' },
    addFinalizer: { description: 'Adds its finalizer', entry: 'addFinalizer', on: { ok: 'idle' } },
    machineIsFailed: { description: 'Leaves a Failed Machine as it is', entry: 'stayFailed', always: 'idle' },
    exists: {
      description: 'Asks the cloud for the instance',
      entry: 'findInstance',
      on: {
        ok: [
          { guard: 'instanceExists', target: 'update' },
          { guard: 'hadInstance', target: 'create.markUnknown' },
          { guard: 'noPhase', target: 'create.markProvisioning' },
          { guard: 'foundTerminated', target: 'create.giveUp' },
          { guard: 'alreadyLaunched', target: 'create.awaitLostInstance' },
          { guard: 'userDataUnnamed', target: 'create.getUserData' },
          { guard: 'misconfigured', target: 'create.giveUp' },
          { guard: 'marketUnreadable', target: 'create.getInstanceMarketOptionsRequest' },
          { target: 'create' },
        ],
      },
    },
    create: {
      description: 'Launches an instance, or fails for good',
      initial: 'launchInstance',
      on: { ok: 'idle' },
      states: {
        markProvisioning: { description: 'Sets phase Provisioning', entry: 'markProvisioning' },
        getUserData: { description: 'Fails for want of a Secret to boot from', entry: 'missUserData', always: '#idle' },
        awaitLostInstance: {
          description: 'Waits for an instance that is gone',
          entry: 'awaitLostInstance',
          always: '#idle',
        },
        getInstanceMarketOptionsRequest: {
          description: 'Panics on a spot request without options',
          entry: 'panic',
          always: '#idle',
        },
        launchInstance: {
          description: 'Launches an instance',
          entry: 'launch',
          on: { ok: 'recordLaunch', failed: [{ guard: 'worthRetrying', target: 'retryLaunch' }, { target: 'giveUp' }] },
        },
        recordLaunch: { description: "Records the instance's id", entry: 'recordLaunch' },
        retryLaunch: { description: 'Backs off, to try again', entry: 'retryLaunch', always: '#idle' },
        giveUp: { description: 'Takes the refusal as final', entry: 'giveUp', always: 'markUnknown' },
        markUnknown: {
          description: 'Sets the instance state to Unknown',
          entry: 'markUnknown',
          on: { ok: 'markFailed' },
        },
        markFailed: { description: 'Sets phase Failed', entry: 'markFailed' },
      },
    },
    update: {
      description: 'Reports on the instance that it found',
      initial: 'recordInstance',
      on: { ok: 'idle' },
      states: {
        recordInstance: {
          description: 'Records provider ID, type and zone',
          entry: 'recordInstance',
          on: {
            ok: [
              { guard: 'stillStarting', target: 'requeueIfInstancePending' },
              { guard: 'noNode', target: 'markProvisioned' },
              { target: 'markRunning' },
            ],
          },
        },
        requeueIfInstancePending: { description: 'Waits for the instance to run', entry: 'awaitInstance' },
        markProvisioned: { description: 'Sets phase Provisioned', entry: 'markProvisioned' },
        markRunning: { description: 'Sets phase Running', entry: 'markRunning' },
      },
    },
    delete: {
      description: 'Takes a deleted Machine apart',
      initial: 'markDeleting',
      on: { ok: 'idle' },
      states: {
        markDeleting: {
          description: 'Sets phase Deleting',
          entry: 'markDeleting',
          on: {
            ok: [
              { guard: 'lacksFinalizer', target: '#idle' },
              { guard: 'notDrained', target: 'awaitDrain' },
              { guard: 'preTerminateHook', target: 'awaitHook' },
              { target: 'getMachineInstances' },
            ],
          },
        },
        awaitDrain: { description: 'Waits for the drain', entry: 'awaitDrain', always: '#idle' },
        awaitHook: { description: 'Waits for preTerminate hooks', entry: 'awaitHook', always: '#idle' },
        getMachineInstances: {
          description: 'Asks the cloud for the instance',
          entry: 'findInstance',
          on: {
            ok: [
              { guard: 'instanceExists', target: 'terminateInstance' },
              { guard: 'noNode', target: 'removeFinalizer' },
              { target: 'deleteNode' },
            ],
          },
        },
        terminateInstance: {
          description: 'Terminates the instance',
          entry: 'terminate',
          on: { ok: 'awaitTermination' },
        },
        awaitTermination: { description: 'Waits for the instance to go', entry: 'awaitTermination' },
        deleteNode: { description: 'Deletes the Node', entry: 'deleteNode', on: { ok: 'removeFinalizer' } },
        removeFinalizer: { description: 'Removes its finalizer', entry: 'release' },
      },
    },
  },
});
