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
          { guard: 'stopped', target: 'syncTerminatingPod.remove' },
          { guard: 'terminating', target: 'syncTerminatingPod.killPod' },
          { guard: 'readyOnDownNode', target: 'failProbes' },
          { guard: 'nodeNotReady', target: 'stall' },
          { guard: 'broken', target: 'syncPod.leaveBroken' },
          { guard: 'volumesMissing', target: 'syncPod.waitForAttachAndMount' },
          { guard: 'notStarted', target: 'syncPod.run' },
          { guard: 'commandEnded', target: 'syncPod.finish' },
          { guard: 'probePassed', target: 'syncPod.run' },
          { target: 'syncPod.keepRunning' },
        ],
      },
    },
    stall: { description: 'Can do nothing on this Node', entry: 'stall', always: 'idle' },
    failProbes: { description: 'Reports the pod not ready, like its Node', entry: 'failProbes', on: { ok: 'idle' } },
    syncPod: {
      description: 'Runs the pod',
      initial: 'run',
      on: { ok: 'idle' },
      states: {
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
        killPod: { description: 'Gives the containers their grace period', entry: 'awaitStop', always: '#idle' },
        remove: { description: 'Removes the pod', entry: 'remove', on: { ok: '#idle' } },
      },
    },
  },
});
