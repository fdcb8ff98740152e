import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'machine-config-daemon',
  description: 'Machine-config daemon (stand-in)',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: { description: 'Waits for its pod to run on a Node with a config to take', on: { reconcile: 'readNode' } },
    readNode: {
      description: 'Sees how far this Node has come',
      always: [
        { guard: 'degraded', target: 'idle' },
        { guard: 'nodeDown', target: 'awaitNode' },
        { guard: 'drainNotAsked', target: 'askDrain' },
        { guard: 'drainerBusy', target: 'awaitDrainer' },
        { guard: 'uncordoned', target: 'reportDone' },
        { guard: 'rebooted', target: 'reportKubelet' },
        { target: 'reboot' },
      ],
    },
    askDrain: { description: 'Asks for a drain', entry: 'askDrain', on: { ok: 'idle' } },
    awaitDrainer: { description: 'Waits for the drainer', entry: 'awaitDrainer', always: 'idle' },
    reboot: { description: 'Applies the config, and reboots', entry: 'reboot', on: { ok: 'readNode' } },
    awaitNode: { description: 'Waits for the Node to be up', entry: 'awaitNode', always: 'idle' },
    reportKubelet: {
      description: "Shows the new kubelet's version",
      entry: 'reportKubelet',
      on: { ok: 'askUncordon' },
    },
    askUncordon: { description: 'Asks for an uncordon', entry: 'askUncordon', on: { ok: 'idle' } },
    reportDone: { description: 'Reports the new config as current', entry: 'reportDone', on: { ok: 'idle' } },
  },
});
