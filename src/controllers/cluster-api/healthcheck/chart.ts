import { PACING } from '../../kubernetes/workload/calls';
import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'capi-healthcheck',
  title: 'Cluster API health check',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: 'Waits for a Machine or Node to change, or a timeout to end',
      on: { reconcile: [{ guard: 'paused', target: 'pause' }, { target: 'examine' }] },
    },
    pause: { about: 'Reports that it is paused', entry: 'pause', on: { ok: 'idle' } },
    examine: {
      about: 'Judges each Machine, and counts those not healthy',
      entry: 'examine',
      always: [{ guard: 'withinLimit', target: 'allow' }, { target: 'shortCircuit' }],
    },
    allow: { about: 'May remediate', entry: 'allow', always: 'mark' },
    shortCircuit: { about: 'Too many: remediates none', entry: 'shortCircuit', always: 'mark' },
    mark: {
      about: 'Takes the next Machine whose result has changed',
      always: [
        { guard: 'noneLeft', target: 'report' },
        { guard: 'handsOver', target: 'handOver' },
        { target: 'recordResult' },
      ],
    },
    recordResult: { about: 'Sets HealthCheckSucceeded', entry: 'recordResult', on: { ok: 'mark' } },
    handOver: { about: 'Asks its owner to replace it', entry: 'handOver', on: { ok: 'mark' } },
    report: { about: 'Writes its counts', entry: 'report', on: { ok: 'pace' } },
    pace: PACING,
  },
});
