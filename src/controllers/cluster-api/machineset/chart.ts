import { defineChart, type Chart } from '../../../runtime/chart';
import { closingActions, closingGuards, closingStates, toClosing } from '../common/closing';
import { openingActions, openingGuards, openingStates } from '../common/opening';
import { memberActions, memberGuards } from './members';
import { scalingActions, scalingGuards } from './scaling';
import { computeStatus } from './status';
import type { Work } from './work';

const whileAdopting = [{ guard: 'hasOrphan', target: 'adoptMachine' }, { target: 'findUnhealthy' }] as const;

const afterUnhealthy = [{ guard: 'mayRemediate', target: 'remediate' }, { target: 'compareMachines' }] as const;

const whileMarking = [{ guard: 'upToDateIsStale', target: 'markUpToDate' }, { target: 'countMachines' }] as const;
const afterComparing = [{ guard: 'machineDiffers', target: 'updateMachine' }, ...whileMarking] as const;

export const chart: Chart<Work> = defineChart({
  id: 'capi-machineset',
  title: 'MachineSet (Cluster API)',
  initial: 'idle',
  onFailure: 'computeStatus',
  guards: { ...openingGuards, ...memberGuards, ...scalingGuards, ...closingGuards },
  actions: { ...openingActions, ...memberActions, ...scalingActions, computeStatus, ...closingActions },
  states: {
    idle: {
      about: 'Waits for the set or one of its Machines to change',
      on: {
        reconcile: [
          { guard: 'lacksFinalizer', target: 'addFinalizer' },
          { guard: 'paused', target: 'reportPaused' },
          { target: 'listMachines' },
        ],
      },
    },
    ...openingStates,
    listMachines: {
      about: 'Lists its Machines from the cache',
      entry: 'listMachines',
      always: [{ guard: 'deleting', target: 'emptySet' }, ...whileAdopting],
    },
    adoptMachine: { about: 'Adopts a Machine that has no owner', entry: 'adoptMachine', on: { ok: whileAdopting } },
    findUnhealthy: {
      about: 'Finds Machines that failed a health check',
      entry: 'findUnhealthy',
      always: afterUnhealthy,
    },
    remediate: { about: 'Deletes an unhealthy Machine', entry: 'remediate', on: { ok: afterUnhealthy } },
    compareMachines: {
      about: 'Compares each Machine with the template',
      entry: 'compareMachines',
      always: afterComparing,
    },
    updateMachine: { about: 'Copies in-place fields to a Machine', entry: 'updateMachine', on: { ok: afterComparing } },
    markUpToDate: { about: "Sets a Machine's UpToDate condition", entry: 'markUpToDate', on: { ok: whileMarking } },
    countMachines: {
      about: 'Compares its count with spec.replicas',
      always: [
        { guard: 'tooFew', target: 'checkCreation' },
        { guard: 'tooMany', target: 'rankMachines' },
        { guard: 'someDeleting', target: 'awaitDeletions' },
        { target: 'rest' },
      ],
    },
    rest: { about: 'Has as many as it wants', entry: 'rest', always: 'computeStatus' },
    checkCreation: {
      about: 'Checks that it may create Machines',
      always: [
        { guard: 'creationDisabled', target: 'holdCreation' },
        { guard: 'templateMissing', target: 'reportTemplateMissing' },
        { target: 'cloneInfra' },
      ],
    },
    holdCreation: { about: 'Creates none, as an old OnDelete set', entry: 'holdCreation', always: 'computeStatus' },
    reportTemplateMissing: {
      about: 'Fails, for want of its template',
      entry: 'reportTemplateMissing',
      always: 'computeStatus',
    },
    cloneInfra: { about: 'Clones the infrastructure template', entry: 'cloneInfra', on: { ok: 'createMachine' } },
    createMachine: {
      about: 'Creates a Machine',
      entry: 'createMachine',
      on: { ok: [{ guard: 'tooFew', target: 'cloneInfra' }, { target: 'awaitCache' }], failed: 'discardInfra' },
    },
    discardInfra: {
      about: 'Deletes the clone that got no Machine',
      entry: 'discardInfra',
      on: { ok: 'computeStatus' },
    },
    rankMachines: {
      about: 'Ranks its Machines by the delete policy',
      entry: 'rankMachines',
      always: [{ guard: 'moreToDelete', target: 'deleteMachine' }, { target: 'awaitDeletions' }],
    },
    deleteMachine: {
      about: 'Deletes a Machine',
      entry: 'deleteMachine',
      on: { ok: [{ guard: 'moreToDelete', target: 'deleteMachine' }, { target: 'awaitCache' }] },
    },
    awaitDeletions: { about: 'Waits for deleting Machines to go', entry: 'awaitDeletions', always: 'computeStatus' },
    awaitCache: { about: 'Waits until its cache shows the change', entry: 'awaitCache', on: { ok: 'computeStatus' } },
    emptySet: {
      about: 'Is being deleted, so its Machines must go',
      entry: 'emptySet',
      always: [
        { guard: 'moreToDelete', target: 'deleteMachine' },
        { guard: 'hasMachines', target: 'computeStatus' },
        { target: 'release' },
      ],
    },
    release: { about: 'Gives up its finalizer', entry: 'release', always: 'computeStatus' },
    computeStatus: { about: 'Counts the Machines that it listed', entry: 'computeStatus', always: toClosing },
    ...closingStates,
  },
});
