import { DESIRED_REPLICAS_ANNOTATION, DISABLE_CREATE_ANNOTATION, MAX_REPLICAS_ANNOTATION } from '../api/names';
import type { MachineSet } from '../api/types';
import { keyFor, type Key } from '../../../api/key';
import { CapiMachines, CapiMachineSets } from '../api/kinds';
import { annotationOf, isDeleting } from '../../../api/object';
import { count, sum } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import { countsDeletingMachines } from '../common/release';
import { rolloutAvailability } from '../switches';
import { plannerOf } from './planner';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { resize, total, type Resize, type SetCounts } from './counts';
import { shareOut } from './proportional';
import {
  deadlockedSet,
  dropUnavailable,
  newSetSize,
  overReporting,
  placesTaken,
  sweepOldSets,
  takeFrom,
} from './rolling-update';
import * as rules from './rules';
import { latestNewSet, latestOldSets, type SetChange, type Work } from './work';
import { onDeleteFollowsStatus } from './switches';

// The stages of a reconcile that decide each set's size. They queue changes, which sets.ts then sends.

export function readsV1beta2Counters(reconcile: Reconcile): boolean {
  return reconcile.switchValue(rolloutAvailability) === 'machineAvailable';
}

export function availableOf({ status }: MachineSet, reconcile: Reconcile): number {
  const counters = readsV1beta2Counters(reconcile) ? status : status?.deprecated?.v1beta1;
  return counters?.availableReplicas ?? 0;
}

export function countsOf(set: MachineSet, reconcile: Reconcile): SetCounts {
  return {
    name: set.metadata.name,
    spec: set.spec.replicas ?? 0,
    status: set.status?.replicas ?? 0,
    available: availableOf(set, reconcile),
  };
}

function allSets({ oldSets, newSet }: Work): SetCounts[] {
  return newSet ? [...oldSets, newSet] : oldSets;
}

function activeSets(work: Work): SetCounts[] {
  return allSets(work).filter(({ spec }) => spec > 0);
}

function availability(work: Work): Work['limits'] & { available: number } {
  return { ...work.limits, available: total(allSets(work), 'available') };
}

function queue<F extends object>(
  work: Work,
  changes: readonly Resize[],
  rule: Rule<NoInfer<F> & Resize>,
  facts: F,
): void {
  for (const change of changes) {
    if (change.from !== change.to)
      work.changes.push({
        set: change.set,
        replicas: change.to,
        note: { rule, facts: { ...facts, ...change } },
      });
  }
}

function keysOf(sets: readonly SetCounts[], reconcile: Reconcile): Key[] {
  return sets.map(({ name }) => keyFor(CapiMachineSets, reconcile.namespace, name));
}

export const planningGuards = {
  rolloutPaused: ({ object }: Work): boolean => object.spec.paused === true,
  onDelete: ({ object }: Work): boolean => object.spec.rollout?.strategy?.type === 'OnDelete',
  oldSetsAtZero: ({ oldSets }: Work): Verdict =>
    given(total(oldSets, 'spec') === 0, { oldReplicas: total(oldSets, 'spec') }),
  noBudget: (work: Work): Verdict =>
    given(work.budget <= 0, { budget: work.budget, available: availability(work).available, floor: work.limits.floor }),
  stepwise: (_: Work, reconcile: Reconcile): boolean => !plannerOf(reconcile).plansEverySet,
  appliesEverySet: (work: Work, reconcile: Reconcile): boolean =>
    plannerOf(reconcile).plansEverySet && allSets(work).length > 0,
  countsDisagree: ({ oldSets, budget }: Work): boolean => overReporting(oldSets, budget) !== undefined,
  deadlocked: (work: Work, reconcile: Reconcile): boolean =>
    plannerOf(reconcile).breaksDeadlock &&
    work.changes.length === 0 &&
    deadlockedSet(required(work.newSet), work.oldSets) !== undefined,
  noneToSpare(work: Work): boolean {
    const trial = work.oldSets.map((set) => ({ ...set }));
    return sweepOldSets(trial, work.budget, availability(work).available, work.limits).length === 0;
  },
  oneActiveSet: (work: Work): Verdict => given(activeSets(work).length <= 1, { active: activeSets(work).length }),
  /** mdutil.IsSaturated. */
  newSetSaturated: (work: Work): boolean =>
    [
      work.newSet?.spec,
      work.newSet?.available,
      Number(annotationOf(latestNewSet(work), DESIRED_REPLICAS_ANNOTATION)),
    ].every((counted) => counted === work.limits.wanted),
};

