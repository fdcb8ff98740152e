import { setup } from 'xstate';
import { statusOf, withConditions, type Condition } from '../../../api/conditions';
import { isPodReady, PodDisruptionBudgets, type Pod, type PodDisruptionBudget } from '../../../api/kinds/workloads';
import { isDeleting, nameOf, type StringMap } from '../../../api/object';
import { MINUTE } from '../../../engine/duration';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import { actionsOf, chartTypes, guardsOf, type Chart } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { pace, paceOver, writeStatus } from '../workload/calls';
import type { Expectation } from './allowance';
import { COUNTED, FAILED_SAFE } from './rules';

export interface Work extends Expectation {
  budget: PodDisruptionBudget;
  pods: Pod[];
}

/** An eviction that was granted counts against the budget for this long, if its pod is not seen to go. */
const DELETION_TIMEOUT_MS = 2 * MINUTE;

function stillDisrupted({ budget, pods }: Work, reconcile: Reconcile): Map<string, string> {
  const granted: StringMap = budget.status?.disruptedPods ?? {};
  const still = new Map<string, string>();
  for (const pod of pods) {
    if (isDeleting(pod) || !Object.hasOwn(granted, nameOf(pod))) continue;
    const since = required(granted[nameOf(pod)]);
    const leftMs = DELETION_TIMEOUT_MS - reconcile.clock.ageMs(since);
    if (!(leftMs > 0)) continue;
    still.set(nameOf(pod), since);
    reconcile.requeueAfter(leftMs);
  }
  return still;
}

function conditionsWith(
  { status, metadata }: PodDisruptionBudget,
  allowed: boolean,
  reason: string,
  now: string,
): Condition[] {
  const wanted = {
    type: 'DisruptionAllowed',
    status: statusOf(allowed),
    reason,
    observedGeneration: metadata.generation,
  };
  return withConditions(status?.conditions, [wanted], now);
}

function report(work: Work, reconcile: Reconcile): void {
  const { budget, pods, expected, desired } = work;
  const disrupted = stillDisrupted(work, reconcile);
  const healthy = count(pods, (pod) => isPodReady(pod) && !isDeleting(pod) && !disrupted.has(nameOf(pod)));
  const allowed = expected > 0 ? Math.max(0, healthy - desired) : 0;
  reconcile.note(COUNTED, { budget: nameOf(budget), healthy, desired, allowed });
  writeStatus(reconcile, PodDisruptionBudgets, budget, {
    observedGeneration: budget.metadata.generation,
    disruptionsAllowed: allowed,
    currentHealthy: healthy,
    desiredHealthy: desired,
    expectedPods: expected,
    disruptedPods: disrupted.size > 0 ? Object.fromEntries(disrupted) : undefined,
    conditions: conditionsWith(budget, allowed > 0, allowed > 0 ? 'SufficientPods' : 'InsufficientPods', reconcile.now),
  });
}

function failSafe({ budget, unscalable }: Work, reconcile: Reconcile): void {
  reconcile.note(FAILED_SAFE, { budget: nameOf(budget), owner: `${unscalable?.kind} ${unscalable?.name}` });
  const conditions = conditionsWith(budget, false, 'SyncFailed', reconcile.now);
  writeStatus(reconcile, PodDisruptionBudgets, budget, { ...budget.status, disruptionsAllowed: 0, conditions });
}

export const chart: Chart<Work> = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({ sizeUnknown: ({ unscalable }: Work) => unscalable !== undefined }),
  actions: actionsOf({
    report,
    failSafe,
    pace: ({ pods }: Work, reconcile: Reconcile) => paceOver(pods.length, reconcile),
  }),
}).createMachine({
  id: 'disruption',
  description: 'Disruption controller',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: { description: 'Waits for a budget or its pods to change', on: { reconcile: 'getExpectedPodCount' } },
    getExpectedPodCount: {
      description: 'Works out how many pods there should be',
      always: [{ guard: 'sizeUnknown', target: 'failSafe' }, { target: 'updatePdbStatus' }],
    },
    failSafe: { description: 'Allows no eviction', entry: 'failSafe', on: { ok: 'pace' } },
    updatePdbStatus: { description: 'Writes how many pods may be evicted', entry: 'report', on: { ok: 'pace' } },
    pace,
  },
});
