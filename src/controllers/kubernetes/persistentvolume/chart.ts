import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'persistentvolume',
  description: 'PersistentVolume controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for a claim or a volume to change',
      on: {
        reconcile: [
          { guard: 'isVolume', target: 'syncVolume' },
          { guard: 'hasVolume', target: 'bind' },
          { guard: 'wasBound', target: 'markLost' },
          { target: 'syncUnboundClaim' },
        ],
      },
    },
    syncVolume: {
      description: "Keeps a volume's phase",
      initial: 'findClaim',
      on: { ok: 'idle' },
      states: {
        findClaim: {
          description: 'Looks for the claim that it names',
          always: [
            { guard: 'unclaimed', target: 'markAvailable' },
            { guard: 'claimGone', target: 'markReleased' },
            { target: '#idle' },
          ],
        },
        markAvailable: { description: 'Reports it Available', entry: 'markAvailable' },
        markReleased: { description: 'Reports it Released', entry: 'markReleased' },
      },
    },
    bind: {
      description: 'Ties a claim and a volume together',
      initial: 'bindVolumeToClaim',
      on: { ok: 'idle' },
      states: {
        bindVolumeToClaim: {
          description: 'Names the claim in the volume',
          entry: 'bindVolumeToClaim',
          on: { ok: 'updateVolumePhase' },
        },
        updateVolumePhase: {
          description: 'Reports the volume Bound',
          entry: 'markVolumeBound',
          on: { ok: 'bindClaimToVolume' },
        },
        bindClaimToVolume: {
          description: 'Names the volume in the claim',
          entry: 'bindClaimToVolume',
          on: { ok: 'updateClaimStatus' },
        },
        updateClaimStatus: {
          description: 'Reports the claim Bound',
          entry: 'markClaimBound',
          on: { ok: 'storeUpdates' },
        },
        storeUpdates: { description: 'Waits to see its own writes', entry: 'awaitCache' },
      },
    },
    markLost: { description: 'Reports a claim whose volume is gone', entry: 'markLost', on: { ok: 'idle' } },
    syncUnboundClaim: {
      description: 'Deals with a claim that no volume suits',
      initial: 'readClass',
      on: { ok: 'idle' },
      states: {
        readClass: {
          description: 'Sees how it might get one',
          always: [
            { guard: 'namesVolume', target: 'awaitNamedVolume' },
            { guard: 'defaultClassDue', target: 'assignDefaultStorageClass' },
            { guard: 'awaitsConsumer', target: 'awaitConsumer' },
            { guard: 'hasProvisioner', target: 'provisionClaim' },
            { target: 'reportNoVolume' },
          ],
        },
        awaitNamedVolume: { description: 'Waits for the volume that it names', entry: 'awaitNamedVolume' },
        assignDefaultStorageClass: { description: 'Gives it the default class', entry: 'assignDefaultClass' },
        awaitConsumer: { description: 'Waits for a pod to be scheduled', entry: 'awaitConsumer' },
        provisionClaim: { description: 'Leaves it to the driver', entry: 'awaitProvisioner' },
        reportNoVolume: { description: 'Says that nothing can serve it', entry: 'reportNoVolume' },
      },
    },
  },
});
