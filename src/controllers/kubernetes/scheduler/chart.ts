import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards } from './steps';
import type { Work } from './work';

const afterReservation = [
  { guard: 'volumesBound', target: 'bindingCycle', reenter: true },
  { guard: 'podsLeft', target: 'scheduleOne' },
  { target: 'holdRest' },
] as const;

const afterVictim = [
  { guard: 'victimsLeft', target: 'markVictim' },
  { guard: 'outrankedLeft', target: 'clearNominatedNodeName' },
  { target: '#handleSchedulingFailure' },
] as const;

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'scheduler',
  description: 'Scheduler',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: { description: 'Waits for a new pod, or for room to appear', on: { reconcile: 'gather' } },
    gather: { description: 'Lets a burst of changes arrive', entry: 'gather', on: { ok: 'updateSnapshot' } },
    updateSnapshot: {
      description: 'Lists the pending pods and the room on each Node',
      entry: 'updateSnapshot',
      always: afterReservation,
    },
    bindingCycle: {
      description: 'Binds a pod whose volumes are ready',
      entry: 'bindProvisioned',
      on: { ok: afterReservation },
    },
    scheduleOne: {
      description: 'Takes the pending pods in turn, highest priority first',
      initial: 'schedulePod',
      on: {
        ok: [
          { guard: 'snapshotSpent', target: 'startOver' },
          { guard: 'nextIsLikeAnUnfitPod', target: '.markAlike' },
          { guard: 'podsLeft', target: '.schedulePod' },
          { target: 'holdRest' },
        ],
      },
      states: {
        schedulePod: {
          description: 'Finds the Nodes that the pod fits, and picks the best-scored',
          entry: ['findNodesThatFitPod', 'selectHost', 'assumePodVolumes'],
          always: [
            { guard: 'claimsToBind', target: 'bindPodVolumes' },
            { guard: 'fitsANode', target: 'bind' },
            { guard: 'eligibleToPreempt', target: 'preempt' },
            { target: 'forgoPreemption' },
          ],
        },
        bind: { description: 'Binds the pod to the Node', entry: 'bind', on: { failed: 'forgetPod' } },
        bindPodVolumes: {
          description: 'Holds room on the Node, and asks for volumes there',
          entry: 'reserve',
          initial: 'bindAPIUpdate',
          on: { failed: 'forgetPod' },
          states: {
            bindAPIUpdate: {
              description: 'Gives a claim a free volume, or names the Node for a new one',
              entry: 'bindPodVolume',
              on: {
                ok: [{ guard: 'claimsToBind', target: 'bindAPIUpdate', reenter: true }, { target: 'assumeVolumes' }],
              },
            },
            assumeVolumes: { description: 'Waits to see that, before the next pod', entry: 'awaitBindings' },
          },
        },
        forgetPod: { description: 'Gives the room back', entry: 'forgetPod', always: '#scheduler.idle' },
        preempt: {
          description: 'Makes room by deleting pods of lower priority',
          initial: 'findCandidates',
          states: {
            findCandidates: {
              description: 'Works out the fewest victims on each Node',
              entry: 'findCandidates',
              always: [{ guard: 'someCandidate', target: 'selectCandidate' }, { target: '#handleSchedulingFailure' }],
            },
            selectCandidate: {
              description: 'Picks the Node where it does least harm',
              entry: 'selectCandidate',
              always: afterVictim,
            },
            markVictim: { description: 'Tells a victim why it goes', entry: 'markVictim', on: { ok: 'deleteVictim' } },
            deleteVictim: { description: 'Deletes the victim', entry: 'deleteVictim', on: { ok: afterVictim } },
            clearNominatedNodeName: {
              description: 'Takes the Node from a lesser pod that waited for it',
              entry: 'clearNomination',
              on: {
                ok: [
                  { guard: 'outrankedLeft', target: 'clearNominatedNodeName', reenter: true },
                  { target: '#handleSchedulingFailure' },
                ],
              },
            },
          },
        },
        forgoPreemption: {
          description: 'May not preempt, or still waits for its victims',
          entry: 'forgoPreemption',
          always: 'handleSchedulingFailure',
        },
        handleSchedulingFailure: {
          id: 'handleSchedulingFailure',
          description: 'Says why the pod fits nowhere',
          entry: 'markUnschedulable',
        },
        markAlike: { description: 'Says the same of the pods like it', entry: 'markAlike' },
      },
    },
    startOver: { description: 'Asks for a fresh snapshot', entry: 'startOver', always: 'holdRest' },
    holdRest: { description: 'Leaves pending what fits nowhere', entry: 'holdRest', always: 'idle' },
  },
});
