import type { Reconcile } from '../../../runtime/reconcile';
import { rolloutPlanner } from '../switches';
import type { Limits, SetCounts } from './counts';
import { plannedBudget, stepwiseBudget } from './rolling-update';
import { plannerAwaitsNewMachines } from './switches';

/** One of upstream's two ways to roll out. */
interface Planner {
  /** It plans from the snapshot, and then applies every set. Otherwise it applies the new set first, and patches sizes. */
  plansEverySet: boolean;
  breaksDeadlock: boolean;
  /** How many old replicas may go at most. */
  budget(
    newSet: SetCounts,
    newSpecBefore: number,
    oldSets: readonly SetCounts[],
    limits: Limits,
    reconcile: Reconcile,
  ): number;
}

const PLANNERS: Record<'stepwise' | 'planned', Planner> = {
  stepwise: {
    plansEverySet: false,
    breaksDeadlock: false,
    budget: (newSet, _, oldSets, limits) => stepwiseBudget(newSet, oldSets, limits),
  },
  planned: {
    plansEverySet: true,
    breaksDeadlock: true,
    budget: (newSet, before, oldSets, limits, reconcile) =>
      plannedBudget(newSet, before, oldSets, limits, reconcile.switchValue(plannerAwaitsNewMachines)),
  },
};

export function plannerOf(reconcile: Reconcile): Planner {
  return PLANNERS[reconcile.switchValue(rolloutPlanner)];
}
