import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { syncClosing, syncOpening } from '../sync/stages';
import type { Work } from './convert';
import { actions, guards } from './steps';

const afterStatuses = [
  { guard: 'syncUnrecorded', target: '#applySynchronizedCondition' },
  { target: '#idle' },
] as const;
const afterStatus = [
  { guard: 'infraStatusDiffers', target: 'ensureInfraMachineStatusUpdated' },
  ...afterStatuses,
] as const;
const afterInfra = [{ guard: 'statusDiffers', target: 'ensureMachineStatusUpdated' }, ...afterStatus] as const;
const afterMirror = [
  { guard: 'infraSpecOutdated', target: 'ensureInfraMachineDeleted' },
  { guard: 'infraDiffers', target: 'ensureInfraMachine' },
  ...afterInfra,
] as const;

/** reconcileMAPIMachinetoCAPIMachine and reconcileCAPIMachinetoMAPIMachine. */
const reconcileMirror = {
  description: 'Makes the mirror equal to the authoritative Machine',
  initial: 'convert',
  on: { failed: 'reportProblem' },
  states: {
    convert: {
      description: 'Converts the authoritative Machine',
      entry: 'convert',
      always: [
        { guard: 'mirrorMissing', target: 'ensureMachine' },
        { guard: 'mirrorDiffers', target: 'ensureMachineSpecUpdated' },
        ...afterMirror,
      ],
    },
    missOwner: { description: 'Fails, for want of an owner to give the mirror', entry: 'missOwner', always: '#idle' },
    ensureMachine: {
      description: 'Creates the mirror',
      entry: 'createMirror',
      on: {
        ok: [
          { guard: 'infraDiffers', target: 'ensureInfraMachine' },
          { guard: 'statusDiffers', target: 'ensureMachineStatusUpdated' },
          { target: '#applySynchronizedCondition' },
        ],
      },
    },
    ensureMachineSpecUpdated: {
      description: 'Overwrites the mirror',
      entry: 'overwriteMirror',
      on: { ok: afterMirror },
    },
    ensureInfraMachine: { description: 'Writes the AWSMachine', entry: 'writeInfra', on: { ok: afterInfra } },
    ensureInfraMachineDeleted: {
      description: 'Deletes an outdated AWSMachine',
      entry: 'discardInfra',
      on: { ok: 'stripOldInfra' },
    },
    stripOldInfra: { description: 'Removes all its finalizers', entry: 'stripOldInfra', on: { ok: '#reportProgress' } },
    ensureMachineStatusUpdated: { description: 'Copies the status', entry: 'mirrorStatus', on: { ok: afterStatus } },
    ensureInfraMachineStatusUpdated: {
      description: "Copies the instance's status",
      entry: 'mirrorInfraStatus',
      on: { ok: afterStatuses },
    },
  },
} as const;

const reconcileDeletion = {
  description: 'Deletes the other Machine too, and lets both go',
  initial: 'readPair',
  states: {
    readPair: {
      description: 'Sees which Machine is deleted, and which leads',
      always: [
        { guard: 'machineApiLive', target: 'deleteMapi' },
        { guard: 'clusterApiGone', target: 'releaseMapi' },
        { guard: 'machineApiLeads', target: 'reconcileMAPItoCAPIMachineDeletion' },
        { guard: 'clusterApiLive', target: 'deleteOriginal' },
        { guard: 'providerStillDeleting', target: 'awaitOriginal' },
        { target: 'reconcileCAPItoMAPIMachineDeletion' },
      ],
    },
    deleteMapi: { description: 'Deletes the Machine API Machine too', entry: 'deleteMapi', on: { ok: '#idle' } },
    deleteOriginal: { description: 'Deletes the Cluster API Machine too', entry: 'deleteCapi', on: { ok: '#idle' } },
    reconcileMAPItoCAPIMachineDeletion: {
      description: 'The Machine API is authoritative: it drains and terminates',
      initial: 'deleteMirror',
      states: {
        deleteMirror: {
          description: 'Deletes the Cluster API mirror too',
          entry: 'deleteCapi',
          on: { ok: 'deleteMirrorInfra' },
        },
        deleteMirrorInfra: {
          description: "Deletes the mirror's AWSMachine",
          entry: 'deleteInfra',
          on: { ok: [{ guard: 'machineApiStillDeleting', target: '#awaitOriginal' }, { target: 'stripProvider' }] },
        },
        stripProvider: {
          description: "Removes the paused provider's finalizer",
          entry: 'stripProvider',
          on: { ok: 'stripCapi' },
        },
        stripCapi: {
          description: "Removes paused Cluster API's finalizer",
          entry: 'stripCapi',
          on: { ok: 'releaseMirror' },
        },
        releaseMirror: {
          description: 'Releases the Cluster API mirror',
          entry: 'releaseCapi',
          on: { ok: 'releaseMirrorInfra' },
        },
        releaseMirrorInfra: {
          description: "Releases the mirror's AWSMachine",
          entry: 'releaseInfra',
          on: { ok: '#releaseMapi' },
        },
      },
    },
    reconcileCAPItoMAPIMachineDeletion: {
      description: 'Cluster API is authoritative',
      initial: 'releaseInfra',
      states: {
        releaseInfra: {
          description: 'Releases the AWSMachine',
          entry: 'releaseInfra',
          on: { ok: [{ guard: 'clusterApiStillDeleting', target: '#awaitOriginal' }, { target: 'stripMapi' }] },
        },
        stripMapi: {
          description: "Removes the paused Machine API's finalizer",
          entry: 'stripMapi',
          on: { ok: '#releaseMapi' },
        },
      },
    },
    awaitOriginal: {
      id: 'awaitOriginal',
      description: 'Waits for the authoritative API to finish',
      entry: 'awaitOriginal',
      always: '#idle',
    },
    releaseMapi: {
      id: 'releaseMapi',
      description: 'Releases the Machine API Machine',
      entry: 'releaseMapi',
      on: { ok: [{ guard: 'clusterApiLeads', target: 'releaseOriginal' }, { target: '#idle' }] },
    },
    releaseOriginal: { description: 'Releases the Cluster API Machine', entry: 'releaseCapi', on: { ok: '#idle' } },
  },
} as const;

/** openshift/cluster-capi-operator, pkg/controllers/machinesync. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'machine-sync',
  description: 'Machine sync controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for either Machine to change',
      on: {
        reconcile: [
          { guard: 'getsNoMirror', target: 'leaveUnmirrored' },
          { guard: 'authorityUnsettled', target: 'standBy' },
          { guard: 'deletionToPassOn', target: 'reconcileDeletion' },
          { guard: 'lacksSyncFinalizer', target: 'ensureSyncFinalizer' },
          { guard: 'ownerHasNoMirror', target: 'reconcileMirror.missOwner' },
          { guard: 'unconvertible', target: 'reportProblem' },
          { target: 'reconcileMirror' },
        ],
      },
    },
    leaveUnmirrored: { description: 'Leaves a Cluster API Machine alone', entry: 'leaveUnmirrored', always: 'idle' },
    ...syncOpening,
    reconcileMirror,
    ...syncClosing,
    reportProgress: {
      id: 'reportProgress',
      description: 'Sets Synchronized to Unknown',
      entry: 'reportProgress',
      on: { ok: 'idle' },
    },
    reconcileDeletion,
  },
});
