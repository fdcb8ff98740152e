import { isDeleting } from '../../../api/object';
import { compareText, count } from '../../../engine/order';
import { required } from '../../../engine/required';
import { quorumOf } from '../../../model/etcd';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { hasEtcdHook } from '../api/masters';
import type { Member } from '../api/members';
import { ETCD_MISCOMPARES_MEMBERS, ETCD_REMOVES_DURING_REVISION, ETCD_REMOVES_REPLACED_FIRST } from '../switches';
import * as rules from './rules';
import { keysOf, revisionEndMs, setRole, titleOf, unhealthyOf, type Work } from './work';

function isStray({ master, hasNode }: Member): boolean {
  return !master && !hasNode;
}

/** The operator overlooks a master from which someone has taken its hook. */
function isLeaving({ master }: Member): boolean {
  return !!master && isDeleting(master) && hasEtcdHook(master);
}

function leavingLearner({ members }: Work): Member | undefined {
  return members.find((member) => member.role === 'learner' && isLeaving(member));
}

/** The voters of its index, itself too. Upstream reads an index from the last character of a name. */
function votersOfIndex({ members }: Work, member: Member): number {
  return count(members, (one) => one.role === 'voter' && titleOf(one).at(-1) === titleOf(member).at(-1));
}

/** An unhealthy one goes first. Upstream's order among equals is that of a Go map, so the seed decides. */
function nextToLeave(work: Work, reconcile: Reconcile): Member {
  const leaving = work.members.filter(isLeaving);
  const byIndex = leaving.length > 1 && reconcile.switchValue(ETCD_REMOVES_REPLACED_FIRST);
  const votersBeside = (member: Member): number => (byIndex ? votersOfIndex(work, member) : 0);
  const lot = ({ name }: Member): string => reconcile.random.nameSuffix(`etcd/${name}`);
  const order = (a: Member, b: Member): number =>
    Number(a.healthy) - Number(b.healthy) || votersBeside(b) - votersBeside(a) || compareText(lot(a), lot(b));
  return required(leaving.sort(order)[0]);
}

function about({ members }: Work): { about: string[] } {
  return { about: keysOf(members.filter(isLeaving).map(({ master }) => master)) };
}

function firstLeaving({ members }: Work): string {
  return titleOf(required(members.find(isLeaving)));
}

export const guards = {
  nobodyLeaves: ({ members }: Work): boolean => !members.some((member) => isStray(member) || isLeaving(member)),
  revisionRollingOut: (work: Work, reconcile: Reconcile): boolean =>
    reconcile.clock.nowMs < revisionEndMs(work, reconcile) && !reconcile.switchValue(ETCD_REMOVES_DURING_REVISION),
  memberWithoutMachine: ({ members }: Work): boolean => members.some(isStray),
  learnerDeleting: (work: Work): boolean => leavingLearner(work) !== undefined,
  tooFewVoters({ members, desired }: Work): Verdict {
    const { voters } = quorumOf(members);
    return given(voters < desired, { voters, desired });
  },
  tooFewHealthy({ members, desired }: Work): Verdict {
    const [{ healthy }, needed] = [quorumOf(members), Math.floor(desired / 2) + 1];
    return given(healthy < needed, { healthy, needed });
  },
  unhealthyVoterDeleting: (work: Work): boolean => unhealthyOf(work).some(isLeaving),
  memberUnhealthy: (work: Work): boolean => unhealthyOf(work).length > 0,
  voterToSpare({ members, desired }: Work): Verdict {
    const { voters } = quorumOf(members);
    return given(voters > desired, { voters, desired });
  },
  // Five syncs in six, and upstream syncs on every change to a master or its Node.
  healthOutOfOrder: (_: Work, reconcile: Reconcile): boolean => reconcile.switchValue(ETCD_MISCOMPARES_MEMBERS),
};

export const actions = {
  awaitRevision(work: Work, reconcile: Reconcile): void {
    const untilMs = revisionEndMs(work, reconcile);
    reconcile.note(rules.AWAITS_REVISION, {}, { ...about(work), untilMs });
    reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
  },
  removeStray(work: Work, reconcile: Reconcile): void {
    const { name } = required(work.members.find(isStray));
    reconcile.note(rules.STRAY_REMOVED, { member: name });
    setRole(work, reconcile, name, null);
  },
  removeLearner(work: Work, reconcile: Reconcile): void {
    const member = required(leavingLearner(work));
    const because = keysOf([member.master]);
    reconcile.note(rules.LEARNER_REMOVED, { machine: titleOf(member), because }, { about: because });
    setRole(work, reconcile, member.name, null);
  },
  removeVoter(work: Work, reconcile: Reconcile): void {
    const member = nextToLeave(work, reconcile);
    const because = keysOf([member.master]);
    const [machine, { healthy }, { voters }] = [titleOf(member), member, quorumOf(work.members)];
    const midRevision = reconcile.clock.nowMs < revisionEndMs(work, reconcile);
    const isReplaced = (one: Member): boolean => isLeaving(one) && votersOfIndex(work, one) > 1;
    const unreplaced = healthy && !isReplaced(member) && work.members.some(isReplaced);
    if (healthy && voters <= work.desired)
      reconcile.note(rules.NEEDED_VOTER_REMOVED, { machine, because }, { about: because });
    else
      reconcile.note(
        rules.VOTER_REMOVED,
        { machine, healthy, voters, midRevision, unreplaced, because },
        { about: because },
      );
    setRole(work, reconcile, member.name, null);
  },
  awaitSuccessor(work: Work, reconcile: Reconcile): void {
    const facts = { machine: firstLeaving(work), voters: quorumOf(work.members).voters, desired: work.desired };
    const votes = (master: unknown): boolean =>
      work.members.some((one) => one.master === master && one.role === 'voter');
    const because = keysOf(work.masters.filter((master) => !votes(master)));
    reconcile.note(rules.AWAITS_SUCCESSOR, { ...facts, because }, about(work));
  },
  holdRemoval(work: Work, reconcile: Reconcile): void {
    const facts = { machine: firstLeaving(work), unhealthy: unhealthyOf(work).map(titleOf) };
    reconcile.note(rules.REMOVAL_BLOCKED, facts, about(work));
  },
};
