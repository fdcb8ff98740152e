import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { closingActions, closingGuards, patchObject, toPatchObject } from '../common/closing';
import { ensureFinalizer, ensurePausedCondition, openingActions, openingGuards } from '../common/opening';
import { claimTemplate, ownerActions, ownerGuards, reportTemplateMissing, unlessHeld } from '../common/owner';
import { planningActions, planningGuards } from './planning';
import { setActions, setGuards } from './sets';
import { sumReplies, sumSnapshot } from './status';
import type { Work } from './work';

const chooseStrategy = [{ guard: 'rolloutPaused', target: '#sync' }, { target: '#rollout' }] as const;
const afterListing = [
  { guard: 'stoppedByTemplate', target: 'reportTemplateMissing' },
  { guard: 'templateUnclaimed', target: 'getTemplatesAndSetOwner', reenter: true },
  { guard: 'hasOrphan', target: 'adoptOrphan', reenter: true },
  { guard: 'lacksNameLabel', target: 'labelSet', reenter: true },
  { target: 'getNewMachineSet' },
] as const;
const beforeFailing = [
  { guard: 'changePending', target: 'scaleMachineSet', reenter: true },
  { target: 'reportDisagreement' },
] as const;
const whileChanging = [
  { guard: 'changePending', target: 'scaleMachineSet', reenter: true },
  { target: 'syncDeploymentStatus' },
] as const;

const getAllMachineSets = {
  id: 'getAllMachineSets',
  description: 'Finds its sets, and makes one for the current template',
  initial: 'listSets',
  states: {
    listSets: {
      description: 'Takes a snapshot of its sets from the cache',
      entry: 'listSets',
      always: [{ guard: 'deleting', target: '#reconcileDelete' }, ...afterListing],
    },
    getTemplatesAndSetOwner: { ...claimTemplate, on: { ok: afterListing } },
    adoptOrphan: {
      description: 'Adopts a set that has no owner',
      entry: 'adoptSet',
      on: { ok: afterListing },
    },
    labelSet: { description: 'Labels a set with its name', entry: 'labelSet', on: { ok: afterListing } },
    getNewMachineSet: {
      description: 'Looks for the set with the current template',
      entry: 'findNewSet',
      always: [
        { guard: 'appliesBeforePlanning', target: 'updateMachineSet' },
        { guard: 'panics', target: 'panic' },
        { guard: 'rolloutPaused', target: '#sync' },
        { guard: 'hasNewSet', target: '#rollout' },
        { guard: 'templateMissing', target: 'reportTemplateMissing' },
        { target: 'createMachineSet' },
      ],
    },
    updateMachineSet: {
      description: 'Applies in-place fields, and keeps the reply',
      entry: 'applyNewSet',
      on: { ok: chooseStrategy },
    },
    panic: { description: 'Is paused, and crashes for want of a new set', entry: 'panic', always: '#updateStatus' },
    reportTemplateMissing,
    createMachineSet: { description: 'Creates the new set', entry: 'createSet', on: { ok: 'awaitCache' } },
    awaitCache: { description: 'Waits until its cache shows the set', entry: 'awaitCache', on: { ok: '#rollout' } },
  },
} as const;

/** rolloutRolling and rolloutOnDelete. */
const rollout = {
  id: 'rollout',
  description: "Plans each set's size by the strategy",
  entry: 'readCounts',
  initial: 'reconcileNewMachineSet',
  states: {
    reconcileNewMachineSet: {
      description: 'Grows the new set as far as the surge allows',
      entry: 'sizeNewSet',
      always: [
        { guard: 'oldSetsAtZero', target: '#scaleMachineSets' },
        { guard: 'onDelete', target: 'reconcileOldMachineSetsOnDelete' },
        { guard: 'noBudget', target: 'holdOldSets' },
        { guard: 'stepwise', target: 'cleanupUnhealthyReplicas' },
        { guard: 'noneToSpare', target: 'holdOldSets' },
        { target: 'reconcileOldMachineSets' },
      ],
    },
    cleanupUnhealthyReplicas: {
      description: 'Drops old replicas that are not available',
      entry: 'dropUnavailable',
      always: [{ guard: 'countsDisagree', target: 'invalidRequest' }, { target: 'scaleDownOldMachineSets' }],
    },
    invalidRequest: {
      description: 'Has met a set with more available than it wants',
      initial: 'readPlan',
      states: {
        readPlan: { description: 'Keeps what it planned before that set', always: beforeFailing },
        scaleMachineSet: { description: 'Writes one set', entry: 'changeSet', on: { ok: beforeFailing } },
        reportDisagreement: { description: 'Fails', entry: 'reportDisagreement', always: '#updateStatus' },
      },
    },
    scaleDownOldMachineSets: {
      description: 'Drops old replicas above the floor',
      entry: 'lowerOldSets',
      always: '#scaleMachineSets',
    },
    reconcileOldMachineSets: {
      description: 'Drops unavailable old replicas, then others',
      entry: 'sweepOldSets',
      always: '#scaleMachineSets',
    },
    holdOldSets: {
      description: 'Can spare no old machine',
      entry: 'holdOldSets',
      always: [{ guard: 'deadlocked', target: 'breakDeadlock' }, { target: '#scaleMachineSets' }],
    },
    breakDeadlock: {
      description: 'Drops one unavailable old replica anyway',
      entry: 'breakDeadlock',
      always: '#scaleMachineSets',
    },
    reconcileOldMachineSetsOnDelete: {
      description: 'Shrinks old sets as their Machines are deleted',
      entry: 'followDeletions',
      always: '#scaleMachineSets',
    },
  },
} as const;

