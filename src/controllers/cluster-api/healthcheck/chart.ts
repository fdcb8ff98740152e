import { setup } from 'xstate';
import { pace } from '../../kubernetes/workload/calls';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'capi-healthcheck',
  description: 'Cluster API health check',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a Machine or Node to change, or a timeout to end',
      on: { reconcile: [{ guard: 'paused', target: 'ensurePausedCondition' }, { target: 'healthCheckTargets' }] },
    },
    ensurePausedCondition: { description: 'Reports that it is paused', entry: 'pause', on: { ok: 'idle' } },
    healthCheckTargets: {
      description: 'Judges each Machine, and counts those not healthy',
      entry: 'examine',
      always: [{ guard: 'withinLimit', target: 'allow' }, { target: 'shortCircuit' }],
    },
    allow: { description: 'May remediate', entry: 'allow', always: 'patchTargets' },
    shortCircuit: { description: 'Too many: remediates none', entry: 'shortCircuit', always: 'patchTargets' },
    patchTargets: {
      description: 'Writes the result on each Machine',
      initial: 'nextTarget',
      on: { ok: '.nextTarget' },
      states: {
        nextTarget: {
          description: 'Takes the next Machine whose result has changed',
          always: [
            { guard: 'noneLeft', target: '#patchStatus' },
            { guard: 'handsOver', target: 'handOver' },
            { target: 'recordResult' },
          ],
        },
        recordResult: { description: 'Sets HealthCheckSucceeded', entry: 'recordResult' },
        handOver: { description: 'Asks its owner to replace it', entry: 'handOver' },
      },
    },
    patchStatus: { id: 'patchStatus', description: 'Writes its counts', entry: 'report', on: { ok: 'pace' } },
    pace,
  },
});
