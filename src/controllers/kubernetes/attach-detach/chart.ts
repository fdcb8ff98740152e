import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'attach-detach',
  description: 'Attach/detach controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: { description: "Waits for a Node's pods or disks to change", on: { reconcile: 'compare' } },
    compare: {
      description: 'Compares the disks that are attached with those that its pods need',
      always: [
        { guard: 'unwantedLeft', target: 'detachVolume' },
        { guard: 'missingLeft', target: 'attachDesiredVolumes' },
        { target: 'updateNodeStatuses' },
      ],
    },
    detachVolume: {
      description: 'Deals with a disk that no pod needs',
      initial: 'verifySafeToDetach',
      on: { ok: 'compare' },
      states: {
        verifySafeToDetach: {
          description: 'Sees whether the Node still has it mounted',
          always: [
            { guard: 'unmounted', target: 'detach' },
            { guard: 'outOfService', target: 'detachOutOfService' },
            { guard: 'unhealthyTooLong', target: 'forceDetach' },
            { target: 'awaitUnmount' },
          ],
        },
        detach: { description: 'Deletes the attachment', entry: 'detach' },
        detachOutOfService: { description: 'Deletes it, as the Node is out of service', entry: 'detachOutOfService' },
        forceDetach: { description: 'Deletes it, as 6 minutes are over', entry: 'forceDetach' },
        awaitUnmount: { description: 'Waits for the kubelet', entry: 'awaitUnmount' },
      },
    },
    attachDesiredVolumes: {
      description: 'Deals with a disk that a pod needs',
      initial: 'findHolder',
      on: { ok: 'compare' },
      states: {
        findHolder: {
          description: 'Sees whether another Node has it',
          always: [{ guard: 'attachedElsewhere', target: 'reportMultiAttachError' }, { target: 'attach' }],
        },
        reportMultiAttachError: { description: 'Tells the pods that wait for it', entry: 'reportMultiAttach' },
        attach: { description: 'Creates the attachment', entry: 'attach', on: { ok: 'markAttaching' } },
        markAttaching: { description: 'Waits to see it, so that no other Node gets the disk', entry: 'awaitCache' },
      },
    },
    updateNodeStatuses: {
      description: 'Lists the attached disks in the Node',
      entry: 'updateNodeStatus',
      on: { ok: 'idle' },
    },
  },
});
