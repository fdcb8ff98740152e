import { defineChart, type Chart } from '../../../runtime/chart';
import { gateStates } from '../pause-gate';
import { deletionActions, deletionGuards } from './deletion';
import { provisionActions, provisionGuards } from './provision';
import type { Work } from './work';

export const chart: Chart<Work> = defineChart({
  id: 'mapi-machine',
  title: 'Machine API Machine controller',
  initial: 'idle',
  guards: { ...provisionGuards, ...deletionGuards },
  actions: { ...provisionActions, ...deletionActions },
  states: {
    idle: {
      about: 'Waits for a Machine to change',
      on: { reconcile: [{ guard: 'migrationOn', target: 'pauseGate' }, { target: 'triage' }] },
    },
    ...gateStates('triage'),
    triage: {
      about: 'Reads the Machine',
      always: [
        { guard: 'invalid', target: 'reject' },
        { guard: 'deleting', target: 'markDeleting' },
        { guard: 'lacksFinalizer', target: 'addFinalizer' },
        { guard: 'failed', target: 'stayFailed' },
        { target: 'findInstance' },
      ],
    },
    reject: { about: 'Reports an invalid Machine', entry: 'reject', always: 'idle' },
    addFinalizer: { about: 'Adds its finalizer', entry: 'addFinalizer', on: { ok: 'idle' } },
    stayFailed: { about: 'Leaves a Failed Machine as it is', entry: 'stayFailed', always: 'idle' },
    findInstance: {
      about: 'Asks the cloud for the instance',
      entry: 'findInstance',
      on: {
        ok: [
          { guard: 'instanceExists', target: 'recordInstance' },
          { guard: 'hadInstance', target: 'markUnknown' },
          { guard: 'noPhase', target: 'markProvisioning' },
          { target: 'launch' },
        ],
      },
    },
    markProvisioning: { about: 'Sets phase Provisioning', entry: 'markProvisioning', on: { ok: 'idle' } },
    launch: {
      about: 'Launches an instance',
      entry: 'launch',
      on: { ok: 'recordLaunch', failed: [{ guard: 'worthRetrying', target: 'retryLaunch' }, { target: 'giveUp' }] },
    },
    recordLaunch: { about: "Records the instance's id", entry: 'recordLaunch', on: { ok: 'idle' } },
    retryLaunch: { about: 'Backs off, to try again', entry: 'retryLaunch', always: 'idle' },
    giveUp: { about: 'Takes the refusal as final', entry: 'giveUp', always: 'markUnknown' },
    markUnknown: { about: 'Sets the instance state to Unknown', entry: 'markUnknown', on: { ok: 'markFailed' } },
    markFailed: { about: 'Sets phase Failed', entry: 'markFailed', on: { ok: 'idle' } },
    recordInstance: {
      about: 'Records provider ID, type and zone',
      entry: 'recordInstance',
      on: {
        ok: [
          { guard: 'stillStarting', target: 'awaitInstance' },
          { guard: 'noNode', target: 'markProvisioned' },
          { target: 'markRunning' },
        ],
      },
    },
    awaitInstance: { about: 'Waits for the instance to run', entry: 'awaitInstance', on: { ok: 'idle' } },
    markProvisioned: { about: 'Sets phase Provisioned', entry: 'markProvisioned', on: { ok: 'idle' } },
    markRunning: { about: 'Sets phase Running', entry: 'markRunning', on: { ok: 'idle' } },
    markDeleting: {
      about: 'Sets phase Deleting',
      entry: 'markDeleting',
      on: {
        ok: [
          { guard: 'lacksFinalizer', target: 'idle' },
          { guard: 'notDrained', target: 'awaitDrain' },
          { guard: 'preTerminateHook', target: 'awaitHook' },
          { target: 'terminate' },
        ],
      },
    },
    awaitDrain: { about: 'Waits for the drain', entry: 'awaitDrain', always: 'idle' },
    awaitHook: { about: 'Waits for preTerminate hooks', entry: 'awaitHook', always: 'idle' },
    terminate: {
      about: 'Terminates the instance',
      entry: 'terminate',
      on: {
        ok: [
          { guard: 'instanceExists', target: 'awaitTermination' },
          { guard: 'noNode', target: 'release' },
          { target: 'deleteNode' },
        ],
      },
    },
    awaitTermination: { about: 'Waits for the instance to go', entry: 'awaitTermination', on: { ok: 'idle' } },
    deleteNode: { about: 'Deletes the Node', entry: 'deleteNode', on: { ok: 'release' } },
    release: { about: 'Removes its finalizer', entry: 'release', on: { ok: 'idle' } },
  },
});
