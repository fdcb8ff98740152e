import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { backOff } from '../../../runtime/retry';
import { closingActions, closingGuards, patchObject, toPatchObject } from '../common/closing';
import { ensureFinalizer, ensurePausedCondition, openingActions, openingGuards } from '../common/opening';
import { memberActions, memberGuards } from './members';
import { scalingActions, scalingGuards } from './scaling';
import { computeStatus } from './status';
import type { Work } from './work';

const afterUpdating = [
  { guard: 'upToDateIsStale', target: '#syncMachines.markUpToDate' },
  { target: '#syncReplicas' },
] as const;
const afterRemediating = [{ guard: 'machineDiffers', target: '#syncMachines' }, ...afterUpdating] as const;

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
            { guard: 'templateMissing', target: 'reportTemplateMissing' },
            { target: 'cloneInfra' },
          ],
        },
        holdCreation: {
          description: 'Creates none, as an old OnDelete set',
          entry: 'holdCreation',
          always: '#updateStatus',
        },
        reportTemplateMissing: {
          description: 'Fails, for want of its template',
          entry: 'reportTemplateMissing',
          always: '#updateStatus',
        },
        cloneInfra: {
          description: 'Clones the infrastructure template',
          entry: 'cloneInfra',
          on: { ok: 'createMachine' },
        },
        createMachine: {
          description: 'Creates a Machine',
          entry: 'createMachine',
          on: {
            ok: [{ guard: 'tooFew', target: 'cloneInfra' }, { target: 'waitForMachineCreation' }],
            failed: 'discardInfra',
          },
        },
        discardInfra: {
          description: 'Deletes the clone that got no Machine',
          entry: 'discardInfra',
          on: { ok: '#updateStatus' },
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
  guards: guardsOf({ ...openingGuards, ...memberGuards, ...scalingGuards, ...closingGuards }),
  actions: actionsOf({ ...openingActions, ...memberActions, ...scalingActions, computeStatus, ...closingActions }),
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
        reconcile: [
          { guard: 'lacksFinalizer', target: 'ensureFinalizer' },
          { guard: 'paused', target: 'ensurePausedCondition' },
          { target: 'getAndAdoptMachines' },
        ],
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
            { guard: 'hasOrphan', target: 'adoptOrphan' },
            { guard: 'someUnhealthy', target: '#reconcileUnhealthyMachines' },
            ...afterRemediating,
          ],
        },
        adoptOrphan: {
          description: 'Adopts a Machine that has no owner',
          entry: 'adoptMachine',
          on: { ok: 'examineMachines' },
        },
      },
    },
    reconcileUnhealthyMachines: {
      id: 'reconcileUnhealthyMachines',
      description: 'Replaces Machines that failed a health check',
      initial: 'checkRemediation',
      states: {
        checkRemediation: {
          description: 'Checks that it may delete one',
          always: [
            { guard: 'oldSet', actions: 'leaveToRollout', target: 'done' },
            { guard: 'maxInFlightReached', actions: 'awaitRemediations', target: 'done' },
            { target: 'remediate' },
          ],
        },
        remediate: {
          description: 'Deletes an unhealthy Machine',
          entry: 'remediate',
          on: { ok: [{ guard: 'someUnhealthy', target: 'checkRemediation' }, { target: 'done' }] },
        },
        done: { description: 'Deletes no more of them now', always: afterRemediating },
      },
    },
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
      entry: 'computeStatus',
      always: toPatchObject,
    },
    patchObject,
  },
});
