import { isActive, Pods, ReplicaSets } from '../../../api/kinds/workloads';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { claimsOf, watchClaims } from '../workload/claims';
import { watchDependents } from '../workload/expectations';
import { countMembers } from '../workload/members';
import { chart } from './chart';
import { isAtRest, type Work } from './steps';

export default defineController<Work>({
  name: 'replicaset',
  title: 'ReplicaSet controller',
  about: 'Keeps as many pods as a ReplicaSet asks for.',
  chart,
  reconciles: ReplicaSets,
  watches: [watchDependents(Pods, ReplicaSets), watchClaims(Pods, ReplicaSets)],
  begin(reconcile: Reconcile): Work | undefined {
    const set = reconcile.own(ReplicaSets);
    if (!set) return undefined;
    const claims = claimsOf(reconcile, set, Pods, isActive);
    const work: Work = { set, claims, ...countMembers(reconcile.view, set), created: 0, surplus: [], ranking: [] };
    return isAtRest(work) ? undefined : work;
  },
});
