import { withConditions } from '../../../api/conditions';
import { keyFor, keyOf, type Key } from '../../../api/key';
import { MapiMachines, MapiMachineSets } from '../api/kinds';
import type { MapiMachine, MapiMachineSet, MapiMachineSetStatus } from '../api/types';
import { selectorMismatch } from '../api/validation';
import { mergePatch, patchBetween } from '../../../api/merge-patch';
import { controllerOf, controllerReference, isDeleting, nameOf } from '../../../api/object';
import { isEmptySelector, selectorText } from '../../../api/selector';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Ranked } from '../../../engine/rule';
import { MAPI_AGE_BELOW_MARK, MAPI_REPORTS_SELECTOR, MAPI_REQUEUES_AFTER_MIN_READY } from '../switches';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { copyAuthority, gateGuards, notePause, pausedCondition, pausedConditionIsStale } from '../pause-gate';
import { countMembers } from './counts';
import { deletePolicyOf, rankForDeletion } from './delete-order';
import {
  ADOPTED,
  AWAITS_MIN_READY,
  COUNTED,
  CREATED,
  DELETED,
  FAILED_COUNTED,
  SET_DELETING,
  SET_INVALID,
} from './rules';

export interface Work {
  object: MapiMachineSet;
  members: MapiMachine[];
  orphans: MapiMachine[];
  ranking: Ranked[];
  /** How many creations or deletions this reconcile has sent. */
  sent: number;
}

/** controller-runtime's first retry delay, which a plain requeue also starts from. */
const FIRST_REQUEUE_MS = 5;

function requeueDelays(): Map<Key, number> {
  return new Map();
}

function wanted({ object }: Work): number {
  return Math.max(0, object.spec.replicas ?? 1);
}

function tally(work: Work): { have: number; want: number } {
  return { have: work.members.length, want: wanted(work) };
}

function problemOf(set: MapiMachineSet): string | undefined {
  if (isEmptySelector(set.spec.selector)) return 'spec.selector: empty selector is not valid for MachineSet.';
  if (!deletePolicyOf(set.spec.deletePolicy)) return `unsupported delete policy ${set.spec.deletePolicy}`;
  return selectorMismatch(set);
}

function writeStatus(work: Work, reconcile: Reconcile, status: MapiMachineSetStatus): void {
  const patch = patchBetween(work.object.status, status);
  if (!patch) return;
  reconcile.write(
    (client) => client.patchStatus(MapiMachineSets, work.object, patch),
    // Only the status is taken over: the rest of the reconcile acts on the spec that it read.
    (reply) => void (work.object = { ...work.object, status: reply.status }),
  );
}

export const guards = {
  ...gateGuards,
  pausedConditionDue: ({ object }: Work): boolean => pausedConditionIsStale(object),
  deleting: ({ object }: Work): boolean => isDeleting(object),
  invalid: ({ object }: Work): boolean => problemOf(object) !== undefined,
  hasOrphan: ({ orphans }: Work): boolean => orphans.length > 0,
  tooFew: (work: Work): Verdict => given(work.members.length < wanted(work), tally(work)),
  tooMany: (work: Work): Verdict => given(work.members.length > wanted(work), tally(work)),
  moreToSend: (work: Work): boolean => work.sent < Math.abs(work.members.length - wanted(work)),
  someFailed: (_: Work, { error }: Reconcile): boolean => error !== undefined,
  readyButNotAvailable(work: Work): boolean {
    const { readyReplicas = 0, availableReplicas = 0 } = work.object.status ?? {};
    return readyReplicas === wanted(work) && availableReplicas < readyReplicas;
  },
};

