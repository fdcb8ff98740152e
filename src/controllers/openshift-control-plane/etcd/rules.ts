import type { Key } from '../../../api/key';
import { listed, plural, type Rule } from '../../../engine/rule';
import { WITHOUT_QUORUM } from '../../../model/etcd';
import { etcdSource } from '../upstream';

const HOOKS = 'machinedeletionhooks';
const JOINING = 'clustermembercontroller';
const REMOVAL = 'clustermemberremovalcontroller';

const GUARD_SOURCE = {
  ...etcdSource('guard', 'sync'),
  file: 'vendor/github.com/openshift/library-go/pkg/operator/staticpod/controller/guard/guard_controller.go',
};

interface About {
  machine: string;
  because: Key[];
}

export const NO_QUORUM: Rule<{ healthy: number; voters: number }> = {
  id: 'etcd-operator/no-quorum',
  effect: 'waits',
  evidence: 'model',
  say: ({ healthy, voters }) =>
    `etcd has ${plural(healthy, 'healthy voter')} of ${voters}, so it has lost quorum, and no member can join or leave.`,
  release: () => WITHOUT_QUORUM,
};

export const ELECTED: Rule<{ leader: string }> = {
  id: 'etcd-operator/elected',
  effect: 'reports',
  evidence: 'model',
  say: ({ leader }) => `etcd has lost its leader, and elects ${leader}.`,
};

export const HOOK_ADDED: Rule<{ machine: string }> = {
  id: 'etcd-operator/hook-added',
  effect: 'reports',
  evidence: 'read',
  source: etcdSource(HOOKS, 'addDeletionHookToMasterMachines'),
  say: ({ machine }) => `It puts its preDrain hook on ${machine}, which then cannot be drained while it is a member.`,
};

export const HOOK_REMOVED: Rule<{ machine: string }> = {
  id: 'etcd-operator/hook-removed',
  effect: 'acts',
  evidence: 'read',
  source: etcdSource(HOOKS, 'attemptToDeleteMachineDeletionHook'),
  say: ({ machine }) => `${machine} is being deleted and has no etcd member, so it lifts its preDrain hook.`,
};

export const AWAITS_REVISION: Rule = {
  id: 'etcd-operator/awaits-revision',
  effect: 'waits',
  evidence: 'read',
  source: etcdSource(REMOVAL, 'sync'),
  say: () => "A new revision of etcd's pods is rolling out, and it removes no member until every master has it.",
  release: () => 'That takes a few minutes.',
};

export const STRAY_REMOVED: Rule<{ member: string }> = {
  id: 'etcd-operator/stray-removed',
  effect: 'acts',
  evidence: 'read',
  source: etcdSource(REMOVAL, 'removeMemberWithoutMachine'),
  say: ({ member }) => `The member ${member} has neither a Machine nor a Node, so it removes it from etcd.`,
};

export const LEARNER_REMOVED: Rule<About> = {
  id: 'etcd-operator/learner-removed',
  effect: 'acts',
  evidence: 'read',
  source: etcdSource(REMOVAL, 'attemptToRemoveLearningMember'),
  say: ({ machine }) => `${machine} is being deleted and has no vote yet, so it removes it from etcd.`,
};

export const VOTER_REMOVED: Rule<
  About & { healthy: boolean; voters: number; midRevision: boolean; unreplaced: boolean }
> = {
  id: 'etcd-operator/voter-removed',
  effect: 'acts',
  evidence: 'read',
  source: etcdSource(REMOVAL, 'attemptToScaleDown'),
  say: ({ machine, healthy, voters, midRevision, unreplaced }) =>
    [
      `${machine} is being deleted and ${healthy ? `etcd has ${voters} healthy voters` : 'its member is unhealthy'}, so it removes it from etcd.`,
      midRevision &&
        'It does not wait for the revision that is rolling out, so some API servers still list the old members.',
      unreplaced && 'Its index has no other voter, while that of another deleting master has.',
    ]
      .filter(Boolean)
      .join(' '),
};

export const NEEDED_VOTER_REMOVED: Rule<About> = {
  id: 'etcd-operator/needed-voter-removed',
  effect: 'acts',
  evidence: 'read',
  source: etcdSource(REMOVAL, 'attemptToScaleDown'),
  say: ({ machine }) =>
    `Every member is healthy, but the health checks answered in another order, which it takes for a failure. So it removes ${machine} from etcd with no voter to spare.`,
};

