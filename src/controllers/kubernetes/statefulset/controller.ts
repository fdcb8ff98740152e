import { Pods, StatefulSets } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { watchDependents } from '../workload/expectations';
import { chart, type Work } from './chart';
import { movesOf } from './ordinals';

export default defineController<Work>({
  name: 'statefulset',
  title: 'StatefulSet controller',
  about: 'Keeps one pod for each number of a StatefulSet, and makes it anew under the same name.',
  chart,
  reconciles: StatefulSets,
  watches: [watchDependents(Pods, StatefulSets)],
  begin(reconcile: Reconcile): Work | undefined {
    const set = reconcile.own(StatefulSets);
    if (!set || isDeleting(set)) return undefined;
    const pods = reconcile.view.ownedBy(Pods, set);
    return { set, pods, ...movesOf(set, pods) };
  },
});
