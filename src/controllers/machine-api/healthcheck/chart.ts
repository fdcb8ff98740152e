import { setup } from 'xstate';
import { pace } from '../../kubernetes/workload/calls';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { externalActions, externalGuards } from './external';
import { actions, guards } from './steps';
import type { Work } from './work';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...guards, ...externalGuards }),
  actions: actionsOf({ ...actions, ...externalActions }),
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
            { guard: 'requestObsolete', target: 'cleanEMR' },
            { guard: 'noneLeft', target: '#pace' },
            { guard: 'templateMissing', target: 'missTemplate' },
            { guard: 'hasTemplate', target: 'externalRemediation' },
            { guard: 'externalStrategy', target: 'remediationStrategyExternal' },
            { guard: 'ownerless', target: 'skipMachine' },
            { target: 'internalRemediation' },
          ],
        },
        cleanEMR: { description: "Deletes a healthy Machine's request", entry: 'deleteRequest' },
        missTemplate: { description: 'Fails for want of the template', entry: 'missTemplate', always: 'nextTarget' },
        externalRemediation: { description: 'Asks for a repair, from the template', entry: 'createRequest' },
        remediationStrategyExternal: { description: 'Asks for a repair, by annotation', entry: 'annotateMachine' },
        internalRemediation: { description: 'Deletes it, for its owner to replace', entry: 'deleteMachine' },
        skipMachine: { description: 'Leaves it: nothing would replace it', entry: 'skipMachine', always: 'nextTarget' },
      },
    },
    pace: { id: 'pace', ...pace },
  },
});
