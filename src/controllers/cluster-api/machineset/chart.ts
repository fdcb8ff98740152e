import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { backOff } from '../../../runtime/retry';
import { closingActions, closingGuards, patchObject, toPatchObject } from '../common/closing';
import { ensureFinalizer, ensurePausedCondition, openingActions, openingGuards } from '../common/opening';
import { claimTemplate, ownerActions, ownerGuards, reportTemplateMissing, unlessHeld } from '../common/owner';
import { creationActions, creationGuards } from './creation';
import { remediationActions, remediationGuards } from './remediation';
import { memberActions, memberGuards } from './members';
import { scalingActions, scalingGuards } from './scaling';
import { computeStatus } from './status';
import type { Work } from './work';

const afterUpdating = [
  { guard: 'upToDateIsStale', target: '#syncMachines.markUpToDate' },
  { target: '#syncReplicas' },
] as const;
const afterRemediating = [
  { guard: 'stoppedByMachine', target: '#syncMachines.reportInfraMissing' },
  { guard: 'machineDiffers', target: '#syncMachines' },
  ...afterUpdating,
] as const;

const retryConflict = { guard: 'conflicted', target: 'backOff' } as const;
const thenNext = { ok: 'nextMachine', failed: retryConflict } as const;

const reconcileUnhealthyMachines = {
  id: 'reconcileUnhealthyMachines',
  description: 'Replaces Machines that failed a health check',
  initial: 'checkRemediation',
  states: {
    checkRemediation: {
      description: 'Checks that it may delete the next one',
      always: [
        { guard: 'recovered', target: 'withdraw' },
        { guard: 'leavesItToRollout', target: 'leaveToRollout' },
        { guard: 'maxInFlightReached', target: 'defer' },
        { guard: 'preflightFails', target: 'awaitPreflight' },
        { guard: 'marksFirst', target: 'patchMachineConditions' },
        { target: 'remediate' },
      ],
    },
    withdraw: {
      description: 'Clears the request of one that has recovered',
      entry: 'withdrawRemediation',
      on: thenNext,
    },
    leaveToRollout: { description: 'Leaves it to the rollout', entry: 'leaveToRollout', on: thenNext },
    defer: { description: 'Has it wait for its turn', entry: 'deferRemediation', on: thenNext },
    awaitPreflight: { description: 'Has it wait for the control plane', entry: 'deferForControlPlane', on: thenNext },
    patchMachineConditions: {
      description: 'Marks it as being replaced',
      entry: 'announceRemediation',
      on: { ok: 'remediate', failed: retryConflict },
    },
    backOff: { ...backOff, on: { ok: 'checkRemediation' } },
    remediate: {
      description: 'Deletes an unhealthy Machine',
      entry: 'remediate',
      on: { ok: [{ guard: 'marksFirst', target: 'nextMachine' }, { target: 'markRemediated' }] },
    },
    markRemediated: { description: 'Marks it as replaced', entry: 'recordRemediation', on: { ok: 'nextMachine' } },
    nextMachine: {
      description: 'Moves on to the next one',
      entry: 'takeNextHandedOver',
      always: [{ guard: 'someHandedOver', target: 'checkRemediation' }, ...afterRemediating],
    },
  },
} as const;

const cloneTemplates = [{ guard: 'hasBootstrapTemplate', target: 'cloneBootstrap' }, { target: 'cloneInfra' }] as const;

const deleteMachine = {
  description: 'Deletes a Machine',
  entry: 'deleteMachine',
  on: { ok: [{ guard: 'moreToDelete', target: 'deleteMachine', reenter: true }, { target: 'waitForMachineDeletion' }] },
} as const;
const waitForMachineDeletion = {
  description: 'Waits until its cache shows the change',
  entry: 'awaitCache',
  on: { ok: '#updateStatus' },
} as const;

