import { setup } from 'xstate';
import { pace } from '../../kubernetes/workload/calls';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'mapi-healthcheck',
  description: 'Machine API health check',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a Machine or Node to change, or a timeout to end',
      on: { reconcile: [{ guard: 'paused', target: 'pause' }, { target: 'healthCheckTargets' }] },
    },
    pause: { description: 'Does nothing while paused', entry: 'pause', always: 'idle' },
    healthCheckTargets: {
      description: 'Judges each Machine, and counts those not healthy',
      entry: 'examine',
      always: [{ guard: 'withinLimit', target: 'allow' }, { target: 'shortCircuit' }],
    },
    shortCircuit: { description: 'Too many: remediates none', entry: 'shortCircuit', on: { ok: 'pace' } },
    allow: { description: 'Reports that it may remediate', entry: 'allow', on: { ok: 'remediate' } },
    remediate: {
      description: 'Has each unhealthy Machine replaced',
      initial: 'nextTarget',
      on: { ok: '.nextTarget' },
      states: {
        nextTarget: {
          description: 'Takes the next unhealthy Machine',
          always: [
            { guard: 'noneLeft', target: '#pace' },
            { guard: 'ownerless', target: 'skipMachine' },
            { target: 'internalRemediation' },
          ],
        },
        internalRemediation: { description: 'Deletes it, for its owner to replace', entry: 'deleteMachine' },
        skipMachine: { description: 'Leaves it: nothing would replace it', entry: 'skipMachine', always: 'nextTarget' },
      },
    },
    pace: { id: 'pace', ...pace },
  },
});
