import { budgetsOf } from '../../../api/eviction';
import { keyOf, type Key } from '../../../api/key';
import { PodDisruptionBudgets, Pods, type Pod } from '../../../api/kinds/workloads';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { expectationOf } from './allowance';
import { chart, type Work } from './chart';

function coveringBudgets({ server, object, previous = object }: WatchEvent<Pod>, around: Surroundings): Key[] {
  const view = around.viewOf(server);
  const former = previous.metadata.labels === object.metadata.labels ? [] : budgetsOf(view, previous);
  return [...budgetsOf(view, object), ...former].map((budget) => keyOf(PodDisruptionBudgets, budget, server));
}

export default defineController<Work>({
  name: 'disruption',
  title: 'Disruption controller',
  about: 'Counts the healthy pods under each disruption budget, and so how many may be evicted.',
  chart,
  reconciles: PodDisruptionBudgets,
  watches: [watch(Pods, coveringBudgets)],
  begin(reconcile: Reconcile): Work | undefined {
    const budget = reconcile.own(PodDisruptionBudgets);
    if (!budget) return undefined;
    const pods = budget.spec?.selector ? reconcile.view.select(Pods, reconcile.namespace, budget.spec.selector) : [];
    return { budget, pods, ...expectationOf(reconcile.view, budget, pods) };
  },
});
