import {
  anything,
  arrayOf,
  atLeast,
  boolean,
  conditions,
  integer,
  intOrString,
  labelSelector,
  mapOf,
  object,
  oneOf,
  openObject,
  quantity,
  string,
  stringMap,
  templateMeta,
  type Schema,
} from '../schema';
import { CLAIM_SPEC_SCHEMA } from '../storage/definitions';

// These are open: most of a pod's fields have no bearing on machines. Those that would, and are not simulated, are `anything`.

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

const probe = openObject({ initialDelaySeconds: integer });
const container = openObject(
  {
    name: string,
    image: string,
    command: arrayOf(string),
    args: arrayOf(string),
    resources: object({ requests: mapOf(quantity), limits: mapOf(quantity), claims: anything }),
    ports: arrayOf(openObject({ containerPort: integer, hostPort: integer, protocol: string })),
    readinessProbe: probe,
    startupProbe: probe,
  },
  ['name'],
);
const requirements = arrayOf(
  object(
    { key: string, operator: oneOf('In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt'), values: arrayOf(string) },
    ['key', 'operator'],
  ),
);
export const nodeSelectorTerm: Schema = object({ matchExpressions: requirements, matchFields: requirements });
const affinityTerm = object(
  {
    topologyKey: string,
    labelSelector,
    namespaces: arrayOf(string),
    namespaceSelector: labelSelector,
    matchLabelKeys: arrayOf(string),
    mismatchLabelKeys: arrayOf(string),
  },
  ['topologyKey'],
);
const podAffinity = object({
  [REQUIRED]: arrayOf(affinityTerm),
  [PREFERRED]: arrayOf(object({ weight: integer, podAffinityTerm: affinityTerm }, ['weight', 'podAffinityTerm'])),
});
const affinity = object({
  nodeAffinity: object({
    [REQUIRED]: object({ nodeSelectorTerms: arrayOf(nodeSelectorTerm) }),
    [PREFERRED]: arrayOf(object({ weight: integer, preference: nodeSelectorTerm }, ['weight', 'preference'])),
  }),
  podAffinity,
  podAntiAffinity: podAffinity,
});
const spreadConstraint = object(
  {
    topologyKey: string,
    maxSkew: atLeast(1),
    whenUnsatisfiable: oneOf('DoNotSchedule', 'ScheduleAnyway'),
    labelSelector,
    matchLabelKeys: arrayOf(string),
    minDomains: atLeast(1),
    nodeAffinityPolicy: oneOf('Honor', 'Ignore'),
    nodeTaintsPolicy: oneOf('Honor', 'Ignore'),
  },
  ['topologyKey', 'maxSkew', 'whenUnsatisfiable'],
);
const podSpec = openObject(
  {
    containers: arrayOf(container),
    initContainers: arrayOf(container),
    nodeName: string,
    nodeSelector: stringMap,
    affinity,
    tolerations: arrayOf(
      object({
        key: string,
        operator: oneOf('Equal', 'Exists'),
        value: string,
        effect: oneOf('', 'NoSchedule', 'PreferNoSchedule', 'NoExecute'),
        tolerationSeconds: integer,
      }),
    ),
    priority: integer,
    priorityClassName: string,
    restartPolicy: oneOf('Always', 'OnFailure', 'Never'),
    terminationGracePeriodSeconds: integer,
    schedulerName: string,
    schedulingGates: arrayOf(object({ name: string })),
    overhead: mapOf(quantity),
    volumes: arrayOf(
      openObject({
        name: string,
        emptyDir: openObject({}),
        persistentVolumeClaim: openObject({ claimName: string }, ['claimName']),
        ephemeral: anything,
      }),
    ),
    topologySpreadConstraints: arrayOf(spreadConstraint),
    hostNetwork: boolean,
    preemptionPolicy: oneOf('PreemptLowerPriority', 'Never'),
    readinessGates: anything,
    activeDeadlineSeconds: anything,
    resources: openObject({ requests: mapOf(quantity), limits: mapOf(quantity) }),
    resourceClaims: anything,
  },
  ['containers'],
);
const status = openObject({ conditions });
const template = object({ metadata: templateMeta, spec: podSpec }, ['spec']);

