import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

const whileEvicting = [
  { guard: 'podToEvict', target: 'evict', reenter: true },
  { guard: 'outOfTime', target: 'endAttempt' },
  { target: 'wait' },
] as const;

/** openshift/machine-api-operator, pkg/controller/machine/drain_controller.go. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'mapi-drain',
  description: 'Machine API drain controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for a Machine in phase Deleting',
      on: {
        reconcile: [
          { guard: 'nothingToDrain', target: 'skip' },
          { guard: 'preDrainHook', target: 'awaitHook' },
          { target: 'drainNode' },
        ],
      },
    },
    skip: { description: 'Sets Drained without draining', entry: 'skip', on: { ok: 'idle' } },
    awaitHook: { description: 'Waits for preDrain hooks', entry: 'awaitHook', always: 'idle' },
    drainNode: {
      description: 'Moves the pods off the Node',
      initial: 'isDrainAllowed',
      states: {
        isDrainAllowed: {
          description: 'Reads the Node',
          entry: 'readNode',
          on: {
            ok: [
              { guard: 'nodeGone', target: '#markDrained' },
              { guard: 'peerCordoned', target: 'awaitTurn' },
              { target: 'cordon' },
            ],
          },
        },
        awaitTurn: { description: 'Lets one control-plane Node drain at a time', entry: 'awaitTurn', always: '#idle' },
        cordon: { description: 'Cordons the Node', entry: 'cordon', on: { ok: 'listPods' } },
        listPods: {
          description: 'Lists the pods that must go',
          entry: 'listPods',
          on: { ok: [{ guard: 'nodeEmpty', target: '#markDrained' }, ...whileEvicting] },
        },
        evict: { description: 'Evicts one pod', entry: 'evict', on: { ok: whileEvicting } },
        wait: { description: 'Waits for pods or their budget', entry: 'wait', on: { ok: 'listPods' } },
        endAttempt: { description: 'Stops after 20 seconds, and backs off', entry: 'endAttempt', always: '#idle' },
      },
    },
    markDrained: { id: 'markDrained', description: 'Sets Drained', entry: 'markDrained', on: { ok: 'idle' } },
  },
});
