import { keyOf } from '../../../api/key';
import { ConfigMaps } from '../../../api/kinds/core';
import { annotationOf, type StringMap } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { EtcdMember } from '../../../model/etcd';
import type { Reconcile } from '../../../runtime/reconcile';
import { CapiMachines } from '../../cluster-api/api/kinds';
import type { Machine } from '../../cluster-api/api/types';
import { minorOf } from '../../cluster-api/api/version';
import { JOINED_ANNOTATION, LEADER_ANNOTATION, rosterOf, type Etcd } from '../api/members';
import type { KubeadmControlPlane } from '../api/types';
import { CATCHES_UP, ELECTED, INITIALIZED, JOIN_REFUSED, JOINED, PROMOTED } from './rules';

export interface Work extends Etcd {
  plane: KubeadmControlPlane;
  /** The next Machine whose Node is up, and has never been a member. */
  newcomer?: { machine: Machine; node: string };
}

const CATCH_UP_MS = 20 * SECOND;
/** kubeadm's gate EtcdLearnerMode is on from Kubernetes 1.29. */
const FIRST_WITH_LEARNERS = 29;

function learnerOf({ members }: Work): EtcdMember | undefined {
  return members.find(({ role }) => role === 'learner');
}

function caughtUpMs({ roster }: Work, { clock }: Reconcile): number {
  const joined = annotationOf(roster, JOINED_ANNOTATION);
  return joined ? clock.msOf(joined) + CATCH_UP_MS : 0;
}

function downOf({ members }: Work): string[] {
  return members.filter(({ healthy }) => !healthy).map(({ name }) => name);
}

function aboutNewcomer({ newcomer }: Work): { about: string[] } {
  return { about: [keyOf(CapiMachines, required(newcomer).machine)] };
}

function change(work: Work, reconcile: Reconcile, data: StringMap, annotations: StringMap = {}): void {
  const roster = required(work.roster);
  const metadata = { annotations, resourceVersion: roster.metadata.resourceVersion };
  reconcile.write((client) => client.patch(ConfigMaps, roster, { metadata, data }));
}

export const guards = {
  isFirst: ({ roster, newcomer }: Work): boolean => !roster && !!newcomer,
  leaderLost: ({ roster, leader }: Work): boolean => !!leader && leader !== annotationOf(roster, LEADER_ANNOTATION),
  hasLearner: (work: Work): boolean => !!learnerOf(work),
  learnerCaughtUp: (work: Work, reconcile: Reconcile): boolean =>
    !!learnerOf(work)?.healthy && !!work.leader && reconcile.clock.nowMs >= caughtUpMs(work, reconcile),
  hasNewcomer: ({ newcomer }: Work): boolean => !!newcomer,
  joinRefused: (work: Work): boolean => !!work.newcomer && downOf(work).length > 0,
};

export const actions = {
  initialize(work: Work, reconcile: Reconcile): void {
    const { node } = required(work.newcomer);
    reconcile.note(INITIALIZED, { node }, aboutNewcomer(work));
    reconcile.write((client) => client.create(ConfigMaps, rosterOf(work.plane, [node])));
  },
  elect(work: Work, reconcile: Reconcile): void {
    const node = required(work.leader);
    reconcile.note(ELECTED, { node });
    change(work, reconcile, {}, { [LEADER_ANNOTATION]: node });
  },
  addMember(work: Work, reconcile: Reconcile): void {
    const { machine, node } = required(work.newcomer);
    const role = minorOf(machine.spec.version ?? '') < FIRST_WITH_LEARNERS ? 'voter' : 'learner';
    reconcile.note(JOINED, { node, role }, aboutNewcomer(work));
    change(work, reconcile, { [node]: role }, { [JOINED_ANNOTATION]: reconcile.now });
  },
  awaitMembers(work: Work, reconcile: Reconcile): void {
    reconcile.note(JOIN_REFUSED, { node: required(work.newcomer).node, down: downOf(work) }, aboutNewcomer(work));
  },
  awaitLearner(work: Work, reconcile: Reconcile): void {
    const { name: node, machine } = required(learnerOf(work));
    const leftMs = caughtUpMs(work, reconcile) - reconcile.clock.nowMs;
    const untilMs = leftMs > 0 ? reconcile.clock.nowMs + leftMs : undefined;
    reconcile.note(CATCHES_UP, { node }, { about: machine ? [machine] : [], untilMs });
    if (leftMs > 0) reconcile.requeueAfter(leftMs);
  },
  promote(work: Work, reconcile: Reconcile): void {
    const { name: node, machine } = required(learnerOf(work));
    reconcile.note(PROMOTED, { node }, { about: machine ? [machine] : [] });
    change(work, reconcile, { [node]: 'voter' });
  },
};
