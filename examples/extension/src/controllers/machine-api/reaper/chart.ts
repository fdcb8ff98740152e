import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'mapi-reaper',
  description: 'Failed-Machine reaper',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a Machine to fail',
      on: {
        reconcile: [
          { guard: 'switchedOff', target: 'idle', reenter: true },
          { guard: 'oldEnough', target: 'reap' },
          { target: 'wait' },
        ],
      },
    },
    wait: { description: 'Waits until it is old enough', entry: 'wait', always: 'idle' },
    reap: { description: 'Deletes the Machine', entry: 'reap', on: { ok: 'idle' } },
  },
});