export const planningActions = {
  readCounts(work: Work, reconcile: Reconcile): void {
    const newSet = latestNewSet(work);
    work.newSet = newSet && countsOf(newSet, reconcile);
    work.oldSets = latestOldSets(work).map((set) => countsOf(set, reconcile));
  },
  sizeNewSet(work: Work, reconcile: Reconcile): void {
    const { limits, oldSets } = work;
    const newSet = required(work.newSet);
    const before = newSet.spec;
    const taken = countsDeletingMachines(reconcile) ? placesTaken(allSets(work)) : total(allSets(work), 'spec');
    queue(work, [resize(newSet, newSetSize(before, taken, limits))], rules.NEW_SET_RESIZED, { ...limits, taken });
    work.budget = plannerOf(reconcile).budget(newSet, before, oldSets, limits, reconcile);
    if (newSet.spec !== before) return;
    if (before < limits.wanted)
      reconcile.note(
        rules.NO_ROOM,
        { ...limits, taken, set: newSet.name, size: before },
        { about: keysOf([newSet], reconcile) },
      );
    else if (total(oldSets, 'spec') === 0)
      reconcile.note(rules.ROLLED_OUT, { set: newSet.name, wanted: limits.wanted });
  },
  holdOldSets(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.OLD_SETS_HELD, availability(work), { about: keysOf(work.oldSets, reconcile) });
  },
  dropUnavailable(work: Work): void {
    const changes = dropUnavailable(work.oldSets, work.budget);
    queue(work, changes, rules.UNAVAILABLE_DROPPED, {});
    work.budget -= sum(changes, ({ from, to }) => from - to);
  },
  reportDisagreement({ oldSets, budget, object }: Work, reconcile: Reconcile): void {
    const invalid = required(overReporting(oldSets, budget));
    const { name, spec, available } = invalid;
    reconcile.note(rules.COUNTS_DISAGREE, { set: name, spec, available }, { about: keysOf([invalid], reconcile) });
    const message = `when cleaning up unhealthy replicas, got invalid request to scale down ${reconcile.namespace}/${name}: ${spec} -> ${available}`;
    reconcile.event(object, 'Warning', 'ReconcileError', message);
    reconcile.fail(message);
  },
  lowerOldSets(work: Work): void {
    const facts = availability(work);
    queue(work, takeFrom(work.oldSets, facts.available - facts.floor), rules.OLD_SET_LOWERED, facts);
  },
  sweepOldSets(work: Work): void {
    const facts = availability(work);
    queue(work, sweepOldSets(work.oldSets, work.budget, facts.available, work.limits), rules.OLD_SET_SWEPT, facts);
  },
  breakDeadlock(work: Work): void {
    const set = required(deadlockedSet(required(work.newSet), work.oldSets));
    queue(work, [resize(set, set.spec - 1)], rules.DEADLOCK_BROKEN, {});
  },
  followDeletions(work: Work, reconcile: Reconcile): void {
    for (const counts of work.oldSets.filter(({ spec }) => spec > 0)) {
      const set = required(work.latest.get(counts.name));
      if (annotationOf(set, DISABLE_CREATE_ANNOTATION) === undefined) {
        work.changes.push({
          set: counts.name,
          disableCreation: true,
          note: { rule: rules.CREATION_TURNED_OFF, facts: { set: counts.name } },
        });
      }
      const remaining = reconcile.switchValue(onDeleteFollowsStatus)
        ? counts.status
        : count(
            reconcile.view.select(CapiMachines, reconcile.namespace, set.spec.selector),
            (machine) => !isDeleting(machine),
          );
      queue(work, [resize(counts, Math.min(counts.spec, remaining))], rules.OLD_SET_FOLLOWS, {});
    }
    queue(work, takeFrom(work.oldSets, total(allSets(work), 'spec') - work.limits.wanted), rules.OLD_SET_FOLLOWS, {});
    const old = total(work.oldSets, 'spec');
    if (old > 0) reconcile.note(rules.AWAITS_USER, { old }, { about: keysOf(work.oldSets, reconcile) });
  },
  holdRollout(_: Work, reconcile: Reconcile): void {
    reconcile.note(rules.ROLLOUT_PAUSED, { deployment: reconcile.name });
  },
  scaleOnlySet(work: Work): void {
    const set = activeSets(work)[0] ?? allSets(work).at(-1);
    if (set) queue(work, [resize(set, work.limits.wanted)], rules.SCALED_WHILE_PAUSED, work.limits);
  },
  emptyOldSets(work: Work): void {
    queue(work, takeFrom(work.oldSets, Infinity), rules.SCALED_WHILE_PAUSED, work.limits);
  },
  shareOut(work: Work): void {
    const sizedFor = ({ name }: SetCounts): number =>
      Number(annotationOf(work.latest.get(name), MAX_REPLICAS_ANNOTATION)) || work.object.status?.replicas || 1;
    queue(work, shareOut(activeSets(work), work.limits, sizedFor), rules.SCALED_WHILE_PAUSED, work.limits);
  },
  /** The planner applies every set, changed or not, so in-place fields reach the old ones too. */
  includeEverySet(work: Work): void {
    const untouched = allSets(work).filter(({ name }) => !work.changes.some(({ set }) => set === name));
    work.changes.push(
      ...untouched.map(({ name }): SetChange => ({
        set: name,
        note: { rule: rules.SET_APPLIED, facts: { set: name } },
      })),
    );
  },
};
