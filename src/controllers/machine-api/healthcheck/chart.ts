import { PACING } from '../../kubernetes/workload/calls';
import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'mapi-healthcheck',
  title: 'Machine API health check',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: 'Waits for a Machine or Node to change, or a timeout to end',
      on: { reconcile: [{ guard: 'paused', target: 'pause' }, { target: 'examine' }] },
    },
    pause: { about: 'Does nothing while paused', entry: 'pause', always: 'idle' },
    examine: {
      about: 'Judges each Machine, and counts those not healthy',
      entry: 'examine',
      always: [{ guard: 'withinLimit', target: 'allow' }, { target: 'shortCircuit' }],
    },
    shortCircuit: { about: 'Too many: remediates none', entry: 'shortCircuit', on: { ok: 'pace' } },
    allow: { about: 'Reports that it may remediate', entry: 'allow', on: { ok: 'remediate' } },
    remediate: {
      about: 'Takes the next unhealthy Machine',
      always: [
        { guard: 'noneLeft', target: 'pace' },
        { guard: 'hasOwner', target: 'deleteMachine' },
        { target: 'skipMachine' },
      ],
    },
    deleteMachine: { about: 'Deletes it, for its owner to replace', entry: 'deleteMachine', on: { ok: 'remediate' } },
    skipMachine: { about: 'Leaves it: nothing would replace it', entry: 'skipMachine', always: 'remediate' },
    pace: PACING,
  },
});
