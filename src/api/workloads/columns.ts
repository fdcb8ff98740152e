import type { Clock } from '../../engine/clock';
import { conditionOf, isTrue } from '../conditions';
import { humanDuration } from '../human-duration';
import { AGE, type Column } from '../kind';
import { isDeleting, type KubeObject } from '../object';
import { selectorText } from '../selector';
import { containerFailure, isFinished, isPodReady } from './pod';
import type {
  CronJob,
  DaemonSet,
  Deployment,
  Job,
  Pod,
  PodDisruptionBudget,
  PriorityClass,
  ReplicaSet,
  StatefulSet,
  Workload,
} from './types';

function column<T extends KubeObject>(header: string, value: (object: T) => string | number, wide?: true): Column<T> {
  return { header, cell: (object) => String(value(object)), wide };
}

/** The STATUS that `oc get pods` shows. */
function podStatusWord(pod: Pod): string {
  const { phase = 'Pending', reason, conditions } = pod.status ?? {};
  if (isDeleting(pod) && !isFinished(pod)) return 'Terminating';
  if (reason) return reason;
  if (phase === 'Succeeded') return 'Completed';
  if (phase === 'Failed') return 'Error';
  const failure = containerFailure(pod);
  if (failure) return failure;
  if (phase !== 'Pending') return phase;
  return conditionOf(conditions, 'PodScheduled')?.reason === 'SchedulingGated' ? 'SchedulingGated' : phase;
}

function readyContainers(pod: Pod): string {
  // A pod on a lost Node is marked not ready, but its containers stay as the kubelet last reported them.
  const ready = isPodReady(pod) || isTrue(pod.status?.conditions, 'ContainersReady');
  return `${ready ? pod.spec.containers.length : 0}/${pod.spec.containers.length}`;
}

export const POD_COLUMNS: Column<Pod>[] = [
  column('READY', readyContainers),
  column('STATUS', podStatusWord),
  column('RESTARTS', () => 0),
  AGE,
  column('IP', () => '<none>', true),
  column('NODE', ({ spec }) => spec.nodeName || '<none>', true),
  column('NOMINATED NODE', ({ status }) => status?.nominatedNodeName ?? '<none>', true),
  column('READINESS GATES', () => '<none>', true),
];

const TEMPLATE_COLUMNS: Column<Workload>[] = [
  column('CONTAINERS', ({ spec }) => spec.template.spec.containers.map(({ name }) => name).join(','), true),
  column('IMAGES', ({ spec }) => spec.template.spec.containers.map(({ image }) => image).join(','), true),
  column('SELECTOR', ({ spec }) => selectorText(spec.selector), true),
];

export const REPLICA_SET_COLUMNS: Column<ReplicaSet>[] = [
  column('DESIRED', ({ spec }) => spec.replicas ?? 0),
  column('CURRENT', ({ status }) => status?.replicas ?? 0),
  column('READY', ({ status }) => status?.readyReplicas ?? 0),
  AGE,
  ...TEMPLATE_COLUMNS,
];

export const DEPLOYMENT_COLUMNS: Column<Deployment>[] = [
  column('READY', ({ spec, status }) => `${status?.readyReplicas ?? 0}/${spec.replicas}`),
  column('UP-TO-DATE', ({ status }) => status?.updatedReplicas ?? 0),
  column('AVAILABLE', ({ status }) => status?.availableReplicas ?? 0),
  AGE,
  ...TEMPLATE_COLUMNS,
];

export const STATEFUL_SET_COLUMNS: Column<StatefulSet>[] = [
  column('READY', ({ spec, status }) => `${status?.readyReplicas ?? 0}/${spec.replicas}`),
  AGE,
  ...TEMPLATE_COLUMNS.slice(0, 2),
];

export const DAEMON_SET_COLUMNS: Column<DaemonSet>[] = [
  column('DESIRED', ({ status }) => status?.desiredNumberScheduled ?? 0),
  column('CURRENT', ({ status }) => status?.currentNumberScheduled ?? 0),
  column('READY', ({ status }) => status?.numberReady ?? 0),
  column('UP-TO-DATE', ({ status }) => status?.updatedNumberScheduled ?? 0),
  column('AVAILABLE', ({ status }) => status?.numberAvailable ?? 0),
  column('NODE SELECTOR', ({ spec }) => selectorText({ matchLabels: spec.template.spec.nodeSelector }) || '<none>'),
  AGE,
  ...TEMPLATE_COLUMNS,
];

function jobStatusWord(job: Job): string {
  const ended = ['Complete', 'Failed'].find((type) => isTrue(job.status?.conditions, type));
  return ended ?? (isDeleting(job) ? 'Terminating' : job.spec.suspend ? 'Suspended' : 'Running');
}

function completions({ spec, status }: Job): string {
  const { parallelism = 1 } = spec;
  const target = spec.completions ?? (parallelism > 1 ? `1 of ${parallelism}` : 1);
  return `${status?.succeeded ?? 0}/${target}`;
}

function jobDuration({ status }: Job, clock: Clock): string {
  if (!status?.startTime) return '';
  return humanDuration(clock.ageMs(status.startTime) - clock.ageMs(status.completionTime));
}

export const JOB_COLUMNS: Column<Job>[] = [
  column('STATUS', jobStatusWord),
  column('COMPLETIONS', completions),
  { header: 'DURATION', cell: jobDuration },
  AGE,
  ...TEMPLATE_COLUMNS,
];

export const CRON_JOB_COLUMNS: Column<CronJob>[] = [
  column('SCHEDULE', ({ spec }) => spec.schedule),
  column('SUSPEND', ({ spec }) => (spec.suspend ? 'True' : 'False')),
  column('ACTIVE', ({ status }) => status?.active?.length ?? 0),
  AGE,
];

export const BUDGET_COLUMNS: Column<PodDisruptionBudget>[] = [
  column('MIN AVAILABLE', ({ spec }) => spec?.minAvailable ?? 'N/A'),
  column('MAX UNAVAILABLE', ({ spec }) => spec?.maxUnavailable ?? 'N/A'),
  column('ALLOWED DISRUPTIONS', ({ status }) => status?.disruptionsAllowed ?? 0),
  AGE,
];

export const PRIORITY_CLASS_COLUMNS: Column<PriorityClass>[] = [
  column('VALUE', ({ value }) => value ?? 0),
  column('GLOBAL-DEFAULT', ({ globalDefault }) => String(globalDefault ?? false)),
  AGE,
  column('PREEMPTIONPOLICY', ({ preemptionPolicy }) => preemptionPolicy ?? 'PreemptLowerPriority'),
];
