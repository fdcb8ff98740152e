import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { syncClosing, syncOpening } from '../sync/stages';
import type { Work } from './convert';
import { actions, guards } from './steps';

const afterStatus = [{ guard: 'syncUnrecorded', target: '#applySynchronizedCondition' }, { target: '#idle' }] as const;
const afterMirror = [
  { guard: 'templateOutdated', target: 'deleteOutdatedTemplates', reenter: true },
  { guard: 'statusDiffers', target: 'ensureMachineSetStatusUpdated' },
  ...afterStatus,
] as const;
const afterTemplate = [
  { guard: 'mirrorMissing', target: 'ensureMachineSet' },
  { guard: 'mirrorDiffers', target: 'ensureMachineSetSpecUpdated' },
  ...afterMirror,
] as const;

const syncMachineSets = {
  description: 'Makes the mirror equal to the authoritative set',
  initial: 'convertMAPIToCAPIMachineSet',
  on: { failed: 'reportProblem' },
  states: {
    convertMAPIToCAPIMachineSet: {
      description: 'Converts the Machine API set',
      entry: 'convertToCapi',
      always: [{ guard: 'templateDiffers', target: 'ensureInfraMachineTemplate' }, ...afterTemplate],
    },
    convertCAPIToMAPIMachineSet: {
      description: 'Converts the Cluster API set',
      entry: 'convertToMapi',
      always: [
        { guard: 'mirrorDiffers', target: 'ensureMachineSetSpecUpdated' },
        { guard: 'statusDiffers', target: 'ensureMachineSetStatusUpdated' },
        ...afterStatus,
      ],
    },
    ensureInfraMachineTemplate: {
      description: 'Writes the infrastructure template',
      entry: 'writeTemplate',
      on: { ok: afterTemplate },
    },
    ensureMachineSet: { description: 'Creates the Cluster API set', entry: 'createMirror', on: { ok: afterMirror } },
    ensureMachineSetSpecUpdated: {
      description: 'Overwrites the mirror',
      entry: 'overwriteMirror',
      on: { ok: afterMirror },
    },
    deleteOutdatedTemplates: {
      description: 'Deletes an outdated template',
      entry: 'deleteTemplate',
      on: { ok: afterMirror, failed: '#idle' },
    },
    ensureMachineSetStatusUpdated: { description: 'Copies the counts', entry: 'mirrorStatus', on: { ok: afterStatus } },
  },
} as const;

const whileDetaching = [
  { guard: 'hypotheticallyDetaches', target: 'detach', reenter: true },
  { target: 'freeOriginal' },
] as const;

const reconcileDeletion = {
  description: 'Deletes the other set too, and lets both go',
  initial: 'readPair',
  states: {
    readPair: {
      description: 'Sees which set is deleted, and which leads',
      always: [
        { guard: 'machineApiLive', target: 'deleteMapi' },
        { guard: 'clusterApiGone', target: 'unwind' },
        { guard: 'machineApiLeads', target: 'deleteCapi' },
        { guard: 'clusterApiLive', target: 'capiNotDeleting' },
        { guard: 'clusterApiStillDeleting', target: 'awaitOriginal' },
        { target: 'unwind' },
      ],
    },
    deleteMapi: { description: 'Deletes the Machine API set too', entry: 'deleteMapi', on: { ok: '#idle' } },
    deleteCapi: { description: 'Deletes the Cluster API mirror too', entry: 'deleteCapi', on: { ok: 'stripCapi' } },
    stripCapi: { description: "Removes the paused mirror's finalizer", entry: 'stripCapi', on: { ok: 'unwind' } },
    awaitOriginal: { description: 'Waits for Cluster API to finish', entry: 'awaitOriginal', always: '#idle' },
    unwind: {
      description: 'Looks for what is left of the pair',
      always: [
        { guard: 'templateLeft', target: 'deleteTemplate' },
        { guard: 'clusterApiGone', target: 'releaseMapi' },
        { target: 'releaseCapi' },
      ],
    },
    deleteTemplate: { description: 'Deletes one template', entry: 'deleteTemplate', on: { ok: 'unwind' } },
    releaseCapi: {
      description: 'Releases the Cluster API set',
      entry: 'releaseCapi',
      on: { ok: [{ guard: 'machineApiLeads', target: '#idle' }, { target: 'releaseMapi' }] },
    },
    releaseMapi: { description: 'Releases the Machine API set', entry: 'releaseMapi', on: { ok: '#idle' } },
    capiNotDeleting: {
      description: 'Only the Machine API mirror is deleted',
      initial: 'chooseRemedy',
      states: {
        chooseRemedy: {
          description: 'Sees what becomes of the original',
          always: [{ guard: 'hypotheticallyPropagates', target: 'propagate' }, ...whileDetaching],
        },
        propagate: { description: 'Hypothetical: deletes the original', entry: 'propagate', on: { ok: '#idle' } },
        detach: { description: 'Hypothetical: frees one Machine', entry: 'detach', on: { ok: whileDetaching } },
        freeOriginal: {
          description: 'Releases the original, undeleted',
          entry: 'releaseCapi',
          on: { ok: 'letMirrorGo' },
        },
        letMirrorGo: { description: 'Lets the mirror go', entry: 'letMirrorGo', on: { ok: '#idle' } },
      },
    },
  },
} as const;

/** openshift/cluster-capi-operator, pkg/controllers/machinesetsync. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'machineset-sync',
  description: 'MachineSet sync controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for either set to change',
      on: {
        reconcile: [
          { guard: 'authorityUnsettled', target: 'standBy' },
          { guard: 'deletionToPassOn', target: 'reconcileDeletion' },
          { guard: 'lacksSyncFinalizer', target: 'ensureSyncFinalizer' },
          { guard: 'unconvertible', target: 'reportProblem' },
          { guard: 'clusterApiLeads', target: 'syncMachineSets.convertCAPIToMAPIMachineSet' },
          { target: 'syncMachineSets' },
        ],
      },
    },
    ...syncOpening,
    syncMachineSets,
    ...syncClosing,
    reconcileDeletion,
  },
});