const syncReplicas = {
  id: 'syncReplicas',
  description: 'Creates or deletes Machines',
  initial: 'countMachines',
  states: {
    countMachines: {
      description: 'Compares its count with spec.replicas',
      always: [
        { guard: 'tooFew', target: 'scaleUp' },
        { guard: 'tooMany', target: 'getMachinesToDeletePrioritized' },
        { guard: 'someDeleting', target: 'awaitDeletions' },
        { actions: 'rest', target: '#updateStatus' },
      ],
    },
    scaleUp: {
      description: 'Creates the missing Machines, one by one',
      initial: 'checkCreation',
      states: {
        checkCreation: {
          description: 'Checks that it may create Machines',
          always: [
            { guard: 'creationDisabled', target: 'holdCreation' },
            { guard: 'preflightFails', target: 'awaitPreflight' },
            { guard: 'templateMissing', target: 'reportTemplateMissing' },
            ...cloneTemplates,
          ],
        },
        holdCreation: {
          description: 'Creates none, as an old OnDelete set',
          entry: 'holdCreation',
          always: '#updateStatus',
        },
        awaitPreflight: {
          description: 'Waits for the control plane',
          entry: 'awaitControlPlane',
          always: '#updateStatus',
        },
        reportTemplateMissing,
        cloneBootstrap: {
          description: 'Clones the bootstrap template',
          entry: 'cloneBootstrap',
          on: { ok: 'cloneInfra' },
        },
        cloneInfra: {
          description: 'Clones the infrastructure template',
          entry: 'cloneInfra',
          on: { ok: 'createMachine', failed: 'discardClone' },
        },
        createMachine: {
          description: 'Creates a Machine',
          entry: 'createMachine',
          on: {
            ok: [{ guard: 'tooFew', target: 'checkCreation' }, { target: 'waitForMachineCreation' }],
            failed: 'discardClone',
          },
        },
        discardClone: {
          description: 'Deletes a clone that got no Machine',
          entry: 'discardClone',
          on: { ok: [{ guard: 'cloneLeft', target: 'discardClone', reenter: true }, { target: '#updateStatus' }] },
        },
        waitForMachineCreation: {
          description: 'Waits until its cache shows the change',
          entry: 'awaitCache',
          on: { ok: '#updateStatus' },
        },
      },
    },
    getMachinesToDeletePrioritized: {
      description: 'Ranks its Machines by the delete policy',
      entry: 'rankMachines',
      always: [{ guard: 'moreToDelete', target: 'deleteMachine' }, { target: 'awaitDeletions' }],
    },
    deleteMachine,
    waitForMachineDeletion,
    awaitDeletions: {
      description: 'Waits for deleting Machines to go',
      entry: 'awaitDeletions',
      always: '#updateStatus',
    },
  },
} as const;

/** Cluster API v1.11.3, internal/controllers/machineset/machineset_controller.go. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    ...openingGuards,
    ...ownerGuards,
    ...remediationGuards,
    ...creationGuards,
    ...memberGuards,
    ...scalingGuards,
    ...closingGuards,
  }),
  actions: actionsOf({
    ...openingActions,
    ...ownerActions,
    ...remediationActions,
    ...creationActions,
    ...memberActions,
    ...scalingActions,
    computeStatus,
    ...closingActions,
  }),
}).createMachine({
  id: 'capi-machineset',
  description: 'MachineSet (Cluster API)',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.updateStatus' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for the set or one of its Machines to change',
      on: {
        reconcile: [...unlessHeld, { target: 'getAndAdoptMachines' }],
      },
    },
    ensureFinalizer,
    ensurePausedCondition,
    getAndAdoptMachines: {
      description: 'Finds the Machines that are its own',
      entry: 'listMachines',
      initial: 'examineMachines',
      states: {
        examineMachines: {
          description: 'Sees which of them need tending',
          always: [
            { guard: 'deleting', target: '#reconcileDelete' },
            { guard: 'needsMissingTemplate', target: 'reportTemplateMissing' },
            { guard: 'templateUnclaimed', target: 'reconcileExternalTemplateReference' },
            { guard: 'hasOrphan', target: 'adoptOrphan' },
            { guard: 'someHandedOver', target: '#reconcileUnhealthyMachines' },
            ...afterRemediating,
          ],
        },
        reportTemplateMissing,
        reconcileExternalTemplateReference: { ...claimTemplate, on: { ok: 'examineMachines' } },
        adoptOrphan: {
          description: 'Adopts a Machine that has no owner',
          entry: 'adoptMachine',
          on: { ok: 'examineMachines' },
        },
      },
    },
    reconcileUnhealthyMachines,
    syncMachines: {
      id: 'syncMachines',
      description: 'Brings its Machines up to date in place',
      initial: 'updateMachine',
      states: {
        updateMachine: {
          description: 'Copies in-place fields to a Machine',
          entry: 'updateMachine',
          on: { ok: [{ guard: 'machineDiffers', target: 'updateMachine', reenter: true }, ...afterUpdating] },
        },
        reportInfraMissing: {
          description: "Fails, for want of a Machine's infrastructure object",
          entry: 'reportInfraMissing',
          always: toPatchObject,
        },
        markUpToDate: {
          description: "Sets a Machine's UpToDate condition",
          entry: 'markUpToDate',
          on: { ok: 'nextToMark', failed: { guard: 'conflicted', target: 'backOff' } },
        },
        backOff: { ...backOff, on: { ok: 'markUpToDate' } },
        nextToMark: {
          description: 'Moves on to the next Machine',
          entry: 'takeNextToMark',
          always: afterUpdating,
        },
      },
    },
    syncReplicas,
    reconcileDelete: {
      id: 'reconcileDelete',
      description: 'Is being deleted, so its Machines must go',
      initial: 'findRemaining',
      states: {
        findRemaining: {
          description: 'Finds the Machines that are not yet deleted',
          entry: 'emptySet',
          always: [
            { guard: 'moreToDelete', target: 'deleteMachine' },
            { guard: 'hasMachines', target: '#updateStatus' },
            { target: 'removeFinalizer' },
          ],
        },
        deleteMachine,
        waitForMachineDeletion,
        removeFinalizer: { description: 'Gives up its finalizer', entry: 'release', always: '#updateStatus' },
      },
    },
    updateStatus: {
      id: 'updateStatus',
      description: 'Counts the Machines that it listed',
      entry: ['rememberWrites', 'computeStatus'],
      always: toPatchObject,
    },
    patchObject,
  },
});
