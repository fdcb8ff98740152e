import { HOSTNAME_LABEL } from '../../../api/kinds/node';
import { priorityOf, type Pod } from '../../../api/kinds/workloads';
import type { Reconcile } from '../../../runtime/reconcile';
import { antiAffinityOf, fits, hostOf, type Host } from './fit';

/** Names what a pod asks of the scheduler, and does not get. */
export function noticeIgnored(pod: Pod, reconcile: Reconcile): void {
  const { schedulerName = 'default-scheduler' } = pod.spec;
  if (schedulerName !== 'default-scheduler')
    reconcile.notice(`Scheduler ${schedulerName} is not simulated, so the default one places its pods.`);
  for (const { topologyKey, namespaceSelector } of antiAffinityOf(pod) ?? []) {
    if (topologyKey !== HOSTNAME_LABEL)
      reconcile.notice(`Pod anti-affinity by ${topologyKey} has no effect: only ${HOSTNAME_LABEL} is simulated.`);
    if (namespaceSelector) reconcile.notice('The namespaceSelector of a pod anti-affinity is read as every namespace.');
  }
}

export function noticePreemption(pod: Pod, hosts: readonly Host[], reconcile: Reconcile): void {
  const stays = (other: Pod): boolean => priorityOf(other) >= priorityOf(pod);
  const couldPreempt = ({ node, pods }: Host): boolean =>
    !pods.every(stays) && fits(pod, hostOf(node, pods.filter(stays)));
  if (pod.spec.preemptionPolicy === 'Never' || !hosts.some(couldPreempt)) return;
  reconcile.notice(
    `Preemption is not simulated: a pod of priority ${priorityOf(pod)} waits where a real scheduler would evict pods of lower priority.`,
  );
}
