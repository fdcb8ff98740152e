import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

const stay = { target: 'idle', reenter: true } as const;

/** cluster-api-provider-aws v2.11.1, controllers/awsmachinetemplate_controller.go. Azure's does the same. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'capi-infrastructure-template',
  description: 'Machine template',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a Cluster to own a template that states no capacity',
      on: {
        reconcile: [
          { guard: 'providerTooOld', ...stay },
          { guard: 'statusNotServed', ...stay },
          { guard: 'unowned', ...stay },
          { guard: 'paused', ...stay },
          { target: 'getInstanceTypeCapacity' },
        ],
      },
    },
    getInstanceTypeCapacity: {
      description: 'Asks the cloud about the instance type',
      entry: 'describeType',
      on: { ok: [{ guard: 'typeKnown', target: 'patchStatus' }, { target: 'warn' }] },
    },
    patchStatus: { description: 'Writes CPU, memory and architecture', entry: 'stateCapacity', on: { ok: 'idle' } },
    warn: { description: 'Warns of the unknown type', entry: 'warnOfType', always: 'idle' },
  },
});
