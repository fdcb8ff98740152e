import { conditionOf, type Condition } from '../../../api/conditions';
import { isDeleting } from '../../../api/object';
import { count } from '../../../engine/order';
import { quorumOf } from '../../../model/etcd';
import { oldConditions } from '../../cluster-api/api/old-status';
import { eitherCondition } from '../../cluster-api/common/closing';
import { flag, oldFlag, scalableConditions, type Tally } from '../../cluster-api/common/conditions';
import { NOT_PAUSED } from '../../cluster-api/common/opening';
import { hasStackedEtcd } from '../api/config';
import { ETCD_MEMBER_HEALTHY } from '../api/names';
import { lacksQuorum } from './health';
import { handedOverOf } from './remediation';
import {
  isInitialized,
  machineSpecOf,
  memberOf,
  nodeNameOf,
  outdatedOf,
  reports,
  wantedOf,
  type Replica,
  type Work,
} from './work';

// Cluster API v1.12.11, status.go. Messages are shorter than upstream's, which groups the Machines that say the same.

const ETCD = 'EtcdClusterHealthy';
const COMPONENTS = 'ControlPlaneComponentsHealthy';

function bullets(lines: readonly string[]): string {
  return lines.map((line) => `* ${line}`).join('\n');
}

/** The conditions of a Machine that one of the control plane's sums up, if they are not True. */
function troublesOf({ health, machine }: Replica, type: string): Condition[] {
  const own = health.filter((one) => (one.type === ETCD_MEMBER_HEALTHY) === (type === ETCD));
  return machine.spec.providerID ? own.filter(({ status }) => status !== 'True') : [];
}

/** workload_cluster_conditions.go, aggregateConditionsFromMachinesToKCP. */
function healthCondition(work: Work, type: string): Condition {
  if (!isInitialized(work)) {
    const message = 'Waiting for Cluster control plane to be initialized';
    return { type, status: 'Unknown', reason: 'InspectionFailed', message };
  }
  const troubles = work.replicas.flatMap((replica) =>
    troublesOf(replica, type)
      .slice(0, 1)
      .map((first) => ({ ...first, machine: replica.name })),
  );
  if (troubles.length === 0) return { type, status: 'True', reason: 'Healthy' };
  const subject = type === ETCD ? ETCD_MEMBER_HEALTHY : 'Control plane components';
  const message = bullets(troubles.map((one) => `Machine ${one.machine}:\n  * ${subject}: ${one.message}`));
  return troubles.some(({ status }) => status === 'False')
    ? { type, status: 'False', reason: 'NotHealthy', message }
    : { type, status: 'Unknown', reason: 'HealthUnknown', message };
}

/** setAvailableCondition. */
function availableCondition(work: Work): Condition {
  const { object, replicas, etcd } = work;
  if (!isInitialized(work)) return flag('Available', false, 'Control plane not yet initialized');
  if (lacksQuorum(work))
    return { type: 'Available', status: 'Unknown', reason: 'InspectionFailed', message: 'Failed to get etcd members' };
  const { needed } = quorumOf(etcd.members);
  const members = count(replicas, (replica) => memberOf(work, replica) && reports(replica, ETCD_MEMBER_HEALTHY));
  const whole = count(replicas, ({ health }) => health.every(({ status }) => status === 'True'));
  const verb = (amount: number, one: string, many: string): string => (amount === 1 ? one : many);
  const lines = [
    isDeleting(object) && 'Control plane metadata.deletionTimestamp is set',
    members < etcd.members.length &&
      `${members} of ${etcd.members.length} etcd members ${verb(members, 'is', 'are')} healthy, at least ${needed} healthy member required for etcd quorum`,
    whole < count(replicas, nodeNameOf) &&
      `${whole} of ${replicas.length} Machines ${verb(whole, 'has', 'have')} healthy control plane components, at least 1 required`,
  ].filter((line) => typeof line === 'string');
  const available = !isDeleting(object) && whole > 0 && (!hasStackedEtcd(object) || members >= needed);
  return flag('Available', available, bullets(lines));
}

function rollingOutCondition({ replicas }: Work): Condition {
  const outdated = replicas.filter(({ differences }) => differences.length > 0);
  const reasons = [...new Set(outdated.flatMap(({ differences }) => differences))];
  const message = `Rolling out ${outdated.length} not up-to-date replicas\n${bullets(reasons)}`;
  return flag('RollingOut', outdated.length > 0, outdated.length > 0 ? message : undefined);
}

