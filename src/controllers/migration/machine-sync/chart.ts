import { defineChart, type Chart } from '../../../runtime/chart';
import type { Work } from './convert';
import { actions, guards } from './steps';

const AFTER_STATUSES = [{ guard: 'syncUnrecorded', target: 'recordSync' }, { target: 'idle' }] as const;
const AFTER_STATUS = [{ guard: 'infraStatusDiffers', target: 'mirrorInfraStatus' }, ...AFTER_STATUSES] as const;
const AFTER_INFRA = [{ guard: 'statusDiffers', target: 'mirrorStatus' }, ...AFTER_STATUS] as const;
const AFTER_TWIN = [
  { guard: 'infraSpecOutdated', target: 'discardInfra' },
  { guard: 'infraDiffers', target: 'writeInfra' },
  ...AFTER_INFRA,
] as const;

export const chart: Chart<Work> = defineChart({
  id: 'machine-sync',
  title: 'Machine sync controller',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: 'Waits for either Machine to change',
      on: {
        reconcile: [
          { guard: 'getsNoMirror', target: 'leaveUnmirrored' },
          { guard: 'authorityUnsettled', target: 'standBy' },
          { guard: 'eitherDeleting', target: 'deletion' },
          { guard: 'lacksSyncFinalizer', target: 'addFinalizer' },
          { target: 'convert' },
        ],
      },
    },
    leaveUnmirrored: { about: 'Leaves a Cluster API Machine alone', entry: 'leaveUnmirrored', always: 'idle' },
    standBy: { about: 'Does nothing without a settled authority', entry: 'standBy', always: 'idle' },
    addFinalizer: {
      about: 'Adds its finalizer to one object',
      entry: 'addFinalizer',
      on: { ok: [{ guard: 'lacksSyncFinalizer', target: 'addFinalizer' }, { target: 'idle' }] },
    },
    convert: {
      about: 'Converts the authoritative Machine',
      entry: 'convert',
      always: [
        { guard: 'ownerHasNoMirror', target: 'missOwner' },
        { guard: 'unconvertible', target: 'reportProblem' },
        { guard: 'twinMissing', target: 'createTwin' },
        { guard: 'twinDiffers', target: 'overwriteTwin' },
        ...AFTER_TWIN,
      ],
    },
    missOwner: { about: 'Fails, for want of an owner to give the mirror', entry: 'missOwner', always: 'idle' },
    createTwin: {
      about: 'Creates the twin',
      entry: 'createTwin',
      on: {
        ok: [
          { guard: 'infraDiffers', target: 'writeInfra' },
          { guard: 'statusDiffers', target: 'mirrorStatus' },
          { target: 'recordSync' },
        ],
        failed: 'reportProblem',
      },
    },
    overwriteTwin: {
      about: 'Overwrites the mirror',
      entry: 'overwriteTwin',
      on: { ok: AFTER_TWIN, failed: 'reportProblem' },
    },
    writeInfra: {
      about: 'Writes the AWSMachine',
      entry: 'writeInfra',
      on: { ok: AFTER_INFRA, failed: 'reportProblem' },
    },
    discardInfra: {
      about: 'Deletes an outdated AWSMachine',
      entry: 'discardInfra',
      on: { ok: 'stripOldInfra', failed: 'reportProblem' },
    },
    stripOldInfra: {
      about: 'Removes all its finalizers',
      entry: 'stripOldInfra',
      on: { ok: 'reportProgress', failed: 'reportProblem' },
    },
    reportProgress: { about: 'Sets Synchronized to Unknown', entry: 'reportProgress', on: { ok: 'idle' } },
    mirrorStatus: {
      about: 'Copies the status',
      entry: 'mirrorStatus',
      on: { ok: AFTER_STATUS, failed: 'reportProblem' },
    },
    mirrorInfraStatus: {
      about: "Copies the instance's status",
      entry: 'mirrorInfraStatus',
      on: { ok: AFTER_STATUSES, failed: 'reportProblem' },
    },
    recordSync: { about: 'Sets Synchronized and its generation', entry: 'recordSync', on: { ok: 'idle' } },
    reportProblem: { about: 'Sets Synchronized to False', entry: 'reportProblem', on: { ok: 'idle' } },
    deletion: {
      about: 'Sees which Machine is deleted, and which leads',
      always: [
        { guard: 'machineApiTwinLive', target: 'deleteMapi' },
        { guard: 'clusterApiTwinGone', target: 'releaseMapi' },
        { guard: 'machineApiLeads', target: 'deleteMirror' },
        { guard: 'clusterApiTwinLive', target: 'deleteOriginal' },
        { guard: 'providerStillDeleting', target: 'awaitOriginal' },
        { target: 'releaseInfra' },
      ],
    },
    deleteMapi: { about: 'Deletes the Machine API Machine too', entry: 'deleteMapi', on: { ok: 'idle' } },
    awaitOriginal: { about: 'Waits for the authoritative API to finish', entry: 'awaitOriginal', always: 'idle' },

    // The Machine API is authoritative: it drains and terminates.
    deleteMirror: { about: 'Deletes the Cluster API mirror too', entry: 'deleteCapi', on: { ok: 'deleteMirrorInfra' } },
    deleteMirrorInfra: {
      about: "Deletes the mirror's AWSMachine",
      entry: 'deleteInfra',
      on: { ok: [{ guard: 'machineApiStillDeleting', target: 'awaitOriginal' }, { target: 'stripProvider' }] },
    },
    stripProvider: {
      about: "Removes the paused provider's finalizer",
      entry: 'stripProvider',
      on: { ok: 'stripCapi' },
    },
    stripCapi: { about: "Removes paused Cluster API's finalizer", entry: 'stripCapi', on: { ok: 'releaseMirror' } },
    releaseMirror: { about: 'Releases the Cluster API mirror', entry: 'releaseCapi', on: { ok: 'releaseMirrorInfra' } },
    releaseMirrorInfra: { about: "Releases the mirror's AWSMachine", entry: 'releaseInfra', on: { ok: 'releaseMapi' } },
    releaseMapi: {
      about: 'Releases the Machine API Machine',
      entry: 'releaseMapi',
      on: { ok: [{ guard: 'clusterApiLeads', target: 'releaseOriginal' }, { target: 'idle' }] },
    },

    // Cluster API is authoritative.
    deleteOriginal: { about: 'Deletes the Cluster API Machine too', entry: 'deleteCapi', on: { ok: 'idle' } },
    releaseInfra: {
      about: 'Releases the AWSMachine',
      entry: 'releaseInfra',
      on: { ok: [{ guard: 'clusterApiStillDeleting', target: 'awaitOriginal' }, { target: 'stripMapi' }] },
    },
    stripMapi: { about: "Removes the paused Machine API's finalizer", entry: 'stripMapi', on: { ok: 'releaseMapi' } },
    releaseOriginal: { about: 'Releases the Cluster API Machine', entry: 'releaseCapi', on: { ok: 'idle' } },
  },
});