function workload(fields: Record<string, Schema>, required: string[] = ['selector', 'template']): Schema {
  return object({ spec: object({ selector: labelSelector, template, ...fields }, required), status }, ['spec']);
}

const replicated = { replicas: atLeast(0), minReadySeconds: atLeast(0) };

export const POD_SCHEMA: Schema = object({ spec: podSpec, status }, ['spec']);
export const REPLICA_SET_SCHEMA: Schema = workload(replicated);
export const DEPLOYMENT_SCHEMA: Schema = workload({
  ...replicated,
  paused: boolean,
  revisionHistoryLimit: atLeast(0),
  progressDeadlineSeconds: atLeast(0),
  strategy: object({
    type: oneOf('RollingUpdate', 'Recreate'),
    rollingUpdate: object({ maxSurge: intOrString, maxUnavailable: intOrString }),
  }),
});
export const DAEMON_SET_SCHEMA: Schema = workload({
  minReadySeconds: atLeast(0),
  revisionHistoryLimit: integer,
  updateStrategy: object({
    type: oneOf('RollingUpdate', 'OnDelete'),
    rollingUpdate: object({ maxUnavailable: intOrString, maxSurge: anything }),
  }),
});
export const STATEFUL_SET_SCHEMA: Schema = workload({
  replicas: atLeast(0),
  serviceName: string,
  revisionHistoryLimit: integer,
  ordinals: object({ start: atLeast(0) }),
  podManagementPolicy: oneOf('OrderedReady', 'Parallel'),
  updateStrategy: object({
    type: oneOf('RollingUpdate', 'OnDelete'),
    rollingUpdate: object({ partition: atLeast(0), maxUnavailable: anything }),
  }),
  minReadySeconds: atLeast(0),
  volumeClaimTemplates: arrayOf(
    openObject({ metadata: openObject({ name: string }, ['name']), spec: CLAIM_SPEC_SCHEMA }, ['metadata', 'spec']),
  ),
  persistentVolumeClaimRetentionPolicy: object({
    whenDeleted: oneOf('Retain', 'Delete'),
    whenScaled: oneOf('Retain', 'Delete'),
  }),
});
export const CONTROLLER_REVISION_SCHEMA: Schema = object({ revision: integer, data: anything });
const jobFields = {
  parallelism: atLeast(0),
  completions: atLeast(0),
  backoffLimit: atLeast(0),
  activeDeadlineSeconds: atLeast(0),
  ttlSecondsAfterFinished: atLeast(0),
  suspend: boolean,
  manualSelector: boolean,
  completionMode: oneOf('NonIndexed', 'Indexed'),
  podReplacementPolicy: anything,
  podFailurePolicy: anything,
  successPolicy: anything,
  backoffLimitPerIndex: anything,
  maxFailedIndexes: anything,
  managedBy: anything,
};
export const JOB_SCHEMA: Schema = workload(jobFields, ['template']);
const jobSpec = object({ selector: labelSelector, template, ...jobFields }, ['template']);
const cronJobSpec = object(
  {
    schedule: string,
    timeZone: string,
    jobTemplate: object({ metadata: templateMeta, spec: jobSpec }, ['spec']),
    concurrencyPolicy: oneOf('Allow', 'Forbid', 'Replace'),
    suspend: boolean,
    startingDeadlineSeconds: atLeast(0),
    successfulJobsHistoryLimit: atLeast(0),
    failedJobsHistoryLimit: atLeast(0),
  },
  ['schedule', 'jobTemplate'],
);
export const CRON_JOB_SCHEMA: Schema = object({ spec: cronJobSpec, status }, ['spec']);
export const BUDGET_SCHEMA: Schema = object({
  spec: object({
    selector: labelSelector,
    minAvailable: intOrString,
    maxUnavailable: intOrString,
    unhealthyPodEvictionPolicy: oneOf('IfHealthyBudget', 'AlwaysAllow'),
  }),
  status,
});
export const PRIORITY_CLASS_SCHEMA: Schema = object({
  value: integer,
  globalDefault: boolean,
  description: anything,
  preemptionPolicy: oneOf('PreemptLowerPriority', 'Never'),
});
