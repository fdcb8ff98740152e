import { defineChart, type Chart } from '../../../runtime/chart';
import { closingActions, closingGuards, closingStates, toClosing } from '../common/closing';
import { openingActions, openingGuards, openingStates } from '../common/opening';
import { planningActions, planningGuards } from './planning';
import { setActions, setGuards } from './sets';
import { sumReplies, sumSnapshot } from './status';
import type { Work } from './work';

const whileAdopting = [{ guard: 'hasOrphan', target: 'adoptSet' }, { target: 'findNewSet' }] as const;

const afterChange = [
  { guard: 'changePending', target: 'changeSet' },
  { guard: 'countsDisagree', target: 'reportDisagreement' },
  { target: 'sumReplies' },
] as const;

const whileDeleting = [{ guard: 'moreToDelete', target: 'deleteSet' }, { target: 'sumSnapshot' }] as const;

export const chart: Chart<Work> = defineChart({
  id: 'capi-machinedeployment',
  title: 'MachineDeployment',
  initial: 'idle',
  onFailure: 'sumSnapshot',
  guards: { ...openingGuards, ...setGuards, ...planningGuards, ...closingGuards },
  actions: { ...openingActions, ...setActions, ...planningActions, sumReplies, sumSnapshot, ...closingActions },
  states: {
    idle: {
      about: 'Waits for the deployment or one of its sets to change',
      on: {
        reconcile: [
          { guard: 'lacksFinalizer', target: 'addFinalizer' },
          { guard: 'paused', target: 'reportPaused' },
          { target: 'listSets' },
        ],
      },
    },
    ...openingStates,
    listSets: {
      about: 'Takes a snapshot of its sets from the cache',
      entry: 'listSets',
      always: [{ guard: 'deleting', target: 'emptyDeployment' }, ...whileAdopting],
    },
    adoptSet: { about: 'Adopts a set that has no owner', entry: 'adoptSet', on: { ok: whileAdopting } },
    findNewSet: {
      about: 'Looks for the set with the current template',
      entry: 'findNewSet',
      always: [
        { guard: 'appliesBeforePlanning', target: 'applyNewSet' },
        { guard: 'hasNewSet', target: 'chooseStrategy' },
        { guard: 'rolloutPaused', target: 'chooseStrategy' },
        { guard: 'templateMissing', target: 'reportTemplateMissing' },
        { target: 'createSet' },
      ],
    },
    applyNewSet: {
      about: 'Applies in-place fields, and keeps the reply',
      entry: 'applyNewSet',
      on: { ok: 'chooseStrategy' },
    },
    reportTemplateMissing: {
      about: 'Fails, for want of its template',
      entry: 'reportTemplateMissing',
      always: 'sumSnapshot',
    },
    createSet: { about: 'Creates the new set', entry: 'createSet', on: { ok: 'awaitCache' } },
    awaitCache: { about: 'Waits until its cache shows the set', entry: 'awaitCache', on: { ok: 'chooseStrategy' } },
    chooseStrategy: {
      about: "Reads each set's counts",
      entry: 'readCounts',
      always: [{ guard: 'rolloutPaused', target: 'holdRollout' }, { target: 'sizeNewSet' }],
    },
    sizeNewSet: {
      about: 'Grows the new set as far as the surge allows',
      entry: 'sizeNewSet',
      always: [
        { guard: 'oldSetsAtZero', target: 'carryOut' },
        { guard: 'onDelete', target: 'followDeletions' },
        { guard: 'noBudget', target: 'holdOldSets' },
        { guard: 'plansAhead', target: 'sweepOldSets' },
        { target: 'dropUnavailable' },
      ],
    },
    dropUnavailable: {
      about: 'Drops old replicas that are not available',
      entry: 'dropUnavailable',
      always: [{ guard: 'countsDisagree', target: 'carryOut' }, { target: 'lowerOldSets' }],
    },
    lowerOldSets: { about: 'Drops old replicas above the floor', entry: 'lowerOldSets', always: 'carryOut' },
    sweepOldSets: {
      about: 'Drops unavailable old replicas, then others',
      entry: 'sweepOldSets',
      always: [{ guard: 'oldSetsUnchanged', target: 'holdOldSets' }, { target: 'carryOut' }],
    },
    holdOldSets: {
      about: 'Can spare no old machine',
      entry: 'holdOldSets',
      always: [{ guard: 'deadlocked', target: 'breakDeadlock' }, { target: 'carryOut' }],
    },
    breakDeadlock: { about: 'Drops one unavailable old replica anyway', entry: 'breakDeadlock', always: 'carryOut' },
    followDeletions: {
      about: 'Shrinks old sets as their Machines are deleted',
      entry: 'followDeletions',
      always: 'carryOut',
    },
    holdRollout: {
      about: 'Is paused, so it only scales',
      entry: 'holdRollout',
      always: [
        { guard: 'oneActiveSet', target: 'scaleOnlySet' },
        { guard: 'newSetSaturated', target: 'emptyOldSets' },
        { guard: 'onDelete', target: 'carryOut' },
        { target: 'shareOut' },
      ],
    },
    scaleOnlySet: { about: 'Gives the one set all the replicas', entry: 'scaleOnlySet', always: 'carryOut' },
    emptyOldSets: { about: 'Takes the old sets to zero', entry: 'emptyOldSets', always: 'carryOut' },
    shareOut: { about: 'Scales the sets in proportion', entry: 'shareOut', always: 'carryOut' },
    carryOut: { about: 'Has its plan', always: [{ guard: 'plansAhead', target: 'includeEverySet' }, ...afterChange] },
    includeEverySet: {
      about: 'Queues an apply for every set',
      entry: 'includeEverySet',
      always: [{ guard: 'changePending', target: 'changeSet' }, { target: 'sumReplies' }],
    },
    changeSet: { about: 'Writes one set', entry: 'changeSet', on: { ok: afterChange } },
    reportDisagreement: {
      about: 'Fails: a set has more available than it wants',
      entry: 'reportDisagreement',
      always: 'sumSnapshot',
    },
    sumReplies: {
      about: "Sums the v1beta1 counters from the server's replies",
      entry: 'sumReplies',
      always: [{ guard: 'complete', target: 'pruneHistory' }, { target: 'sumSnapshot' }],
    },
    pruneHistory: { about: 'Picks empty old sets to delete', entry: 'pruneHistory', always: whileDeleting },
    emptyDeployment: {
      about: 'Is being deleted, so its sets must go',
      entry: 'emptyDeployment',
      always: [
        { guard: 'moreToDelete', target: 'deleteSet' },
        { guard: 'hasSets', target: 'sumSnapshot' },
        { target: 'release' },
      ],
    },
    deleteSet: { about: 'Deletes a set', entry: 'deleteSet', on: { ok: whileDeleting } },
    release: { about: 'Gives up its finalizer', entry: 'release', always: 'sumSnapshot' },
    sumSnapshot: {
      about: 'Sums the other counters from the snapshot',
      entry: 'sumSnapshot',
      always: toClosing,
    },
    ...closingStates,
  },
});
