import { setup } from 'xstate';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import { backOff } from '../../../runtime/retry';
import { closingActions, closingGuards, patchObject, toPatchObject } from '../../cluster-api/common/closing';
import {
  ensureFinalizer,
  ensurePausedCondition,
  openingActions,
  openingGuards,
} from '../../cluster-api/common/opening';
import { deletionActions, deletionGuards } from './deletion';
import { etcdActions, etcdGuards } from './etcd';
import { machineActions, machineGuards } from './machines';
import { preflightActions, preflightGuards } from './preflight';
import { remediationActions, remediationGuards } from './remediation';
import { scalingActions, scalingGuards } from './scaling';
import { scopeActions, scopeGuards } from './scope';
import { computeStatus } from './status';
import type { Work } from './work';

const DONE = '#updateStatus';

function waiting<const Entry extends string>(
  description: string,
  entry: Entry,
): { description: string; entry: Entry; always: typeof DONE } {
  return { description, entry, always: DONE };
}

const toScaling = [
  { guard: 'tooFew', target: '#scaleUpControlPlane' },
  { guard: 'someOutdated', target: '#scaleDownControlPlane' },
  { guard: 'tooMany', target: '#scaleDownControlPlane' },
  { actions: 'rest', target: DONE },
] as const;

const toRemediation = [
  { guard: 'someRecovered', target: '#reconcileUnhealthyMachines.withdraw', reenter: true },
  { guard: 'someHandedOver', target: '#reconcileUnhealthyMachines.getMachineToBeRemediated' },
  ...toScaling,
] as const;

const toHook = [{ guard: 'hookIsDue', target: '#reconcilePreTerminateHook' }, ...toRemediation] as const;
const toEtcd = [{ guard: 'hasStrayMember', target: '#reconcileEtcdMembers' }, ...toHook] as const;

const initControlPlaneScope = {
  description: 'Finds its Machines, and sees whether it can act',
  initial: 'getMachinesForCluster',
  states: {
    getMachinesForCluster: {
      description: "Lists its Machines and etcd's members, past the cache",
      entry: 'listMachines',
      on: {
        ok: [
          { guard: 'deletionNeedsTemplate', target: 'reportTemplateMissing' },
          { guard: 'deleting', target: '#reconcileDelete' },
          { guard: 'hasOrphan', target: 'adoptMachines' },
          { guard: 'sharesCluster', target: 'refuseMixedOwners' },
          { guard: 'templateMissing', target: 'reportTemplateMissing' },
          { guard: 'templateUnclaimed', target: 'reconcileExternalReference' },
          { target: 'checkCluster' },
        ],
      },
    },
    adoptMachines: { description: 'Adopts a Machine that has no owner', entry: 'adoptMachine', on: { ok: '#idle' } },
    refuseMixedOwners: {
      description: "Fails, since a control-plane Machine is another's",
      entry: 'refuseMixedOwners',
      always: '#idle',
    },
    reportTemplateMissing: waiting('Fails, for want of a template', 'reportTemplateMissing'),
    reconcileExternalReference: {
      description: 'Gives its template to the Cluster',
      entry: 'claimTemplate',
      on: { ok: 'checkCluster' },
    },
    checkCluster: {
      description: "Looks at the Cluster's infrastructure and endpoint",
      always: [
        { guard: 'clusterUnprovisioned', actions: 'awaitInfrastructure', target: DONE },
        { guard: 'lacksKubeconfig', target: 'reconcileKubeconfig' },
        { target: '#reconcile' },
      ],
    },
    reconcileKubeconfig: { description: 'Writes the kubeconfig', entry: 'writeKubeconfig', on: { ok: '#reconcile' } },
  },
} as const;

const afterUpdating = [{ guard: 'conditionsStale', target: 'patchMachines' }, ...toEtcd] as const;

