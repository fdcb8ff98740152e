import { AGE, defineKind, type Kind } from '../kind';
import * as columns from '../workloads/columns';
import * as defaults from '../workloads/defaults';
import { DEFAULT_GRACE_SECONDS, isFinished, isSystemPod } from '../workloads/pod';
import { defaultPriorityClass, validatePriorityClass } from '../workloads/priority';
import * as schemas from '../workloads/schemas';
import type {
  ControllerRevision,
  CronJob,
  DaemonSet,
  Deployment,
  Job,
  Pod,
  PodDisruptionBudget,
  PriorityClass,
  ReplicaSet,
  StatefulSet,
} from '../workloads/types';
import {
  validateBudget,
  validateCronJob,
  validateDeployment,
  validateJob,
  validatePod,
  validateWorkload,
} from '../workloads/validation';

export * from '../workloads/pod';
export { SYSTEM_PRIORITY_CLASSES } from '../workloads/priority';
export * from '../workloads/resources';
export type * from '../workloads/types';

const BUILT_IN = { builtIn: true, status: 'subresource' } as const;

export const Pods: Kind<Pod> = defineKind<Pod>({
  ...BUILT_IN,
  group: '',
  kind: 'Pod',
  shortNames: ['po'],
  countsAs: (pod) => (isSystemPod(pod) ? undefined : 'pods'),
  selectableFields: ['spec.nodeName', 'spec.restartPolicy', 'spec.schedulerName', 'status.phase'],
  defaults: defaults.defaultPod,
  validate: validatePod,
  // A pod that runs nowhere has nothing to stop.
  gracePeriodSeconds(pod, requested): number {
    if (!pod.spec.nodeName || isFinished(pod)) return 0;
    const seconds = requested ?? pod.spec.terminationGracePeriodSeconds ?? DEFAULT_GRACE_SECONDS;
    return seconds < 0 ? 1 : seconds;
  },
  versions: [{ name: 'v1', schema: schemas.POD_SCHEMA, columns: columns.POD_COLUMNS }],
});

export const ReplicaSets: Kind<ReplicaSet> = defineKind<ReplicaSet>({
  ...BUILT_IN,
  group: 'apps',
  kind: 'ReplicaSet',
  shortNames: ['rs'],
  scalable: true,
  defaults: defaults.defaultReplicated,
  validate: validateWorkload,
  versions: [{ name: 'v1', schema: schemas.REPLICA_SET_SCHEMA, columns: columns.REPLICA_SET_COLUMNS }],
});

export const Deployments: Kind<Deployment> = defineKind<Deployment>({
  ...BUILT_IN,
  group: 'apps',
  kind: 'Deployment',
  shortNames: ['deploy'],
  scalable: true,
  defaults: defaults.defaultDeployment,
  validate: validateDeployment,
  versions: [{ name: 'v1', schema: schemas.DEPLOYMENT_SCHEMA, columns: columns.DEPLOYMENT_COLUMNS }],
});

export const DaemonSets: Kind<DaemonSet> = defineKind<DaemonSet>({
  ...BUILT_IN,
  group: 'apps',
  kind: 'DaemonSet',
  shortNames: ['ds'],
  defaults: defaults.defaultDaemonSet,
  validate: validateWorkload,
  versions: [{ name: 'v1', schema: schemas.DAEMON_SET_SCHEMA, columns: columns.DAEMON_SET_COLUMNS }],
});

export const StatefulSets: Kind<StatefulSet> = defineKind<StatefulSet>({
  ...BUILT_IN,
  group: 'apps',
  kind: 'StatefulSet',
  shortNames: ['sts'],
  scalable: true,
  defaults: defaults.defaultReplicated,
  validate: validateWorkload,
  versions: [{ name: 'v1', schema: schemas.STATEFUL_SET_SCHEMA, columns: columns.STATEFUL_SET_COLUMNS }],
});

export const ControllerRevisions: Kind<ControllerRevision> = defineKind<ControllerRevision>({
  group: 'apps',
  kind: 'ControllerRevision',
  builtIn: true,
  noGeneration: true,
  versions: [
    {
      name: 'v1',
      schema: schemas.CONTROLLER_REVISION_SCHEMA,
      columns: [{ header: 'REVISION', path: '.revision' }, AGE],
    },
  ],
});

export const Jobs: Kind<Job> = defineKind<Job>({
  ...BUILT_IN,
  group: 'batch',
  kind: 'Job',
  defaults: defaults.defaultJob,
  validate: validateJob,
  versions: [{ name: 'v1', schema: schemas.JOB_SCHEMA, columns: columns.JOB_COLUMNS }],
});

export const CronJobs: Kind<CronJob> = defineKind<CronJob>({
  ...BUILT_IN,
  group: 'batch',
  kind: 'CronJob',
  shortNames: ['cj'],
  defaults: defaults.defaultCronJob,
  validate: validateCronJob,
  versions: [{ name: 'v1', schema: schemas.CRON_JOB_SCHEMA, columns: columns.CRON_JOB_COLUMNS }],
});

export const PodDisruptionBudgets: Kind<PodDisruptionBudget> = defineKind<PodDisruptionBudget>({
  ...BUILT_IN,
  group: 'policy',
  kind: 'PodDisruptionBudget',
  shortNames: ['pdb'],
  validate: validateBudget,
  versions: [{ name: 'v1', schema: schemas.BUDGET_SCHEMA, columns: columns.BUDGET_COLUMNS }],
});

export const PriorityClasses: Kind<PriorityClass> = defineKind<PriorityClass>({
  group: 'scheduling.k8s.io',
  kind: 'PriorityClass',
  shortNames: ['pc'],
  builtIn: true,
  clusterScoped: true,
  defaults: defaultPriorityClass,
  validate: validatePriorityClass,
  versions: [{ name: 'v1', schema: schemas.PRIORITY_CLASS_SCHEMA, columns: columns.PRIORITY_CLASS_COLUMNS }],
});
