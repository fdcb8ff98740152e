import { keyOf, type Key } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import { DaemonSets, isPodReady, Pods, type DaemonSet, type Pod } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { scaledValue } from '../../../api/quantity';
import type { Clock } from '../../../engine/clock';
import { count } from '../../../engine/order';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { claimsOf, watchClaims } from '../workload/claims';
import { watchDependents } from '../workload/expectations';
import { untilAvailableMs } from '../workload/members';
import { chart, isAtRest, type Work } from './chart';
import { coverageOf, type Coverage } from './coverage';
import { isCurrent } from './placement';

function everySet({ verb, server, object: node, previous }: WatchEvent<Node>, around: Surroundings): Key[] {
  const same = node.spec?.taints === previous?.spec?.taints && node.metadata.labels === previous?.metadata.labels;
  const sets = verb === 'update' && same ? [] : around.viewOf(server).list(DaemonSets);
  return sets.map((set) => keyOf(DaemonSets, set, server));
}

/** Outdated pods that are not available go at once, and the others as `maxUnavailable` allows. */
function replaceable({ spec }: DaemonSet, coverage: Coverage, clock: Clock): Pod[] {
  const { counts, template } = coverage;
  if (spec.updateStrategy?.type === 'OnDelete' || counts.current === counts.placed) return [];
  const isAvailable = (pod: Pod): boolean => isPodReady(pod) && untilAvailableMs(pod, spec.minReadySeconds, clock) <= 0;
  const placed = coverage.placed();
  const limit = scaledValue(spec.updateStrategy?.rollingUpdate?.maxUnavailable ?? 1, counts.desired, 'up') || 1;
  const room = Math.max(0, limit - (counts.desired - count(placed, isAvailable)));
  const outdated = placed.filter((pod) => !isCurrent(pod, template));
  return [...outdated.filter((pod) => !isAvailable(pod)), ...outdated.filter(isAvailable).slice(0, room)];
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
    const coverage = coverageOf(set, reconcile);
    const work: Work = {
      set,
      claims: claimsOf(reconcile, set, Pods),
      coverage,
      ...coverage.chores(),
      outdated: replaceable(set, coverage, reconcile.clock),
    };
    return isAtRest(work) ? undefined : work;
  },
});
