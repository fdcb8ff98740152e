import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'scheduler',
  description: 'Scheduler',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: { description: 'Waits for a new pod, or for room to appear', on: { reconcile: 'gather' } },
    gather: { description: 'Lets a burst of changes arrive', entry: 'gather', on: { ok: 'updateSnapshot' } },
    updateSnapshot: {
      description: 'Lists the pending pods and the room on each Node',
      entry: 'takeSnapshot',
      always: [{ guard: 'podsLeft', target: 'scheduleOne' }, { target: 'idle' }],
    },
    scheduleOne: {
      description: 'Takes the pending pods in turn',
      initial: 'schedulePod',
      on: {
        ok: [
          { guard: 'snapshotSpent', target: 'startOver' },
          { guard: 'podsLeft', target: '.schedulePod' },
          { target: 'holdRest' },
        ],
      },
      states: {
        schedulePod: {
          description: 'Tries the oldest pod on each Node in turn',
          entry: 'filter',
          always: [{ guard: 'fitsANode', target: 'bind' }, { target: 'handleSchedulingFailure' }],
        },
        bind: { description: 'Binds the pod to the Node', entry: 'bind' },
        handleSchedulingFailure: { description: 'Says why the pod fits nowhere', entry: 'markUnschedulable' },
      },
    },
    startOver: { description: 'Asks for a fresh snapshot', entry: 'startOver', always: 'holdRest' },
    holdRest: { description: 'Leaves pending what fits nowhere', entry: 'holdRest', always: 'idle' },
  },
});
