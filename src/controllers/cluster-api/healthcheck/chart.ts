import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { backOff, retryActions, retryGuards } from '../../../runtime/retry';
import { pace } from '../../kubernetes/workload/calls';
import { unlessClusterExists } from '../common/opening';
import { targetActions, targetGuards } from './patch-targets';
import { actions, guards } from './steps';
import type { Work } from './work';

const marked = {
  ok: { actions: 'takeNext', target: 'nextTarget' },
  failed: { guard: 'conflicted', target: 'backOff' },
} as const;
const recordResult = { description: 'Sets HealthCheckSucceeded', entry: 'recordResult', on: marked } as const;
const retry = { ...backOff, on: { ok: 'nextTarget' } } as const;

const patchTargets = {
  description: 'May remediate, and deals with each Machine',
  initial: 'nextTarget',
  states: {
    nextTarget: {
      description: 'Takes the next Machine that is unhealthy, or has just become healthy',
      always: [
        { guard: 'noneLeft', target: 'patchStatus' },
        { guard: 'unhealthy', target: 'patchUnhealthyTarget' },
        { guard: 'hasRequest', target: 'deleteRequest' },
        { target: 'recordResult' },
      ],
    },
    patchUnhealthyTarget: {
      description: 'Sees who is to remediate it',
      initial: 'checkTemplate',
      states: {
        checkTemplate: {
          description: 'Looks for a remediation template',
          always: [
            { guard: 'remediatesExternally', target: 'checkRequest' },
            { guard: 'ownerToBeAsked', target: '#handOver' },
            { target: '#recordResult' },
          ],
        },
        checkRequest: {
          description: 'Looks for its remediation request',
          always: [
            { guard: 'hasRequest', target: '#recordRequest' },
            { guard: 'requestTemplateMissing', target: '#reportTemplateMissing' },
            { target: 'createRequest' },
          ],
        },
        createRequest: { description: 'Clones the template', entry: 'createRequest', on: { ok: '#recordRequest' } },
      },
    },
    deleteRequest: {
      description: 'Deletes its remediation request',
      entry: 'deleteRequest',
      on: { ok: 'recordResult' },
    },
    recordResult: { id: 'recordResult', ...recordResult },
    handOver: { id: 'handOver', description: 'Asks its owner to replace it', entry: 'handOver', on: marked },
    recordRequest: {
      id: 'recordRequest',
      description: 'Sets ExternallyRemediated',
      entry: 'recordRequest',
      on: marked,
    },
    reportTemplateMissing: {
      id: 'reportTemplateMissing',
      description: 'Reports that the template is missing',
      entry: 'reportRequestTemplateMissing',
      on: marked,
    },
    backOff: retry,
    patchStatus: { description: 'Writes its counts', entry: 'reportAllowed', on: { ok: '#pace' } },
  },
} as const;

const shortCircuit = {
  description: 'Too many: remediates none',
  initial: 'nextTarget',
  states: {
    nextTarget: {
      description: 'Takes the next Machine whose result may have changed',
      always: [{ guard: 'noneLeft', target: 'patchStatus' }, { target: 'recordResult' }],
    },
    recordResult,
    backOff: retry,
    patchStatus: {
      description: 'Writes its counts, and why it holds back',
      entry: 'reportRestricted',
      on: { ok: '#pace' },
    },
  },
} as const;

/** Cluster API v1.11.3, internal/controllers/machinehealthcheck. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...guards, ...targetGuards, ...retryGuards }),
  actions: actionsOf({ ...actions, ...targetActions, ...retryActions }),
}).createMachine({
  id: 'capi-healthcheck',
  description: 'Cluster API health check',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a Machine or Node to change, or a timeout to end',
      on: {
        reconcile: [
          unlessClusterExists,
          { guard: 'paused', target: 'ensurePausedCondition' },
          { guard: 'unowned', target: 'ensureOwnerRef' },
          { target: 'healthCheckTargets' },
        ],
      },
    },
    ensurePausedCondition: { description: 'Reports that it is paused', entry: 'pause', on: { ok: 'idle' } },
    ensureOwnerRef: { description: 'Makes the Cluster its owner', entry: 'setOwner', on: { ok: 'healthCheckTargets' } },
    healthCheckTargets: {
      description: 'Judges each Machine, and counts those not healthy',
      entry: 'examine',
      always: [{ guard: 'withinLimit', target: 'patchTargets' }, { target: 'shortCircuit' }],
    },
    patchTargets,
    shortCircuit,
    pace: { id: 'pace', ...pace },
  },
});