const sync = {
  id: 'sync',
  description: 'Is paused, so it only scales',
  entry: 'readCounts',
  initial: 'scale',
  states: {
    scale: {
      description: 'Sees which sets have replicas',
      entry: 'holdRollout',
      always: [
        { guard: 'oneActiveSet', target: 'scaleOnlySet' },
        { guard: 'newSetSaturated', target: 'emptyOldSets' },
        { guard: 'onDelete', target: '#scaleMachineSets' },
        { target: 'shareOut' },
      ],
    },
    scaleOnlySet: {
      description: 'Gives the one set all the replicas',
      entry: 'scaleOnlySet',
      always: '#scaleMachineSets',
    },
    emptyOldSets: { description: 'Takes the old sets to zero', entry: 'emptyOldSets', always: '#scaleMachineSets' },
    shareOut: { description: 'Scales the sets in proportion', entry: 'shareOut', always: '#scaleMachineSets' },
  },
} as const;

const whileDeleting = [
  { guard: 'moreToDelete', target: 'deleteSet', reenter: true },
  { target: '#updateStatus' },
] as const;
const deleteSet = { description: 'Deletes a set', entry: 'deleteSet', on: { ok: whileDeleting } } as const;

const scaleMachineSets = {
  id: 'scaleMachineSets',
  description: 'Carries out the plan',
  initial: 'readPlan',
  states: {
    readPlan: {
      description: 'Has its plan',
      always: [{ guard: 'appliesEverySet', actions: 'includeEverySet', target: 'scaleMachineSet' }, ...whileChanging],
    },
    scaleMachineSet: {
      description: 'Writes one set',
      entry: 'changeSet',
      on: { ok: [{ guard: 'mustSeeChange', target: 'waitForCacheToBeUpToDate' }, ...whileChanging] },
    },
    waitForCacheToBeUpToDate: {
      description: 'Waits until its cache shows the change',
      entry: 'awaitChange',
      on: { ok: whileChanging },
    },
    syncDeploymentStatus: {
      description: "Sums the v1beta1 counters from the server's replies",
      entry: 'sumReplies',
      always: [{ guard: 'complete', target: 'cleanupDeployment' }, { target: '#updateStatus' }],
    },
    cleanupDeployment: { description: 'Picks empty old sets to delete', entry: 'pruneHistory', always: whileDeleting },
    deleteSet,
  },
} as const;

/** Cluster API v1.11.3, internal/controllers/machinedeployment. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...openingGuards, ...ownerGuards, ...setGuards, ...planningGuards, ...closingGuards }),
  actions: actionsOf({
    ...openingActions,
    ...ownerActions,
    ...setActions,
    ...planningActions,
    sumReplies,
    sumSnapshot,
    ...closingActions,
  }),
}).createMachine({
  id: 'capi-machinedeployment',
  description: 'MachineDeployment',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.updateStatus' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for the deployment or one of its sets to change',
      on: {
        reconcile: [...unlessHeld, { target: 'getAllMachineSets' }],
      },
    },
    ensureFinalizer,
    ensurePausedCondition,
    getAllMachineSets,
    rollout,
    sync,
    scaleMachineSets,
    reconcileDelete: {
      id: 'reconcileDelete',
      description: 'Is being deleted, so its sets must go',
      initial: 'findRemaining',
      states: {
        findRemaining: {
          description: 'Finds the sets that are not yet deleted',
          entry: 'emptyDeployment',
          always: [
            { guard: 'moreToDelete', target: 'deleteSet' },
            { guard: 'hasSets', target: '#updateStatus' },
            { target: 'removeFinalizer' },
          ],
        },
        deleteSet,
        removeFinalizer: { description: 'Gives up its finalizer', entry: 'release', always: '#updateStatus' },
      },
    },
    updateStatus: {
      id: 'updateStatus',
      description: 'Sums the other counters from the snapshot',
      entry: ['rememberWrites', 'sumSnapshot'],
      always: toPatchObject,
    },
    patchObject,
  },
});
