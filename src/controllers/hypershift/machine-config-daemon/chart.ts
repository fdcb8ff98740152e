import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'machine-config-daemon',
  title: 'Machine-config daemon (stand-in)',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: { about: 'Waits for its pod to run on a Node with a config to take', on: { reconcile: 'readNode' } },
    readNode: {
      about: 'Sees how far this Node has come',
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
    askDrain: { about: 'Asks for a drain', entry: 'askDrain', on: { ok: 'idle' } },
    awaitDrainer: { about: 'Waits for the drainer', entry: 'awaitDrainer', always: 'idle' },
    reboot: { about: 'Applies the config, and reboots', entry: 'reboot', on: { ok: 'readNode' } },
    awaitNode: { about: 'Waits for the Node to be up', entry: 'awaitNode', always: 'idle' },
    reportKubelet: { about: "Shows the new kubelet's version", entry: 'reportKubelet', on: { ok: 'askUncordon' } },
    askUncordon: { about: 'Asks for an uncordon', entry: 'askUncordon', on: { ok: 'idle' } },
    reportDone: { about: 'Reports the new config as current', entry: 'reportDone', on: { ok: 'idle' } },
  },
});
