import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

const NEXT_POD = [
  { guard: 'snapshotSpent', target: 'startOver' },
  { guard: 'podsLeft', target: 'filter' },
  { target: 'holdRest' },
] as const;

export const chart: Chart<Work> = defineChart({
  id: 'scheduler',
  title: 'Scheduler',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: { about: 'Waits for a new pod, or for room to appear', on: { reconcile: 'gather' } },
    gather: { about: 'Lets a burst of changes arrive', entry: 'gather', on: { ok: 'takeSnapshot' } },
    takeSnapshot: {
      about: 'Lists the pending pods and the room on each Node',
      entry: 'takeSnapshot',
      always: [{ guard: 'podsLeft', target: 'filter' }, { target: 'idle' }],
    },
    filter: {
      about: 'Tries the oldest pod on each Node in turn',
      entry: 'filter',
      always: [{ guard: 'fitsANode', target: 'bind' }, { target: 'markUnschedulable' }],
    },
    bind: { about: 'Binds the pod to the Node', entry: 'bind', on: { ok: NEXT_POD } },
    markUnschedulable: { about: 'Says why the pod fits nowhere', entry: 'markUnschedulable', on: { ok: NEXT_POD } },
    startOver: { about: 'Asks for a fresh snapshot', entry: 'startOver', always: 'holdRest' },
    holdRest: { about: 'Leaves pending what fits nowhere', entry: 'holdRest', always: 'idle' },
  },
});
