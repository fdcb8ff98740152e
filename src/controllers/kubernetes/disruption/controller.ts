import { budgetsOf } from '../../../api/eviction';
import { keyOf, type Key } from '../../../api/key';
import { PodDisruptionBudgets, Pods, type Pod } from '../../../api/kinds/workloads';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../runtime/controller';
import type { Pass } from '../../runtime/pass';
import { expectationOf } from './allowance';
import { chart, type Work } from './chart';

function coveringBudgets({ server, object, previous = object }: WatchEvent<Pod>, around: Surroundings): Key[] {
  const view = around.viewOf(server);
  const former = previous.metadata.labels === object.metadata.labels ? [] : budgetsOf(view, previous);
  return [...budgetsOf(view, object), ...former].map((budget): Key => keyOf(PodDisruptionBudgets, budget, server));
}

export default defineController<Work>({
  name: 'disruption',
  title: 'Disruption controller',
  about: 'Counts the healthy pods under each disruption budget, and so how many may be evicted.',
  chart,
  reconciles: PodDisruptionBudgets,
  watches: [watch(Pods, coveringBudgets)],
  begin(pass: Pass): Work | undefined {
    const budget = pass.own(PodDisruptionBudgets);
    if (!budget) return undefined;
    const pods = budget.spec?.selector ? pass.view.select(Pods, pass.namespace, budget.spec.selector) : [];
    return { budget, pods, ...expectationOf(pass.view, budget, pods) };
  },
});
