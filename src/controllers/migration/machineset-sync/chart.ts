import { defineChart, type Chart } from '../../../runtime/chart';
import type { Work } from './convert';
import { actions, guards } from './steps';

const AFTER_STATUS = [{ guard: 'syncUnrecorded', target: 'recordSync' }, { target: 'idle' }] as const;
const AFTER_TWIN = [
  { guard: 'templateOutdated', target: 'deleteOldTemplate' },
  { guard: 'statusDiffers', target: 'mirrorStatus' },
  ...AFTER_STATUS,
] as const;
const AFTER_TEMPLATE = [
  { guard: 'twinMissing', target: 'createTwin' },
  { guard: 'twinDiffers', target: 'overwriteTwin' },
  ...AFTER_TWIN,
] as const;
const MIRROR_DELETED = [{ guard: 'hypotheticallyDetaches', target: 'detach' }, { target: 'freeOriginal' }] as const;

export const chart: Chart<Work> = defineChart({
  id: 'machineset-sync',
  title: 'MachineSet sync controller',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: 'Waits for either set to change',
      on: {
        reconcile: [
          { guard: 'authorityUnsettled', target: 'standBy' },
          { guard: 'eitherDeleting', target: 'deletion' },
          { guard: 'lacksSyncFinalizer', target: 'addFinalizer' },
          { guard: 'clusterApiLeads', target: 'convertToMapi' },
          { target: 'convertToCapi' },
        ],
      },
    },
    standBy: { about: 'Does nothing without a settled authority', entry: 'standBy', always: 'idle' },
    addFinalizer: {
      about: 'Adds its finalizer to one set',
      entry: 'addFinalizer',
      on: { ok: [{ guard: 'lacksSyncFinalizer', target: 'addFinalizer' }, { target: 'idle' }] },
    },
    convertToCapi: {
      about: 'Converts the Machine API set',
      entry: 'convertToCapi',
      always: [
        { guard: 'unconvertible', target: 'reportProblem' },
        { guard: 'templateDiffers', target: 'writeTemplate' },
        ...AFTER_TEMPLATE,
      ],
    },
    convertToMapi: {
      about: 'Converts the Cluster API set',
      entry: 'convertToMapi',
      always: [
        { guard: 'unconvertible', target: 'reportProblem' },
        { guard: 'twinDiffers', target: 'overwriteTwin' },
        { guard: 'statusDiffers', target: 'mirrorStatus' },
        ...AFTER_STATUS,
      ],
    },
    writeTemplate: {
      about: 'Writes the infrastructure template',
      entry: 'writeTemplate',
      on: { ok: AFTER_TEMPLATE, failed: 'reportProblem' },
    },
    createTwin: {
      about: 'Creates the Cluster API set',
      entry: 'createTwin',
      on: { ok: AFTER_TWIN, failed: 'reportProblem' },
    },
    overwriteTwin: {
      about: 'Overwrites the mirror',
      entry: 'overwriteTwin',
      on: { ok: AFTER_TWIN, failed: 'reportProblem' },
    },
    deleteOldTemplate: { about: 'Deletes an outdated template', entry: 'deleteTemplate', on: { ok: AFTER_TWIN } },
    mirrorStatus: {
      about: 'Copies the counts',
      entry: 'mirrorStatus',
      on: { ok: AFTER_STATUS, failed: 'reportProblem' },
    },
    recordSync: { about: 'Sets Synchronized and its generation', entry: 'recordSync', on: { ok: 'idle' } },
    reportProblem: { about: 'Sets Synchronized to False', entry: 'reportProblem', on: { ok: 'idle' } },
    deletion: {
      about: 'Sees which set is deleted, and which leads',
      always: [
        { guard: 'machineApiTwinLive', target: 'deleteMapi' },
        { guard: 'clusterApiTwinGone', target: 'unwind' },
        { guard: 'machineApiLeads', target: 'deleteCapi' },
        { guard: 'clusterApiTwinLive', target: 'mirrorDeleted' },
        { guard: 'clusterApiStillDeleting', target: 'awaitOriginal' },
        { target: 'unwind' },
      ],
    },
    deleteMapi: { about: 'Deletes the Machine API set too', entry: 'deleteMapi', on: { ok: 'idle' } },
    deleteCapi: { about: 'Deletes the Cluster API mirror too', entry: 'deleteCapi', on: { ok: 'stripCapi' } },
    stripCapi: { about: "Removes the paused mirror's finalizer", entry: 'stripCapi', on: { ok: 'unwind' } },
    awaitOriginal: { about: 'Waits for Cluster API to finish', entry: 'awaitOriginal', always: 'idle' },
    unwind: {
      about: 'Looks for what is left of the pair',
      always: [
        { guard: 'templateLeft', target: 'deleteTemplate' },
        { guard: 'clusterApiTwinGone', target: 'releaseMapi' },
        { target: 'releaseCapi' },
      ],
    },
    deleteTemplate: { about: 'Deletes one template', entry: 'deleteTemplate', on: { ok: 'unwind' } },
    releaseCapi: {
      about: 'Releases the Cluster API set',
      entry: 'releaseCapi',
      on: { ok: [{ guard: 'machineApiLeads', target: 'idle' }, { target: 'releaseMapi' }] },
    },
    releaseMapi: { about: 'Releases the Machine API set', entry: 'releaseMapi', on: { ok: 'idle' } },
    mirrorDeleted: {
      about: 'Only the Machine API mirror is deleted',
      always: [{ guard: 'hypotheticallyPropagates', target: 'propagate' }, ...MIRROR_DELETED],
    },
    propagate: { about: 'Hypothetical: deletes the original', entry: 'propagate', on: { ok: 'idle' } },
    detach: { about: 'Hypothetical: frees one Machine', entry: 'detach', on: { ok: MIRROR_DELETED } },
    freeOriginal: { about: 'Releases the original, undeleted', entry: 'releaseCapi', on: { ok: 'letMirrorGo' } },
    letMirrorGo: { about: 'Lets the mirror go', entry: 'letMirrorGo', on: { ok: 'idle' } },
  },
});
