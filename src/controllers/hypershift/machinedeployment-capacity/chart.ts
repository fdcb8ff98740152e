import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'machinedeployment-capacity',
  description: 'Capacity writer for MachineDeployments',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: "Waits for a pool's MachineDeployment to change; it sees no MachineSet",
      on: {
        reconcile: [
          { guard: 'noCredentials', target: 'idle', reenter: true },
          { guard: 'noAwsTemplate', target: 'idle', reenter: true },
          { guard: 'templateHasCapacity', target: 'dropCapacity' },
          { target: 'getInstanceTypeInfo' },
        ],
      },
    },
    dropCapacity: { description: 'Leaves the size to the template', entry: 'dropCapacity', on: { ok: 'idle' } },
    getInstanceTypeInfo: { description: 'Asks about the instance type', entry: 'askProvider', always: 'readAnswer' },
    readAnswer: {
      description: 'Reads the answer',
      always: [
        { guard: 'providerBusy', target: 'awaitAnswer' },
        { guard: 'sizeKnown', target: 'writeCapacity' },
        { target: 'warnUnknownType' },
      ],
    },
    awaitAnswer: { description: 'Waits for the cloud', entry: 'awaitAnswer', on: { ok: 'readAnswer' } },
    writeCapacity: {
      description: 'Annotates the deployment with the size',
      entry: 'writeCapacity',
      on: { ok: 'idle' },
    },
    warnUnknownType: { description: 'Emits a warning, and does not retry', entry: 'warnUnknownType', always: 'idle' },
  },
});
