import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { isDeleting, nameOf } from '../../../api/object';
import { MINUTE, SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import type { MapiMachine } from '../../machine-api/api/types';
import { hasEtcdHook } from '../api/masters';
import { LEARNING_ANNOTATION, type Member } from '../api/members';
import * as rules from './rules';
import { keysOf, notedAtMs, setRole, titleOf, unhealthyOf, type Work } from './work';

// Our own figures, from a new Node to its etcd container, and from a new learner to its having all the data.
const INSTALL_MS = 2 * MINUTE;
const CATCH_UP_MS = 30 * SECOND;

interface Newcomer {
  master: MapiMachine;
  node: Node;
  runsAtMs: number;
}

/** Of the masters that could join, the one whose etcd runs first. */
function newcomer({ masters, members }: Work, { view, clock }: Reconcile): Newcomer | undefined {
  return masters
    .filter((master) => !isDeleting(master) && hasEtcdHook(master))
    .flatMap((master): Newcomer[] => {
      const node = view.get(Nodes, undefined, master.status?.nodeRef?.name ?? '');
      if (!node || readiness(node) !== 'True' || members.some(({ name }) => name === nameOf(node))) return [];
      return [{ master, node, runsAtMs: clock.msOf(node.metadata.creationTimestamp) + INSTALL_MS }];
    })
    .sort((a, b) => a.runsAtMs - b.runsAtMs)[0];
}

function learnerOf({ members }: Work): Member | undefined {
  return members.find(({ role, master }) => role === 'learner' && master && !isDeleting(master));
}

export const guards = {
  nobodyJoins: (work: Work, reconcile: Reconcile): boolean => !learnerOf(work) && !newcomer(work, reconcile),
  learnerCaughtUp: (work: Work, reconcile: Reconcile): boolean =>
    !!learnerOf(work) && reconcile.clock.nowMs >= notedAtMs(work, reconcile, LEARNING_ANNOTATION) + CATCH_UP_MS,
  // etcd takes one learner at a time.
  hasLearner: ({ members }: Work): boolean => members.some(({ role }) => role === 'learner'),
  etcdRuns: (work: Work, reconcile: Reconcile): boolean =>
    reconcile.clock.nowMs >= required(newcomer(work, reconcile)).runsAtMs,
};

export const actions = {
  holdJoin(work: Work, reconcile: Reconcile): void {
    const master = required(learnerOf(work)?.master ?? newcomer(work, reconcile)?.master);
    const facts = { machine: nameOf(master), unhealthy: unhealthyOf(work).map(titleOf) };
    reconcile.note(rules.JOIN_BLOCKED, facts, { about: keysOf([master]) });
  },
  awaitPod(work: Work, reconcile: Reconcile): void {
    const { master, runsAtMs: untilMs } = required(newcomer(work, reconcile));
    reconcile.note(rules.AWAITS_POD, { machine: nameOf(master) }, { about: keysOf([master]), untilMs });
    reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
  },
  addLearner(work: Work, reconcile: Reconcile): void {
    const { master, node } = required(newcomer(work, reconcile));
    const because = keysOf([master]);
    reconcile.note(rules.LEARNER_ADDED, { machine: nameOf(master), because }, { about: because });
    setRole(work, reconcile, nameOf(node), 'learner');
  },
  awaitLearner(work: Work, reconcile: Reconcile): void {
    const learner = learnerOf(work);
    if (!learner) return;
    const untilMs = notedAtMs(work, reconcile, LEARNING_ANNOTATION) + CATCH_UP_MS;
    reconcile.note(rules.AWAITS_LEARNER, { machine: titleOf(learner) }, { about: keysOf([learner.master]), untilMs });
    reconcile.requeueAfter(untilMs - reconcile.clock.nowMs);
  },
  promote(work: Work, reconcile: Reconcile): void {
    const learner = required(learnerOf(work));
    const because = keysOf([learner.master]);
    reconcile.note(rules.PROMOTED, { machine: titleOf(learner), because }, { about: because });
    setRole(work, reconcile, learner.name, 'voter');
  },
};
