import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'kubelet',
  description: 'Kubelet',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for a pod on a Node to change',
      on: {
        reconcile: [
          { guard: 'nodeUnreachable', target: 'stall' },
          { guard: 'terminating', target: 'syncTerminatingPod' },
          { guard: 'readyOnDownNode', target: 'failProbes' },
          { guard: 'nodeNotReady', target: 'stall' },
          { target: 'syncPod' },
        ],
      },
    },
    stall: { description: 'Can do nothing on this Node', entry: 'stall', always: 'idle' },
    failProbes: { description: 'Reports the pod not ready, like its Node', entry: 'failProbes', on: { ok: 'idle' } },
    syncPod: {
      description: 'Runs the pod',
      initial: 'readPod',
      on: { ok: 'idle' },
      states: {
        readPod: {
          description: 'Sees how far the pod has come',
          always: [
            { guard: 'broken', target: 'leaveBroken' },
            { guard: 'volumesMissing', target: 'waitForAttachAndMount' },
            { guard: 'notStarted', target: 'run' },
            { guard: 'commandEnded', target: 'finish' },
            { guard: 'probePassed', target: 'run' },
            { target: 'keepRunning' },
          ],
        },
        leaveBroken: {
          description: 'Leaves a pod that was restored failing as it is',
          entry: 'leaveBroken',
          always: '#idle',
        },
        waitForAttachAndMount: { description: 'Waits for its disks', entry: 'awaitVolumes', always: '#idle' },
        run: { description: 'Reports the pod Running, and whether it is ready', entry: 'run' },
        keepRunning: { description: 'Waits for its probe, or its end', entry: 'keepRunning', always: '#idle' },
        finish: { description: 'Reports the pod Succeeded or Failed', entry: 'finish' },
      },
    },
    syncTerminatingPod: {
      description: 'Ends a deleted pod',
      initial: 'killPod',
      states: {
        killPod: {
          description: 'Stops the containers',
          always: [{ guard: 'stopped', target: 'remove' }, { target: 'awaitStop' }],
        },
        awaitStop: { description: 'Waits out the grace period', entry: 'awaitStop', always: '#idle' },
        remove: { description: 'Removes the pod', entry: 'remove', on: { ok: '#idle' } },
      },
    },
  },
});
