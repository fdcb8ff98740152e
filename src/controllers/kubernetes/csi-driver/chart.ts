import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'csi-driver',
  description: 'CSI driver',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a disk to make, attach, detach or delete',
      on: {
        reconcile: [
          { guard: 'stillWorking', target: 'wait' },
          { guard: 'toProvision', target: 'provision' },
          { guard: 'toAttach', target: 'controllerPublishVolume' },
          { guard: 'toDetach', target: 'controllerUnpublishVolume' },
          { target: 'deleteVolume' },
        ],
      },
    },
    wait: { description: 'Waits for the cloud', entry: 'wait', on: { ok: 'idle' } },
    provision: {
      description: 'Makes a volume for a claim',
      initial: 'checkClaim',
      on: { ok: 'idle' },
      states: {
        checkClaim: {
          description: 'Sees whether it can',
          always: [
            { guard: 'chosenNodeGone', target: 'reschedule' },
            { guard: 'unsupported', target: 'refuse' },
            { target: 'createVolume' },
          ],
        },
        reschedule: { description: 'Hands the claim back to the scheduler', entry: 'reschedule' },
        refuse: { description: 'Says why it cannot', entry: 'refuse' },
        createVolume: { description: 'Creates the volume, in one zone', entry: 'createVolume' },
      },
    },
    controllerPublishVolume: { description: 'Reports the disk attached', entry: 'publish', on: { ok: 'idle' } },
    controllerUnpublishVolume: { description: 'Lets the attachment go', entry: 'unpublish', on: { ok: 'idle' } },
    deleteVolume: { description: 'Deletes a released volume', entry: 'deleteVolume', on: { ok: 'idle' } },
  },
});