/** What the conditions that it shares with a MachineSet say besides. */
function explained(work: Work, condition: Condition): Condition {
  const { type, status, message } = condition;
  if (status !== 'True') return condition;
  if (type === 'Deleting') return { ...condition, ...work.stage };
  if (type === 'Remediating') {
    const lines = handedOverOf(work).map(
      ({ name, machine }) =>
        `Machine ${name}: ${eitherCondition(machine, 'OwnerRemediated')?.message ?? 'Waiting for remediation'}`,
    );
    return { ...condition, message: bullets(lines) };
  }
  const missing = type === 'ScalingUp' && !work.template;
  const blockers = [
    ...work.blockers.map((blocker) => `waiting for ${blocker}`),
    ...(missing ? [`${machineSpecOf(work.object).infrastructureRef.kind} does not exist`] : []),
  ];
  const blocked = type.startsWith('Scaling') && blockers.length > 0;
  return blocked ? { ...condition, message: `${message} is blocked because:\n${bullets(blockers)}` } : condition;
}

function hasCertificates({ cluster }: Work): boolean {
  return cluster?.status?.initialization?.infrastructureProvisioned === true;
}

export function conditionsOf(work: Work, counted: Tally): Condition[] {
  return [
    availableCondition(work),
    ...(hasCertificates(work) ? [{ ...flag('Available', true), type: 'CertificatesAvailable' }] : []),
    flag('Initialized', isInitialized(work)),
    ...(hasStackedEtcd(work.object) ? [healthCondition(work, ETCD)] : []),
    healthCondition(work, COMPONENTS),
    rollingOutCondition(work),
    ...scalableConditions(work.object, work.replicas.length, wantedOf(work), counted).map((one) =>
      explained(work, one),
    ),
    NOT_PAUSED,
  ];
}

/** aggregateV1Beta1ConditionsFromMachinesToKCP, for which one healthy Machine outweighs any that are Unknown. */
function oldHealthCondition({ replicas }: Work, type: string): Condition {
  const failing = replicas.filter((replica) => troublesOf(replica, type).some(({ status }) => status === 'False'));
  const [reason, what] = type === ETCD ? ['EtcdCluster', 'etcd member'] : ['ControlPlaneComponents', 'control plane'];
  const names = (some: readonly Replica[]): string => some.map(({ name }) => name).join(', ');
  if (
    replicas.length > 0 &&
    failing.length === 0 &&
    replicas.every((replica) => troublesOf(replica, type).length > 0)
  ) {
    const message = `Following Machines are reporting unknown ${what} status: ${names(replicas)}`;
    return { type, status: 'Unknown', reason: `${reason}Unknown`, message };
  }
  const message = `Following Machines are reporting ${what} info: ${names(failing)}`;
  return oldFlag(type, failing.length === 0, `${reason}Unhealthy`, 'Info', message);
}

function resizedCondition(work: Work, { oldReady }: Tally): Condition {
  const [actual, wanted] = [work.replicas.length, wantedOf(work)];
  if (isDeleting(work.object)) return oldFlag('Resized', false, 'Deleting');
  const last = conditionOf(oldConditions(work.object), 'Resized');
  if (actual === wanted) return oldReady < actual && last ? last : { type: 'Resized', status: 'True' };
  const direction = actual < wanted ? 'Up' : 'Down';
  const message = `Scaling ${direction.toLowerCase()} control plane to ${wanted} replicas (actual ${actual})`;
  return oldFlag('Resized', false, `Scaling${direction}`, 'Warning', message);
}

export function oldConditionsOf(work: Work, counted: Tally): Condition[] {
  const [actual, outdated] = [work.replicas.length, outdatedOf(work).length];
  const rolling = `Rolling ${outdated} replicas with outdated spec (${actual - outdated} replicas up to date)`;
  const hasRolled = outdated > 0 || conditionOf(oldConditions(work.object), 'MachinesSpecUpToDate');
  // In the order in which they decide Ready.
  const summed: Condition[] = [
    ...(actual >= wantedOf(work) ? [{ type: 'MachinesCreated', status: 'True' } as const] : []),
    ...(hasRolled
      ? [oldFlag('MachinesSpecUpToDate', outdated === 0, 'RollingUpdateInProgress', 'Warning', rolling)]
      : []),
    resizedCondition(work, counted),
    oldFlag('MachinesReady', counted.oldReady === actual, 'WaitingForMachines'),
    oldFlag('Available', isInitialized(work), 'WaitingForKubeadmInit'),
    ...(hasCertificates(work) ? [{ type: 'CertificatesAvailable', status: 'True' } as const] : []),
  ];
  const health = isInitialized(work) ? [COMPONENTS, ETCD].map((type) => oldHealthCondition(work, type)) : [];
  const worst = summed.find(({ status }) => status !== 'True');
  return [{ ...(worst ?? { status: 'True' }), type: 'Ready' }, ...summed, ...health];
}