export const AWAITS_SUCCESSOR: Rule<{ machine: string; voters: number; desired: number; because: Key[] }> = {
  id: 'etcd-operator/awaits-successor',
  effect: 'waits',
  evidence: 'read',
  source: etcdSource(REMOVAL, 'attemptToScaleDown'),
  say: ({ machine, voters, desired }) =>
    `etcd has ${voters} voters and wants ${desired}, so ${machine} stays a member, and keeps its preDrain hook.`,
  release: () => 'It leaves once a new master has joined etcd and votes.',
};

export const REMOVAL_BLOCKED: Rule<{ machine: string; unhealthy: string[] }> = {
  id: 'etcd-operator/removal-blocked',
  effect: 'waits',
  evidence: 'read',
  source: etcdSource(REMOVAL, 'attemptToScaleDown'),
  say: ({ machine, unhealthy }) =>
    `${machine} stays in etcd, since it is not safe to remove with ${listed(unhealthy, 'members')} unhealthy.`,
  release: () => "Mend the unhealthy member's Node, or delete its Machine.",
};

export const JOIN_BLOCKED: Rule<{ machine: string; unhealthy: string[] }> = {
  id: 'etcd-operator/join-blocked',
  effect: 'waits',
  evidence: 'read',
  source: etcdSource(JOINING, 'reconcileMembers'),
  say: ({ machine, unhealthy }) => `${machine} cannot become a voter with ${listed(unhealthy, 'members')} unhealthy.`,
  release: () => "Mend the unhealthy member's Node, or delete its Machine.",
};

export const AWAITS_POD: Rule<{ machine: string }> = {
  id: 'etcd-operator/awaits-pod',
  effect: 'waits',
  evidence: 'read',
  source: etcdSource(JOINING, 'getEtcdPeerURLToAdd'),
  say: ({ machine }) => `${machine} has a Node, but etcd is still being installed on it.`,
  release: () => 'It joins as a learner once etcd runs there.',
};

export const LEARNER_ADDED: Rule<About> = {
  id: 'etcd-operator/learner-added',
  effect: 'acts',
  evidence: 'read',
  source: etcdSource(JOINING, 'reconcileMembers'),
  say: ({ machine }) => `Every member is healthy, so it adds ${machine} to etcd as a learner, which has no vote.`,
};

export const AWAITS_LEARNER: Rule<{ machine: string }> = {
  id: 'etcd-operator/awaits-learner',
  effect: 'waits',
  evidence: 'read',
  source: etcdSource(JOINING, 'ensureEtcdLearnerPromotion'),
  say: ({ machine }) => `${machine} is a learner, and is still copying the leader's data.`,
  release: () => 'It is promoted once it has caught up.',
};

export const PROMOTED: Rule<About> = {
  id: 'etcd-operator/promoted',
  effect: 'acts',
  evidence: 'read',
  source: etcdSource(JOINING, 'ensureEtcdLearnerPromotion'),
  say: ({ machine }) => `${machine} has caught up with the leader, so it promotes it to a voter.`,
};

export const OPERAND_CREATED: Rule<{ kind: string; name: string }> = {
  id: 'etcd-operator/operand-created',
  effect: 'reports',
  evidence: 'model',
  say: ({ kind, name }) => `etcd lacks the ${kind} ${name}, so it creates it.`,
};

export const BUDGET_RESIZED: Rule<{ minAvailable: number }> = {
  id: 'etcd-operator/budget-resized',
  effect: 'reports',
  evidence: 'read',
  source: GUARD_SOURCE,
  say: ({ minAvailable }) => `It has the guard pods' budget keep ${minAvailable}, which is every master's but one.`,
};

export const GUARD_REMOVED: Rule<{ machine: string; votes: boolean }> = {
  id: 'etcd-operator/guard-removed',
  effect: 'reports',
  evidence: 'read',
  source: etcdSource(HOOKS, 'attemptToDeleteQuorumGuard'),
  say: ({ machine, votes }) =>
    `${machine} ${votes ? 'is being drained without its hook' : 'has no vote in etcd'}, so it deletes its guard pod, which no budget can prevent.`,
};

export const REDEPLOYED: Rule = {
  id: 'etcd-operator/redeployed',
  effect: 'acts',
  evidence: 'model',
  say: () => "Its forceRedeploymentReason has changed, so it rolls out a new revision of etcd's pods.",
};

export const REPORTED: Rule<{ health: string }> = {
  id: 'etcd-operator/reported',
  effect: 'reports',
  evidence: 'read',
  source: etcdSource('etcdmemberscontroller', 'reportEtcdMembers'),
  say: ({ health }) => `It reports that ${health}.`,
};
