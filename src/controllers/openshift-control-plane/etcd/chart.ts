import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import * as health from './health';
import * as hooks from './hooks';
import * as joining from './joining';
import * as leaving from './leaving';
import * as operands from './operands';
import type { Work } from './work';

// Upstream's controllers run side by side. Here they take turns, and each change wakes the next reconcile.

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ ...health.guards, ...hooks.guards, ...joining.guards, ...leaving.guards, ...operands.guards }),
  actions: actionsOf({
    ...health.actions,
    ...hooks.actions,
    ...joining.actions,
    ...leaving.actions,
    ...operands.actions,
  }),
}).createMachine({
  id: 'etcd-operator',
  description: 'etcd operator',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      description: 'Waits for a master, its Node or the members to change',
      on: {
        reconcile: [
          { guard: 'quorumLost', target: 'awaitQuorum' },
          { guard: 'leaderLost', target: 'elect' },
          { guard: 'redeploymentForced', target: 'forceRevision' },
          { target: 'machineDeletionHooks' },
        ],
      },
    },
    awaitQuorum: { description: 'Can change nothing without quorum', entry: 'awaitQuorum', always: 'reportMembers' },
    elect: {
      description: 'Records the leader that etcd elects',
      entry: 'recordLeader',
      on: { ok: 'machineDeletionHooks' },
    },
    forceRevision: {
      description: 'Starts the revision that was asked for',
      entry: 'forceRevision',
      on: { ok: 'machineDeletionHooks' },
    },
    machineDeletionHooks: {
      description: 'Holds each master back from its drain while it is a member',
      initial: 'check',
      states: {
        check: {
          description: 'Compares the hooks with the members',
          always: [
            { guard: 'masterHasLeft', target: 'removeHook' },
            { guard: 'masterLacksHook', target: 'addHook' },
            { target: '#memberRemoval' },
          ],
        },
        removeHook: { description: 'Lifts the hook', entry: 'removeHook', on: { ok: '#memberRemoval' } },
        addHook: { description: 'Adds the hook', entry: 'addHook', on: { ok: '#memberRemoval' } },
      },
    },
    memberRemoval: {
      id: 'memberRemoval',
      description: 'Removes at most one member, if that is safe',
      initial: 'check',
      states: {
        check: {
          description: 'Looks for a member that should leave',
          always: [
            { guard: 'nobodyLeaves', target: '#reconcileMembers' },
            { guard: 'revisionRollingOut', target: 'awaitRevision' },
            { guard: 'memberWithoutMachine', target: 'removeMemberWithoutMachine' },
            { guard: 'learnerDeleting', target: 'removeLearner' },
            { target: 'attemptToScaleDown' },
          ],
        },
        awaitRevision: {
          description: 'Waits for new static pods',
          entry: 'awaitRevision',
          always: '#reconcileMembers',
        },
        removeMemberWithoutMachine: {
          description: 'Removes a member that has no Machine or Node',
          entry: 'removeStray',
          on: { ok: '#reportMembers' },
        },
        removeLearner: { description: 'Removes a learner', entry: 'removeLearner', on: { ok: '#reportMembers' } },
        attemptToScaleDown: {
          description: 'Decides whether a voter can be spared',
          always: [
            { guard: 'tooFewVoters', target: 'awaitSuccessor' },
            { guard: 'tooFewHealthy', target: 'holdRemoval' },
            { guard: 'unhealthyVoterDeleting', target: 'removeVoter' },
            { guard: 'memberUnhealthy', target: 'holdRemoval' },
            { guard: 'voterToSpare', target: 'removeVoter' },
            { guard: 'healthOutOfOrder', target: 'removeVoter' },
            { target: 'awaitSuccessor' },
          ],
        },
        awaitSuccessor: {
          description: 'Waits for another voter',
          entry: 'awaitSuccessor',
          always: '#reconcileMembers',
        },
        holdRemoval: {
          description: 'Waits for an unhealthy member',
          entry: 'holdRemoval',
          always: '#reconcileMembers',
        },
        removeVoter: { description: 'Removes a voter', entry: 'removeVoter', on: { ok: '#reportMembers' } },
      },
    },
    reconcileMembers: {
      id: 'reconcileMembers',
      description: 'Brings a new master in, first as a learner',
      initial: 'check',
      states: {
        check: {
          description: 'Looks for a master that has no vote',
          always: [
            { guard: 'nobodyJoins', target: '#reportMembers' },
            { guard: 'memberUnhealthy', target: 'holdJoin' },
            { guard: 'learnerCaughtUp', target: 'promote' },
            { guard: 'hasLearner', target: 'awaitLearner' },
            { guard: 'etcdRuns', target: 'addLearner' },
            { target: 'awaitPod' },
          ],
        },
        holdJoin: { description: 'Waits for an unhealthy member', entry: 'holdJoin', always: '#reportMembers' },
        awaitPod: { description: 'Waits for etcd to run on the Node', entry: 'awaitPod', always: '#reportMembers' },
        addLearner: { description: 'Adds a learner', entry: 'addLearner', on: { ok: '#reportMembers' } },
        awaitLearner: { description: 'Waits for it to catch up', entry: 'awaitLearner', always: '#reportMembers' },
        promote: { description: 'Makes it a voter', entry: 'promote', on: { ok: '#reportMembers' } },
      },
    },
    reportMembers: {
      id: 'reportMembers',
      description: "Reports the members' health",
      entry: 'reportMembers',
      on: { ok: 'reportOperator' },
    },
    reportOperator: { description: 'Updates its ClusterOperator', entry: 'reportOperator', on: { ok: 'staticPods' } },
    staticPods: {
      description: "Keeps each master's certificates and pods, and the budget that guards them",
      entry: 'listMissing',
      initial: 'check',
      states: {
        check: {
          description: 'Compares them with the members and Nodes',
          always: [
            { guard: 'guardSpent', target: 'removeGuard' },
            { guard: 'budgetOutdated', target: 'resizeBudget' },
            { target: 'next' },
          ],
        },
        removeGuard: { description: 'Deletes a guard pod', entry: 'removeGuard', on: { ok: 'next' } },
        resizeBudget: { description: 'Fits the budget to the Nodes', entry: 'resizeBudget', on: { ok: 'next' } },
        next: {
          description: 'Looks for one that is missing',
          always: [{ guard: 'operandMissing', target: 'create' }, { target: '#etcd-operator.idle' }],
        },
        create: { description: 'Creates it', entry: 'createOperand', on: { ok: 'next' } },
      },
    },
  },
});
