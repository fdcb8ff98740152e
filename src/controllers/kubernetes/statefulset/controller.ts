import { isPodReady, Pods, type Pod, StatefulSets } from '../../../api/kinds/workloads';
import { isDeleting, nameOf } from '../../../api/object';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { claimsOf, watchClaims } from '../workload/claims';
import { watchDependents } from '../workload/expectations';
import { untilAvailableMs } from '../workload/members';
import { chart } from './chart';
import { movesOf, ordinalOf } from './ordinals';
import { currentRevisionOf } from './revisions';
import type { Work } from './steps';
import { volumeWorkOf, watchVolumeClaims } from './volumes';

export default defineController<Work>({
  name: 'statefulset',
  title: 'StatefulSet controller',
  about: 'Keeps one pod for each number of a StatefulSet, and makes it anew under the same name.',
  chart,
  reconciles: StatefulSets,
  watches: [watchDependents(Pods, StatefulSets), watchClaims(Pods, StatefulSets), watchVolumeClaims],
  begin(reconcile: Reconcile): Work | undefined {
    const set = reconcile.own(StatefulSets);
    if (!set || isDeleting(set)) return undefined;
    const pods = reconcile.view.ownedBy(Pods, set);
    const claims = claimsOf(reconcile, set, Pods, (pod) => ordinalOf(set, nameOf(pod)) >= 0);
    const isAvailable = (pod: Pod): boolean =>
      isPodReady(pod) && untilAvailableMs(pod, set.spec.minReadySeconds, reconcile.clock) <= 0;
    const moves = movesOf(set, pods, isAvailable);
    const volumeWork = volumeWorkOf(set, pods, moves.missing, reconcile.view);
    return { set, pods, claims, current: currentRevisionOf(set, reconcile.view), ...moves, ...volumeWork };
  },
});
