import { count } from '../../../engine/order';
import { quorumOf } from '../../../model/etcd';
import type { Reconcile } from '../../../runtime/reconcile';
import { hasStackedEtcd } from '../api/config';
import { ETCD_MEMBER_HEALTHY } from '../api/names';
import { remediatesSeveralFailures } from '../switches';
import { nodeNameOf, reports, type Replica, type Work } from './work';

// Cluster API v1.13.4, remediation.go. The controller judges by its Machines' conditions, and not by etcd's own state.

/** targetKubernetesControlPlaneComponentsHealthy. */
export function keepsHealthyPods({ replicas }: Work, without?: Replica): boolean {
  return replicas.some(
    (replica) =>
      replica !== without &&
      replica.health.every(({ type, status }) => status === 'True' || type === ETCD_MEMBER_HEALTHY),
  );
}

/** targetEtcdClusterHealthy; before v1.13, canSafelyRemoveEtcdMember. A member to come is taken to fail, unless it is the second. */
export function keepsQuorum(work: Work, reconcile: Reconcile, change: { remove?: string; add?: boolean }): boolean {
  if (!hasStackedEtcd(work.object)) return true;
  const { members } = work.etcd;
  const cautious = reconcile.switchValue(remediatesSeveralFailures);
  const staying = members.filter(({ name }) => name !== change.remove);
  if (cautious && staying.some(({ role }) => role === 'learner')) return false;
  const judged = staying.map(({ name }) => {
    const replica = work.replicas.find((one) => nodeNameOf(one) === name);
    return replica ? reports(replica, ETCD_MEMBER_HEALTHY) : cautious;
  });
  const all = [...judged, ...(change.add ? [members.length <= 1] : [])];
  return quorumOf(members).spare >= 0 && count(all, Boolean) > all.length / 2;
}

/** v1.13.4, canSafelyRemediateMachine, and the same two tests in reconcilePreTerminateHook. */
export function canSpare(work: Work, replica: Replica, reconcile: Reconcile): boolean {
  const remove = nodeNameOf(replica);
  if (!reconcile.switchValue(remediatesSeveralFailures)) return keepsQuorum(work, reconcile, { remove });
  return keepsHealthyPods(work, replica) && (!remove || keepsQuorum(work, reconcile, { remove }));
}
