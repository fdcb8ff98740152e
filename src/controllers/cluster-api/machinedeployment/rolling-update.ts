import { sum } from '../../../engine/order';
import { resize, total, type Limits, type Resize, type SetCounts } from './counts';

// Old sets are always given oldest first. Each function that returns changes has also made them in the counts.

/** The places that the sets take up. A deleting Machine holds its place until it is gone. */
export function placesTaken(sets: readonly SetCounts[]): number {
  return sum(sets, ({ spec, status }) => Math.max(spec, status));
}

/** Cluster API v1.11.3, mdutil/util.go, NewMSNewReplicas. OnDelete is the same rule with no surge. */
export function newSetSize(current: number, taken: number, { wanted, surge }: Limits): number {
  return current >= wanted ? wanted : current + Math.max(0, Math.min(wanted + surge - taken, wanted - current));
}

/** v1.11.3, machinedeployment_rolling.go, reconcileOldMachineSets: how many may go at most. */
export function stepwiseBudget(newSet: SetCounts, oldSets: readonly SetCounts[], { floor }: Limits): number {
  return total([newSet, ...oldSets], 'spec') - floor - (newSet.spec - newSet.available);
}

/** v1.11.3, cleanupUnhealthyReplicas. It stops at a set that reports more available than it wants. */
export function dropUnavailable(oldSets: readonly SetCounts[], budget: number): Resize[] {
  const changes: Resize[] = [];
  let left = budget;
  for (const set of oldSets.filter(isUneven)) {
    if (left <= 0 || set.available > set.spec) break;
    const cut = Math.min(left, set.spec - set.available);
    changes.push(resize(set, set.spec - cut));
    left -= cut;
  }
  return changes;
}

function isUneven({ spec, available }: SetCounts): boolean {
  return spec > 0 && spec !== available;
}

/** The set that fails cleanupUnhealthyReplicas, once those before it are cleaned up and `budget` is what they left. */
export function overReporting(oldSets: readonly SetCounts[], budget: number): SetCounts | undefined {
  const next = oldSets.find(isUneven);
  return budget > 0 && next && next.available > next.spec ? next : undefined;
}

/** Takes `amount` replicas from the sets, in order. v1.11.3, scaleDownOldMachineSetsForRollingUpdate. */
export function takeFrom(oldSets: readonly SetCounts[], amount: number): Resize[] {
  const changes: Resize[] = [];
  let left = amount;
  for (const set of oldSets) {
    const cut = Math.min(left, set.spec);
    if (cut <= 0) continue;
    changes.push(resize(set, set.spec - cut));
    left -= cut;
  }
  return changes;
}

/** v1.12.7, machinedeployment_rollout_rollingupdate.go, reconcileOldMachineSetsRollingUpdate. `newSpecBefore` is from before this reconcile. */
export function plannedBudget(
  newSet: SetCounts,
  newSpecBefore: number,
  oldSets: readonly SetCounts[],
  { floor }: Limits,
  awaitsNewMachines: boolean,
): number {
  const shrinking = [{ ...newSet, spec: Math.min(newSet.spec, newSpecBefore) }, ...oldSets];
  const leaving = sum(shrinking, ({ spec, status }) => Math.max(0, status - spec));
  const starting = awaitsNewMachines ? Math.max(0, newSpecBefore - newSet.available) : 0;
  return newSpecBefore + total(oldSets, 'spec') - leaving - floor - starting;
}

/** v1.12.7, scaleDownOldMSs, twice: first for unavailable replicas alone, then for any. */
export function sweepOldSets(
  oldSets: readonly SetCounts[],
  budget: number,
  available: number,
  { floor }: Limits,
): Resize[] {
  const before = oldSets.map(({ spec }) => spec);
  let left = budget;
  let remaining = available;
  for (const onlyUnavailable of [true, false]) {
    for (const set of oldSets) {
      const cut = Math.min(left, onlyUnavailable ? set.spec - set.available : set.spec);
      if (cut <= 0) continue;
      // Any machine that goes may be an available one, so no more may go than availability has to spare.
      const lowest = set.available > 0 ? set.status - Math.max(0, remaining - floor) : 0;
      const spec = Math.min(set.spec, Math.max(set.spec - cut, lowest));
      remaining -= Math.min(set.available, Math.max(0, set.status - spec));
      left -= set.spec - spec;
      set.spec = spec;
    }
  }
  return oldSets
    .map(({ name, spec }, index): Resize => ({ set: name, from: before[index] ?? 0, to: spec }))
    .filter(({ from, to }) => from !== to);
}

/** v1.12.7, reconcileDeadlockBreaker: the set to take one from, if only an unavailable old Machine holds the rollout up. */
export function deadlockedSet(newSet: SetCounts, oldSets: readonly SetCounts[]): SetCounts | undefined {
  const atRest = [newSet, ...oldSets].every(({ spec, status }) => spec === status);
  if (!atRest || newSet.available !== newSet.status || total(oldSets, 'status') === total(oldSets, 'available'))
    return undefined;
  return oldSets.find(({ spec, status, available }) => spec > 0 && available !== status);
}
