import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

const AFTER_EVICTING = [
  { guard: 'podToEvict', target: 'evict' },
  { guard: 'outOfTime', target: 'endAttempt' },
  { target: 'wait' },
] as const;

export const chart: Chart<Work> = defineChart({
  id: 'mapi-drain',
  title: 'Machine API drain controller',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: {
      about: 'Waits for a Machine in phase Deleting',
      on: {
        reconcile: [
          { guard: 'nothingToDrain', target: 'skip' },
          { guard: 'preDrainHook', target: 'awaitHook' },
          { target: 'readNode' },
        ],
      },
    },
    skip: { about: 'Sets Drained without draining', entry: 'skip', on: { ok: 'idle' } },
    awaitHook: { about: 'Waits for preDrain hooks', entry: 'awaitHook', always: 'idle' },
    readNode: {
      about: 'Reads the Node',
      entry: 'readNode',
      on: {
        ok: [
          { guard: 'nodeGone', target: 'markDrained' },
          { guard: 'peerCordoned', target: 'awaitTurn' },
          { target: 'cordon' },
        ],
      },
    },
    awaitTurn: { about: 'Lets one control-plane Node drain at a time', entry: 'awaitTurn', always: 'idle' },
    cordon: { about: 'Cordons the Node', entry: 'cordon', on: { ok: 'listPods' } },
    listPods: {
      about: 'Lists the pods that must go',
      entry: 'listPods',
      on: { ok: [{ guard: 'nodeEmpty', target: 'markDrained' }, ...AFTER_EVICTING] },
    },
    evict: { about: 'Evicts one pod', entry: 'evict', on: { ok: AFTER_EVICTING } },
    wait: { about: 'Waits for pods or their budget', entry: 'wait', on: { ok: 'listPods' } },
    endAttempt: { about: 'Stops after 20 seconds, and backs off', entry: 'endAttempt', always: 'idle' },
    markDrained: { about: 'Sets Drained', entry: 'markDrained', on: { ok: 'idle' } },
  },
});
