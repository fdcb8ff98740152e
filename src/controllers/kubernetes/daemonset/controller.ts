import { keyOf, type Key } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import { DaemonSets, isPodReady, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { claimsOf, watchClaims } from '../workload/claims';
import { watchDependents } from '../workload/expectations';
import { untilAvailableMs } from '../workload/members';
import { chart, type Work } from './chart';
import { placementOf, replaceable } from './placement';

function everySet({ verb, server, object: node, previous }: WatchEvent<Node>, around: Surroundings): Key[] {
  const same = node.spec?.taints === previous?.spec?.taints && node.metadata.labels === previous?.metadata.labels;
  const sets = verb === 'update' && same ? [] : around.viewOf(server).list(DaemonSets);
  return sets.map((set) => keyOf(DaemonSets, set, server));
}

export default defineController<Work>({
  name: 'daemonset',
  title: 'DaemonSet controller',
  about: 'Keeps one pod of a DaemonSet on each Node that it selects and tolerates.',
  chart,
  reconciles: DaemonSets,
  watches: [watchDependents(Pods, DaemonSets), watchClaims(Pods, DaemonSets), watch(Nodes, everySet)],
  begin(reconcile: Reconcile): Work | undefined {
    const set = reconcile.own(DaemonSets);
    if (!set || isDeleting(set)) return undefined;
    const pods = reconcile.view.ownedBy(Pods, set);
    const placement = placementOf(set, reconcile.view.list(Nodes), pods);
    const isAvailable = (pod: Pod): boolean =>
      isPodReady(pod) && untilAvailableMs(pod, set.spec.minReadySeconds, reconcile.clock) <= 0;
    return {
      set,
      claims: claimsOf(reconcile, set, Pods),
      ...placement,
      outdated: replaceable(set, placement, isAvailable),
    };
  },
});
