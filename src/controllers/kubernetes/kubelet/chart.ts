import { defineChart, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = defineChart({
  id: 'kubelet',
  title: 'Kubelet',
  initial: 'idle',
  guards,
  actions,
  states: {
    idle: { about: 'Waits for a pod on a Node to change', on: { reconcile: 'syncPod' } },
    syncPod: {
      about: 'Looks at the pod and its Node',
      always: [
        { guard: 'nodeUnreachable', target: 'stall' },
        { guard: 'terminating', target: 'stop' },
        { guard: 'nodeNotReady', target: 'stall' },
        { guard: 'broken', target: 'leaveBroken' },
        { guard: 'notStarted', target: 'run' },
        { guard: 'commandEnded', target: 'finish' },
        { guard: 'probePassed', target: 'run' },
        { target: 'keepRunning' },
      ],
    },
    stall: { about: 'Can do nothing on this Node', entry: 'stall', always: 'idle' },
    leaveBroken: { about: 'Leaves a pod that was restored failing as it is', entry: 'leaveBroken', always: 'idle' },
    run: { about: 'Reports the pod Running, and whether it is ready', entry: 'run', on: { ok: 'idle' } },
    keepRunning: { about: 'Waits for its probe, or its end', entry: 'keepRunning', always: 'idle' },
    finish: { about: 'Reports the pod Succeeded or Failed', entry: 'finish', on: { ok: 'idle' } },
    stop: { about: 'Stops the containers', always: [{ guard: 'stopped', target: 'remove' }, { target: 'awaitStop' }] },
    awaitStop: { about: 'Waits out the grace period', entry: 'awaitStop', always: 'idle' },
    remove: { about: 'Removes the pod', entry: 'remove', on: { ok: 'idle' } },
  },
});
