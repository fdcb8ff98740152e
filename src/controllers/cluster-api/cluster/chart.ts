import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { closingActions, closingGuards, patchObject, toPatchObject } from '../common/closing';
import { ensureFinalizer, ensurePausedCondition, openingActions, openingGuards } from '../common/opening';
import { deletionActions, deletionGuards } from './deletion';
import { partActions, partGuards } from './parts';
import { computeStatus } from './status';
import type { Work } from './work';

const whileClaiming = [
  { guard: 'partUnclaimed', target: 'reconcileExternal', reenter: true },
  { target: 'reconcileInfrastructure' },
] as const;

const inOrder = [
  { guard: 'ownsLivingChild', target: 'deleteChild', reenter: true },
  { guard: 'workersRemain', target: 'awaitWorkers' },
  { guard: 'controlPlaneExists', target: 'deleteControlPlane' },
  { guard: 'infrastructureExists', target: 'deleteInfrastructure' },
  { target: 'removeFinalizer' },
] as const;

/** Cluster API v1.11.3, internal/controllers/cluster/cluster_controller.go. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...openingGuards, ...partGuards, ...deletionGuards, ...closingGuards }),
  actions: actionsOf({ ...openingActions, ...partActions, ...deletionActions, computeStatus, ...closingActions }),
}).createMachine({
  id: 'capi-cluster',
  description: 'Cluster',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.updateStatus' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for the Cluster or one of its parts to change',
      on: {
        reconcile: [
          { guard: 'lacksFinalizer', target: 'ensureFinalizer' },
          { guard: 'paused', target: 'ensurePausedCondition' },
          { guard: 'partUnclaimed', target: 'alwaysReconcile.reconcileExternal' },
          { target: 'alwaysReconcile' },
        ],
      },
    },
    ensureFinalizer,
    ensurePausedCondition,
    alwaysReconcile: {
      description: 'Follows its infrastructure and its control plane',
      initial: 'reconcileInfrastructure',
      states: {
        reconcileExternal: {
          description: 'Becomes the owner of one of them',
          entry: 'claimPart',
          on: { ok: whileClaiming },
        },
        reconcileInfrastructure: {
          description: 'Sees whether its infrastructure is ready',
          always: [
            { guard: 'infrastructureIgnored', target: 'reconcileControlPlane' },
            { guard: 'infrastructureUp', actions: 'markProvisioned', target: 'reconcileControlPlane' },
            { actions: 'awaitInfrastructure', target: 'reconcileControlPlane' },
          ],
        },
        reconcileControlPlane: {
          description: 'Sees whether its control plane is up',
          always: [
            { guard: 'deleting', target: '#reconcileDelete' },
            { guard: 'controlPlaneUp', actions: 'markInitialized', target: '#updateStatus' },
            { actions: 'awaitControlPlane', target: '#updateStatus' },
          ],
        },
      },
    },
    reconcileDelete: {
      id: 'reconcileDelete',
      description: 'Removes workers, control plane and infrastructure, in that order',
      initial: 'getDescendants',
      states: {
        getDescendants: { description: 'Sees what is left', entry: 'listDescendants', always: inOrder },
        deleteChild: { description: 'Deletes workers that it owns', entry: 'deleteChild', on: { ok: inOrder } },
        awaitWorkers: { description: 'Waits for the workers to go', entry: 'awaitWorkers', always: '#updateStatus' },
        deleteControlPlane: {
          description: 'Deletes the control plane',
          entry: 'deleteControlPlane',
          on: { ok: '#updateStatus' },
        },
        deleteInfrastructure: {
          description: 'Deletes the infrastructure',
          entry: 'deleteInfrastructure',
          on: { ok: '#updateStatus' },
        },
        removeFinalizer: { description: 'Gives up its finalizer', entry: 'release', always: '#updateStatus' },
      },
    },
    updateStatus: {
      id: 'updateStatus',
      description: 'Works out the phase and conditions',
      entry: 'computeStatus',
      always: toPatchObject,
    },
    patchObject,
  },
});
