import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { actions, guards, type Work } from './steps';

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf(guards),
  actions: actionsOf(actions),
}).createMachine({
  id: 'kubeadm',
  description: 'kubeadm and etcd',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a control-plane Node to come or go',
      on: {
        reconcile: [
          { guard: 'isFirst', target: 'init' },
          { guard: 'leaderLost', target: 'campaign' },
          { guard: 'learnerCaughtUp', target: 'promoteMember' },
          { guard: 'joinRefused', target: 'awaitMembers' },
          { guard: 'hasLearner', target: 'awaitLearner' },
          { guard: 'hasNewcomer', target: 'addMember' },
          { target: 'idle', reenter: true },
        ],
      },
    },
    init: { description: 'Starts etcd on the first Node', entry: 'initialize', on: { ok: 'idle' } },
    campaign: { description: 'Elects another leader', entry: 'elect', on: { ok: 'idle' } },
    addMember: { description: 'Adds a new Node to etcd', entry: 'addMember', on: { ok: 'idle' } },
    awaitMembers: { description: 'Adds none while a member is down', entry: 'awaitMembers', always: 'idle' },
    awaitLearner: { description: 'Waits for the learner to catch up', entry: 'awaitLearner', always: 'idle' },
    promoteMember: { description: 'Gives the learner a vote', entry: 'promote', on: { ok: 'idle' } },
  },
});
