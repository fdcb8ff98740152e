import { withConditions, type Condition } from '../../api/conditions';
import type { Reconcile } from '../../runtime/reconcile';
import { writeStatus } from '../kubernetes/workload/calls';
import { ClusterOperators } from '../openshift/api/kinds';

/** Sets conditions on a ClusterOperator, if the cluster has it. */
export function reportOperator(reconcile: Reconcile, name: string, wanted: readonly Condition[]): void {
  const operator = reconcile.view.get(ClusterOperators, undefined, name);
  if (!operator) return;
  const conditions = withConditions(operator.status?.conditions, wanted, reconcile.now);
  writeStatus(reconcile, ClusterOperators, operator, { ...operator.status, conditions });
}
