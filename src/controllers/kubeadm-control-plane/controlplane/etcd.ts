import { conditionOf } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { ConfigMaps } from '../../../api/kinds/core';
import { annotationOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { compareText } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import { quorumOf, type EtcdMember } from '../../../model/etcd';
import type { Reconcile } from '../../../runtime/reconcile';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { PRE_TERMINATE_HOOK_PREFIX } from '../../cluster-api/api/names';
import { oldConditions } from '../../cluster-api/api/old-status';
import { minorOf } from '../../cluster-api/api/version';
import { eitherCondition } from '../../cluster-api/common/closing';
import { LEADER_ANNOTATION, REMOVED } from '../api/members';
import { CLEANUP_HOOK } from '../api/names';
import { leadershipSeeksHealthyMember, memberLeavesAfterDrain, remediatesSeveralFailures } from '../switches';
import { lacksQuorum } from './health';
import { canSpare } from './quorum';
import * as rules from './rules';
import { goingOf, isLeaving, keysOf, memberOf, nodeNameOf, type Replica, type Work } from './work';

// Cluster API v1.12.11: controller.go, reconcileEtcdMembers and reconcilePreTerminateHook; workload_cluster_etcd.go.

export const DELETION_POLL_MS = 30 * SECOND;
/** From Kubernetes 1.31 a kubelet needs the API server of its own Node, and so its member, for as long as it can. */
const FIRST_WITH_LOCAL_KUBELET = 31;

export function hasHook({ machine }: Replica): boolean {
  return annotationOf(machine, CLEANUP_HOOK) !== undefined;
}

function otherHooksOf({ machine }: Replica): string[] {
  return Object.keys(machine.metadata.annotations ?? {}).filter(
    (key) => key.startsWith(PRE_TERMINATE_HOOK_PREFIX) && key !== CLEANUP_HOOK,
  );
}

function strayMemberOf({ etcd, replicas }: Work): EtcdMember | undefined {
  const names = replicas.map(nodeNameOf);
  if (names.length === 0 || names.includes(undefined)) return undefined;
  return etcd.members.find(({ name }) => !names.includes(name));
}

/** Who is offered the leadership of the Machine that goes. */
function heirOf(work: Work, reconcile: Reconcile): Replica | undefined {
  const going = goingOf(work);
  const staying = work.replicas.filter((replica) => !isLeaving(replica));
  const passes = ({ machine }: Replica): boolean =>
    eitherCondition(machine, 'HealthCheckSucceeded')?.status !== 'False';
  if (!reconcile.switchValue(leadershipSeeksHealthyMember))
    return staying.findLast((replica) => passes(replica) || passes(going) || isLeaving(going));
  const able = staying.filter((replica) => replica !== going && canLead(work, replica));
  const sound = able.filter(passes);
  return sound.findLast(({ differences }) => differences.length === 0) ?? sound.at(-1) ?? able.at(-1) ?? staying.at(-1);
}

function canLead(work: Work, replica: Replica | undefined): boolean {
  const member = memberOf(work, replica);
  return member?.role === 'voter' && member.healthy;
}

/** etcd v3.6.6, server/etcdserver/server.go, mayRemoveMember: it keeps a working voter that its quorum needs. */
function etcdKeeps(work: Work, member: EtcdMember | undefined): boolean {
  if (!member) return false;
  const others = work.etcd.members.filter((one) => one !== member);
  return lacksQuorum(work) || (member.role === 'voter' && member.healthy && quorumOf(others).spare < 0);
}

function remove(work: Work, reconcile: Reconcile, member: EtcdMember): void {
  const roster = required(work.etcd.roster);
  // A Node that is gone cannot join again, so it needs no mention.
  const forgotten = Object.entries(roster.data ?? {})
    .filter(([name, role]) => role === REMOVED && !work.replicas.some((replica) => nodeNameOf(replica) === name))
    .map(([name]) => [name, null]);
  const data = { ...Object.fromEntries(forgotten), [member.name]: REMOVED };
  reconcile.write(
    (client) => client.patch(ConfigMaps, roster, { data }),
    () => void (work.etcd.members = work.etcd.members.filter((one) => one !== member)),
  );
}

function hold<F extends object>(work: Work, reconcile: Reconcile, rule: Rule<F & { machine: string }>, facts: F): void {
  const going = goingOf(work);
  reconcile.note(rule, { ...facts, machine: going.name }, { about: keysOf(going) });
  reconcile.pollAfter(DELETION_POLL_MS);
}

function downOf({ etcd }: Work): { down: string[]; because: string[] } {
  const down = etcd.members.filter(({ healthy }) => !healthy);
  return { down: down.map(({ name }) => name), because: down.flatMap(({ machine }) => machine ?? []) };
}

export const etcdGuards = {
  hasStrayMember: (work: Work): boolean => !!strayMemberOf(work) && !etcdKeeps(work, strayMemberOf(work)),
  usesHook: (_: Work, reconcile: Reconcile): boolean => reconcile.switchValue(memberLeavesAfterDrain),
  hookIsDue: ({ replicas }: Work, reconcile: Reconcile): boolean =>
    replicas.some(isLeaving) && reconcile.switchValue(memberLeavesAfterDrain),
  hookLifted: (work: Work): boolean => !hasHook(goingOf(work)),
  otherHooksRemain: (work: Work): boolean =>
    minorOf(work.object.spec.version ?? '') >= FIRST_WITH_LOCAL_KUBELET && otherHooksOf(goingOf(work)).length > 0,
  stillDraining: (work: Work): boolean =>
    conditionOf(oldConditions(goingOf(work).machine), 'PreTerminateDeleteHookSucceeded')?.status !== 'False',
  isLastMachine: ({ replicas }: Work): boolean => replicas.length <= 1,
  othersTooWeak: (work: Work, reconcile: Reconcile): boolean =>
    reconcile.switchValue(remediatesSeveralFailures) && !canSpare(work, goingOf(work), reconcile),
  leads: (work: Work, reconcile: Reconcile): boolean =>
    !!work.etcd.leader && work.etcd.leader === nodeNameOf(goingOf(work)) && !!heirOf(work, reconcile),
  heirCannotLead: (work: Work, reconcile: Reconcile): boolean => !canLead(work, heirOf(work, reconcile)),
  hasNoMember: (work: Work): boolean => !memberOf(work, work.going),
  etcdKeepsMember: (work: Work): boolean => etcdKeeps(work, memberOf(work, work.going)),
};

export const etcdActions = {
  reportQuorum(work: Work, reconcile: Reconcile): void {
    if (lacksQuorum(work)) reconcile.note(rules.QUORUM_LOST, { plane: reconcile.name, ...downOf(work) });
  },
  removeStrayMember(work: Work, reconcile: Reconcile): void {
    const member = required(strayMemberOf(work));
    reconcile.note(rules.STRAY_MEMBER_REMOVED, { node: member.name });
    remove(work, reconcile, member);
  },
  /** One whose hook is lifted has to be gone before the next, which is the one that was deleted first. */
  pickDeleting(work: Work): void {
    const deletedAt = ({ machine }: Replica): string => machine.metadata.deletionTimestamp ?? '';
    const leaving = work.replicas.filter(isLeaving).sort((a, b) => compareText(deletedAt(a), deletedAt(b)));
    work.going = leaving.find((replica) => !hasHook(replica)) ?? leaving[0];
  },
  awaitDeparture(work: Work, reconcile: Reconcile): void {
    const going = goingOf(work);
    const queued = work.replicas.filter((replica) => isLeaving(replica) && replica !== going);
    const facts = { plane: reconcile.name, machine: going.name, because: keysOf(going) };
    reconcile.note(rules.AWAITS_DEPARTURE, facts, { about: keysOf(...queued) });
    reconcile.pollAfter(DELETION_POLL_MS);
  },
  awaitOtherHooks: (work: Work, reconcile: Reconcile): void =>
    hold(work, reconcile, rules.AWAITS_OTHER_HOOKS, { hooks: otherHooksOf(goingOf(work)) }),
  awaitOthers: (work: Work, reconcile: Reconcile): void => hold(work, reconcile, rules.OTHERS_TOO_WEAK, {}),
  awaitHeir(work: Work, reconcile: Reconcile): void {
    const heir = required(heirOf(work, reconcile));
    reconcile.log(`failed to move leadership to candidate Machine ${heir.name}`, 'error');
    hold(work, reconcile, rules.HEIR_CANNOT_LEAD, { heir: heir.name, because: keysOf(heir) });
  },
  awaitEtcd(work: Work, reconcile: Reconcile): void {
    reconcile.log('failed to remove member from etcd: etcdserver: unhealthy cluster', 'error');
    hold(work, reconcile, rules.REMOVAL_REFUSED, downOf(work));
  },
  moveLeader(work: Work, reconcile: Reconcile): void {
    const [going, heir] = [goingOf(work), required(heirOf(work, reconcile))];
    if (heir === going) return;
    const metadata = { annotations: { [LEADER_ANNOTATION]: required(nodeNameOf(heir)) } };
    reconcile.note(rules.LEADER_MOVED, { machine: going.name, heir: heir.name }, { about: keysOf(going, heir) });
    reconcile.write((client) => client.patch(ConfigMaps, required(work.etcd.roster), { metadata }));
  },
  removeMember(work: Work, reconcile: Reconcile): void {
    const going = goingOf(work);
    const member = memberOf(work, going);
    if (!member) return;
    reconcile.note(rules.MEMBER_REMOVED, { machine: going.name, drained: isLeaving(going) }, { about: keysOf(going) });
    remove(work, reconcile, member);
  },
  liftHook(work: Work, reconcile: Reconcile): void {
    const going = goingOf(work);
    if (!hasHook(going)) return;
    const metadata = { annotations: { [CLEANUP_HOOK]: null } };
    reconcile.note(rules.HOOK_LIFTED, { machine: going.name }, { about: keysOf(going) });
    reconcile.write((client) => ignoring('NotFound', () => client.patch(CapiMachines, going.machine, { metadata })));
  },
};
