import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'machinedeployment-capacity',
  title: 'Capacity writer for MachineDeployments',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: "Waits for a pool's MachineDeployment to change; it sees no MachineSet",
      on: {
        reconcile: [
          { guard: 'noCredentials', target: 'idle' },
          { guard: 'noAwsTemplate', target: 'idle' },
          { guard: 'templateHasCapacity', target: 'dropCapacity' },
          { target: 'askProvider' },
        ],
      },
    },
    dropCapacity: { about: 'Leaves the size to the template', entry: 'dropCapacity', on: { ok: 'idle' } },
    askProvider: { about: 'Asks about the instance type', entry: 'askProvider', always: 'readAnswer' },
    readAnswer: {
      about: 'Reads the answer',
      always: [
        { guard: 'providerBusy', target: 'awaitAnswer' },
        { guard: 'sizeKnown', target: 'writeCapacity' },
        { target: 'warnUnknownType' },
      ],
    },
    awaitAnswer: { about: 'Waits for the cloud', entry: 'awaitAnswer', on: { ok: 'readAnswer' } },
    writeCapacity: { about: 'Annotates the deployment with the size', entry: 'writeCapacity', on: { ok: 'idle' } },
    warnUnknownType: { about: 'Emits a warning, and does not retry', entry: 'warnUnknownType', always: 'idle' },
  },
});
