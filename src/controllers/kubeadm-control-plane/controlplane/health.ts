import type { Condition, ConditionStatus } from '../../../api/conditions';
import { readiness, type Node } from '../../../api/kinds/node';
import { isDeleting } from '../../../api/object';
import { quorumOf } from '../../../model/etcd';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Machine } from '../../cluster-api/api/types';
import { hasStackedEtcd } from '../api/config';
import { COMPONENT_CONDITIONS, ETCD_MEMBER_HEALTHY, ETCD_POD_HEALTHY } from '../api/names';
import type { KubeadmControlPlane } from '../api/types';
import { etcdHealthComesFromOneMember } from '../switches';
import { isInitialized, type Work } from './work';

// Cluster API v1.12.11, workload_cluster_conditions.go. There are no static pods here: they are taken to be ready while
// their Node is Ready and its etcd member votes.

type Finding = Omit<Condition, 'type'>;

function found(status: ConditionStatus, reason: string, message?: string): Finding {
  return { status, reason, ...(message && { message }) };
}

function unknown(message: string): Finding {
  return found('Unknown', 'InspectionFailed', message);
}

export function healthTypesOf(plane: KubeadmControlPlane): string[] {
  return [...COMPONENT_CONDITIONS, ...(hasStackedEtcd(plane) ? [ETCD_POD_HEALTHY, ETCD_MEMBER_HEALTHY] : [])];
}

export function lacksQuorum({ etcd }: Work): boolean {
  return etcd.members.length > 0 && quorumOf(etcd.members).spare < 0;
}

/** What holds for all of a Machine's conditions, if anything does. */
function beforeInspection(work: Work, machine: Machine): Finding | undefined {
  const { providerID, infrastructureRef } = machine.spec;
  if (!isInitialized(work)) return unknown('Waiting for Cluster control plane to be initialized');
  if (machine.status?.nodeRef)
    return isDeleting(machine) ? found('False', 'Deleting', 'Machine is deleting') : undefined;
  return unknown(
    providerID
      ? `Waiting for a Node with spec.providerID ${providerID} to exist`
      : `Waiting for ${infrastructureRef.kind} to report spec.providerID`,
  );
}

/** UpdateStaticPodConditions. */
function podsOn({ etcd, object }: Work, name: string, node: Node | undefined): Finding {
  if (!node) return unknown(`Node ${name} does not exist`);
  if (readiness(node) === 'Unknown') return unknown(`Node ${name} is unreachable`);
  const served = !hasStackedEtcd(object) || etcd.members.some((one) => one.name === name && one.role === 'voter');
  return readiness(node) === 'True' && served
    ? found('True', 'Running')
    : found('False', 'Provisioning', 'Waiting for startup or readiness probes');
}

/** updateManagedEtcdConditions. */
function memberOn(work: Work, name: string, reconcile: Reconcile): Finding {
  const member = work.etcd.members.find((one) => one.name === name);
  if (lacksQuorum(work)) return unknown('Failed to connect to etcd: context deadline exceeded');
  if (!member) return found('False', 'NotHealthy', `Etcd doesn't have an etcd member for Node ${name}`);
  if (member.role === 'learner') return found('False', 'NotHealthy', 'Waiting for learner etcd member to be promoted');
  return member.healthy || reconcile.switchValue(etcdHealthComesFromOneMember)
    ? found('True', 'Healthy')
    : unknown(`Failed to connect to the etcd Pod on the ${name} Node`);
}

export function healthOf(work: Work, machine: Machine, node: Node | undefined, reconcile: Reconcile): Condition[] {
  const name = machine.status?.nodeRef?.name ?? '';
  const common = beforeInspection(work, machine);
  return healthTypesOf(work.object).map((type) => ({
    type,
    ...(common ?? (type === ETCD_MEMBER_HEALTHY ? memberOn(work, name, reconcile) : podsOn(work, name, node))),
  }));
}

/** One of those conditions as v1beta1 has it. */
export function asOldCondition({ type, status, reason, message }: Condition): Condition {
  if (status === 'True') return { type, status };
  if (reason === 'Deleting') return { type, status, reason, severity: 'Info' };
  const ofMember = type === ETCD_MEMBER_HEALTHY;
  if (status === 'Unknown')
    return { type, status, reason: ofMember ? 'MemberInspectionFailed' : 'PodInspectionFailed', message };
  return ofMember
    ? { type, status, reason: 'EtcdMemberUnhealthy', severity: 'Error', message }
    : { type, status, reason: 'PodProvisioning', severity: 'Info', message };
}