export const actions = {
  copyAuthority,
  recordPause(work: Work, reconcile: Reconcile): void {
    const { status } = work.object;
    notePause(work.object, reconcile);
    const conditions = withConditions(status?.conditions, [pausedCondition(work.object)], reconcile.now);
    writeStatus(work, reconcile, { replicas: 0, ...status, conditions });
  },
  leaveToCollector: ({ object }: Work, reconcile: Reconcile): void =>
    reconcile.note(SET_DELETING, { set: nameOf(object) }),
  reject({ object }: Work, reconcile: Reconcile): void {
    const problem = required(problemOf(object));
    const message = `"${nameOf(object)}" machineset validation failed: ${problem}`;
    reconcile.note(SET_INVALID, { set: nameOf(object), problem });
    reconcile.event(object, 'Warning', 'ReconcileError', message);
    reconcile.fail(message);
  },
  listMembers(work: Work, reconcile: Reconcile): void {
    const { metadata, spec } = work.object;
    work.members = reconcile.view
      .select(MapiMachines, metadata.namespace, spec.selector)
      .filter((machine) => !isDeleting(machine) && (controllerOf(machine)?.uid ?? metadata.uid) === metadata.uid);
    work.orphans = work.members.filter((machine) => !controllerOf(machine));
  },
  adopt({ object, orphans }: Work, reconcile: Reconcile): void {
    const orphan = required(orphans.shift());
    const ownerReferences = [...(orphan.metadata.ownerReferences ?? []), controllerReference(object)];
    reconcile.note(ADOPTED, { set: nameOf(object), machine: nameOf(orphan) }, { about: [keyOf(MapiMachines, orphan)] });
    reconcile.write((client) => client.update(MapiMachines, mergePatch(orphan, { metadata: { ownerReferences } })));
  },
  create(work: Work, reconcile: Reconcile): void {
    const { name, namespace } = work.object.metadata;
    const { metadata: { labels, annotations } = {}, spec = {} } = work.object.spec.template ?? {};
    const ownerReferences = [controllerReference(work.object)];
    work.sent++;
    reconcile.note(CREATED, { set: name, ...tally(work) });
    reconcile.log(`Creating machine ${work.sent} of ${wanted(work) - work.members.length} for MachineSet ${name}`);
    const metadata = { generateName: `${name}-`, namespace, labels, annotations, ownerReferences };
    reconcile.write((client) => client.create(MapiMachines, { metadata, spec }));
  },
  rank(work: Work, reconcile: Reconcile): void {
    work.ranking = rankForDeletion(work.members, {
      policy: required(deletePolicyOf(work.object.spec.deletePolicy)),
      count: work.members.length - wanted(work),
      ageSeconds: ({ metadata }) => reconcile.clock.ageMs(metadata.creationTimestamp) / SECOND,
      ageBelowMark: reconcile.switchValue(MAPI_AGE_BELOW_MARK),
    }).map((row): Ranked => ({ ...row, score: Number(row.score.toFixed(6)) }));
  },
  delete(work: Work, reconcile: Reconcile): void {
    const { object, ranking } = work;
    const { name, reason, score } = required(ranking[work.sent++]);
    const tied = ranking[work.members.length - wanted(work)]?.score === score;
    const policy = object.spec.deletePolicy || 'Random';
    reconcile.note(
      DELETED,
      { set: nameOf(object), ...tally(work), policy, machine: name, reason, tied, ranking },
      { about: [keyFor(MapiMachines, reconcile.namespace, name)] },
    );
    reconcile.log(`Too many replicas for MachineSet ${nameOf(object)}, need ${wanted(work)}, deleting ${name}`);
    reconcile.write((client) => client.delete(MapiMachines, { metadata: { name, namespace: reconcile.namespace } }));
  },
  awaitCache: (_: Work, reconcile: Reconcile): void => reconcile.awaitCache(),
  reportError({ object }: Work, reconcile: Reconcile): void {
    reconcile.event(object, 'Warning', 'ReconcileError', `failed to sync machines: ${reconcile.error?.message}`);
  },
  report(work: Work, reconcile: Reconcile): void {
    const { object, members } = work;
    const { replicas, fullyLabeledReplicas, readyReplicas, availableReplicas } = countMembers(
      object,
      members,
      reconcile,
    );
    const failed = members.filter(({ status }) => status?.phase === 'Failed');
    const facts = { set: nameOf(object), want: wanted(work) };
    if (failed.length > 0 && replicas === facts.want) {
      const about = failed.map((machine) => keyOf(MapiMachines, machine));
      reconcile.note(
        FAILED_COUNTED,
        { ...facts, failed: failed.length, error: failed[0]?.status?.errorMessage },
        { about },
      );
    }
    if (availableReplicas === readyReplicas) reconcile.memory(requeueDelays).delete(reconcile.key);
    reconcile.note(COUNTED, { ...facts, replicas, ready: readyReplicas });
    writeStatus(work, reconcile, {
      ...object.status,
      replicas,
      // Go leaves these out at 0, which is why READY and AVAILABLE print blank.
      fullyLabeledReplicas: fullyLabeledReplicas || undefined,
      readyReplicas: readyReplicas || undefined,
      availableReplicas: availableReplicas || undefined,
      observedGeneration: object.metadata.generation,
      labelSelector: reconcile.switchValue(MAPI_REPORTS_SELECTOR) ? selectorText(object.spec.selector) : undefined,
    });
  },
  awaitMinReady(work: Work, reconcile: Reconcile): void {
    const { spec, status } = work.object;
    const seconds = spec.minReadySeconds ?? 0;
    const waiting = wanted(work) - (status?.availableReplicas ?? 0);
    reconcile.note(AWAITS_MIN_READY, { set: reconcile.name, seconds, waiting });
    if (reconcile.switchValue(MAPI_REQUEUES_AFTER_MIN_READY)) return reconcile.requeueAfter(seconds * SECOND);
    const delays = reconcile.memory(requeueDelays);
    const delayMs = delays.get(reconcile.key) ?? FIRST_REQUEUE_MS;
    delays.set(reconcile.key, Math.min(2 * delayMs, 1000 * SECOND));
    reconcile.requeueAfter(delayMs);
  },
};