const syncMachines = {
  description: 'Brings its Machines and their conditions up to date in place',
  initial: 'compareMachines',
  states: {
    compareMachines: {
      description: 'Sees which of them need tending',
      entry: ['compareMachines', 'reportQuorum'],
      always: [{ guard: 'machineDiffers', target: 'updateMachine' }, ...afterUpdating],
    },
    updateMachine: {
      description: 'Copies in-place fields to a Machine',
      entry: 'updateMachine',
      on: { ok: [{ guard: 'machineDiffers', target: 'updateMachine', reenter: true }, ...afterUpdating] },
    },
    patchMachines: {
      description: "Writes a Machine's health conditions",
      entry: 'markMachine',
      on: { ok: 'nextMachine', failed: { guard: 'conflicted', target: 'backOff' } },
    },
    backOff: { ...backOff, on: { ok: 'patchMachines' } },
    nextMachine: { description: 'Moves on to the next Machine', entry: 'takeNextToMark', always: afterUpdating },
  },
} as const;

/** The two things that etcd is asked for when a Machine goes. `memberStays` is the guard that spares it the second. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the chart needs its literal type
function leaveEtcd<const Stays extends string, const Next extends string>(memberStays: Stays, next: Next) {
  const toRemoval = [
    { guard: memberStays, target: next },
    { guard: 'etcdKeepsMember', actions: 'awaitEtcd', target: DONE },
    { target: 'removeEtcdMember' },
  ] as const;
  return {
    description: 'Prepares etcd for the loss of the Machine',
    initial: 'findLeader',
    states: {
      findLeader: {
        description: 'Sees whether the Machine leads etcd',
        always: [{ guard: 'leads', target: 'findHeir' }, ...toRemoval],
      },
      findHeir: {
        description: 'Picks the next leader',
        always: [{ guard: 'heirCannotLead', actions: 'awaitHeir', target: DONE }, { target: 'forwardEtcdLeadership' }],
      },
      forwardEtcdLeadership: { description: 'Moves the leadership', entry: 'moveLeader', on: { ok: toRemoval } },
      removeEtcdMember: { description: 'Removes its member', entry: 'removeMember', on: { ok: next } },
    },
  } as const;
}

const reconcilePreTerminateHook = {
  id: 'reconcilePreTerminateHook',
  description: 'Takes a deleted Machine out of etcd, once it is drained',
  initial: 'getDeletingMachine',
  states: {
    getDeletingMachine: {
      description: 'Picks the Machine that was deleted first',
      entry: 'pickDeleting',
      always: [
        { guard: 'hookLifted', target: 'awaitDeparture' },
        { guard: 'otherHooksRemain', target: 'awaitOtherHooks' },
        { guard: 'stillDraining', target: 'awaitDeparture' },
        { guard: 'isLastMachine', target: 'removeHook' },
        { guard: 'othersTooWeak', target: 'awaitOthers' },
        { target: 'leaveEtcd' },
      ],
    },
    awaitDeparture: waiting('Waits for it to be drained, or to be gone', 'awaitDeparture'),
    awaitOtherHooks: waiting('Lets its other hooks go first', 'awaitOtherHooks'),
    awaitOthers: waiting('Waits until the others can do without it', 'awaitOthers'),
    leaveEtcd: leaveEtcd('hasNoMember', '#removeHook'),
    removeHook: { id: 'removeHook', description: 'Lifts its hook', entry: 'liftHook', on: { ok: DONE } },
  },
} as const;

const thenScaling = { ok: toScaling, failed: toScaling } as const;

const checkRemediation = {
  description: 'Checks that the Machine may go',
  initial: 'checkRetryLimits',
  states: {
    checkRetryLimits: {
      description: 'Sees whether it is itself a recent replacement',
      always: [
        { guard: 'retryTooSoon', target: 'deferRetry' },
        { guard: 'retriesSpent', target: 'refuseRetry' },
        { guard: 'uninitialized', target: '#remediate' },
        { target: 'checkOthers' },
      ],
    },
    deferRetry: { description: 'Waits out the retry period', entry: 'deferRetry', on: thenScaling },
    refuseRetry: { description: 'Has no retry left', entry: 'refuseRetry', on: thenScaling },
    checkOthers: {
      description: 'Sees whether the others can do without it',
      always: [
        { guard: 'isLastMachine', target: 'refuseLast' },
        { guard: 'someDeleting', target: 'deferForOthers' },
        { guard: 'someProvisioning', target: 'deferForOthers' },
        { guard: 'cannotBeSpared', target: 'refuseForQuorum' },
        { target: '#reconcileUnhealthyMachines.leaveEtcd' },
      ],
    },
    refuseLast: { description: 'Keeps the only Machine', entry: 'refuseLast', on: thenScaling },
    deferForOthers: { description: 'Waits for another to come or go', entry: 'deferForOthers', on: thenScaling },
    refuseForQuorum: { description: 'Keeps it for the sake of quorum', entry: 'refuseForQuorum', on: thenScaling },
  },
} as const;

const reconcileUnhealthyMachines = {
  id: 'reconcileUnhealthyMachines',
  description: 'Deletes a Machine that failed a health check',
  initial: 'getMachineToBeRemediated',
  states: {
    withdraw: {
      description: 'Clears the request of one that has recovered',
      entry: 'withdrawRemediation',
      on: { ok: toRemediation },
    },
    getMachineToBeRemediated: {
      description: 'Picks one, unless another awaits its replacement',
      entry: 'pickUnhealthy',
      always: [
        { guard: 'alreadyDeleted', target: 'leaveBe' },
        { guard: 'remediationIsStale', actions: 'dropStaleRemediation', target: 'checkRemediation' },
        { guard: 'anotherInProgress', actions: 'awaitReplacement', target: 'leaveBe' },
        { target: 'checkRemediation' },
      ],
    },
    leaveBe: { description: 'Remediates none for now', always: toScaling },
    checkRemediation,
    leaveEtcd: leaveEtcd('usesHook', '#remediate'),
    remediate: { id: 'remediate', description: 'Deletes the Machine', entry: 'remediate', on: { ok: 'awaitCache' } },
    awaitCache: {
      description: 'Waits until its cache shows the change',
      entry: 'awaitCache',
      on: { ok: 'markRemediated' },
    },
    markRemediated: {
      description: 'Says so on the Machine',
      entry: 'recordRemediation',
      on: { ok: DONE, failed: [{ guard: 'conflicted', target: 'backOff' }, { target: DONE }] },
    },
    backOff: { ...backOff, on: { ok: 'markRemediated' } },
  },
} as const;

const awaitDeletion = waiting('Waits for a deleting Machine to go', 'awaitDeletion');
const awaitHealth = waiting('Waits for a Machine to be healthy', 'awaitHealth');

const scaleUpControlPlane = {
  id: 'scaleUpControlPlane',
  description: 'Adds one Machine',
  initial: 'preflightChecks',
  states: {
    preflightChecks: {
      description: 'Checks that every Machine is healthy',
      always: [
        { guard: 'someDeleting', target: 'awaitDeletion' },
        { guard: 'allHealthy', target: 'createInfraMachine' },
        { guard: 'replacementIsSafe', target: 'createInfraMachine' },
        { target: 'awaitHealth' },
      ],
    },
    awaitDeletion,
    awaitHealth,
    createInfraMachine: {
      description: 'Clones the infrastructure template',
      entry: 'cloneInfra',
      on: { ok: 'createKubeadmConfig' },
    },
    createKubeadmConfig: {
      description: 'Writes the configuration to start or join with',
      entry: 'createConfig',
      on: { ok: 'createMachine', failed: 'cleanupFromGeneration' },
    },
    createMachine: {
      description: 'Creates the Machine, in the emptiest failure domain',
      entry: 'createMachine',
      on: { ok: DONE, failed: 'cleanupFromGeneration' },
    },
    cleanupFromGeneration: {
      description: 'Deletes what got no Machine',
      entry: 'discardPart',
      on: { ok: [{ guard: 'partLeft', target: 'cleanupFromGeneration', reenter: true }, { target: DONE }] },
    },
  },
} as const;

const scaleDownControlPlane = {
  id: 'scaleDownControlPlane',
  description: 'Removes one Machine',
  initial: 'selectMachine',
  states: {
    selectMachine: { description: 'Picks the Machine to go', entry: 'pickSurplus', always: 'preflightChecks' },
    preflightChecks: {
      description: 'Checks that every other Machine is healthy',
      always: [
        { guard: 'someDeleting', target: 'awaitDeletion' },
        { guard: 'othersHealthy', target: 'leaveEtcd' },
        { target: 'awaitHealth' },
      ],
    },
    awaitDeletion,
    awaitHealth,
    leaveEtcd: leaveEtcd('usesHook', '#deleteSurplus'),
    deleteMachine: {
      id: 'deleteSurplus',
      description: 'Deletes the Machine',
      entry: 'deleteSurplus',
      on: { ok: DONE },
    },
  },
} as const;

const toNextDeletion = [{ guard: 'moreToDelete', target: 'removeHook' }, { target: 'awaitMachines' }] as const;

const reconcileDelete = {
  id: 'reconcileDelete',
  description: 'Is being deleted, so all its Machines go at once',
  initial: 'findRemaining',
  states: {
    findRemaining: {
      description: 'Sees what is left of the cluster',
      entry: 'findRemaining',
      always: [
        { guard: 'hasNoMachines', target: 'removeFinalizer' },
        { guard: 'workersRemain', target: 'awaitWorkers' },
        ...toNextDeletion,
      ],
    },
    awaitWorkers: waiting('Waits for the workers to go', 'awaitWorkers'),
    removeHook: {
      description: 'Lifts its hook from a Machine',
      entry: ['takeNextToDelete', 'liftHook'],
      on: { ok: 'deleteMachine' },
    },
    deleteMachine: { description: 'Deletes that Machine', entry: 'deleteWithPlane', on: { ok: toNextDeletion } },
    awaitMachines: waiting('Waits for its Machines to go', 'awaitMachines'),
    removeFinalizer: waiting('Gives up its finalizer', 'release'),
  },
} as const;

/** Cluster API v1.12.11, controlplane/kubeadm/internal/controllers/controller.go. */
export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    ...openingGuards,
    ...scopeGuards,
    ...machineGuards,
    ...etcdGuards,
    ...remediationGuards,
    ...preflightGuards,
    ...scalingGuards,
    ...deletionGuards,
    ...closingGuards,
  }),
  actions: actionsOf({
    ...openingActions,
    ...scopeActions,
    ...machineActions,
    ...etcdActions,
    ...remediationActions,
    ...preflightActions,
    ...scalingActions,
    ...deletionActions,
    computeStatus,
    ...closingActions,
  }),
}).createMachine({
  id: 'capi-kubeadm-controlplane',
  description: 'KubeadmControlPlane',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.updateStatus' },
  states: {
    idle: {
      id: 'idle',
      description: 'Waits for the control plane or one of its Machines to change',
      on: {
        reconcile: [
          { guard: 'clusterComesFirst', actions: 'awaitOwner', target: 'idle', reenter: true },
          { guard: 'lacksFinalizer', target: 'ensureFinalizer' },
          { guard: 'clusterMissing', actions: 'awaitOwner', target: 'idle', reenter: true },
          { guard: 'paused', target: 'ensurePausedCondition' },
          { target: 'initControlPlaneScope' },
        ],
      },
    },
    ensureFinalizer,
    ensurePausedCondition,
    initControlPlaneScope,
    reconcile: {
      id: 'reconcile',
      description: 'Takes one step: lets a Machine go, remediates, adds or removes',
      initial: 'syncMachines',
      states: {
        syncMachines,
        reconcileEtcdMembers: {
          id: 'reconcileEtcdMembers',
          description: 'Removes an etcd member that has no Machine',
          entry: 'removeStrayMember',
          on: { ok: toHook },
        },
        reconcilePreTerminateHook,
        reconcileUnhealthyMachines,
        scaleUpControlPlane,
        scaleDownControlPlane,
      },
    },
    reconcileDelete,
    updateStatus: {
      id: 'updateStatus',
      description: 'Counts the Machines that it listed',
      entry: 'computeStatus',
      always: toPatchObject,
    },
    patchObject,
  },
});
