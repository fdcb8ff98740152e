import {
  arrayOf,
  atLeast,
  boolean,
  conditions,
  duration,
  anything,
  integer,
  intOrString,
  labelSelector,
  object,
  oneOf,
  openObject,
  string,
  templateMeta,
  type Schema,
} from '../../../api/schema';

const order = oneOf('Random', 'Newest', 'Oldest');
const strategyType = oneOf('RollingUpdate', 'OnDelete');
const naming = object({ template: string });
const remediation = object({ maxInFlight: intOrString });
const counters = { replicas: integer, readyReplicas: integer, availableReplicas: integer, upToDateReplicas: integer };
const status = openObject({
  ...counters,
  observedGeneration: integer,
  phase: string,
  conditions,
  nodeRef: openObject({ name: string }),
  addresses: arrayOf(openObject({})),
  v1beta2: openObject({ ...counters, conditions }),
  deprecated: object({ v1beta1: openObject({ ...counters, conditions }) }),
});

export const READINESS_GATES: Schema = arrayOf(
  object({ conditionType: string, polarity: oneOf('Positive', 'Negative') }, ['conditionType']),
);

function machineSpec(reference: Schema, fields: Record<string, Schema>): Schema {
  const common = {
    clusterName: string,
    bootstrap: object({ configRef: reference, dataSecretName: string }),
    infrastructureRef: reference,
    version: string,
    providerID: string,
    failureDomain: string,
    readinessGates: READINESS_GATES,
  };
  return object({ ...common, ...fields }, ['bootstrap', 'clusterName', 'infrastructureRef']);
}

function scalable(machine: Schema, fields: Record<string, Schema>): Schema {
  const template = object({ metadata: templateMeta, spec: machine }, ['spec']);
  const spec = object({ clusterName: string, replicas: atLeast(0), selector: labelSelector, template, ...fields }, [
    'clusterName',
    'template',
  ]);
  return object({ spec, status }, ['spec']);
}

export const OLD_REFERENCE: Schema = object(
  {
    apiVersion: string,
    kind: string,
    name: string,
    namespace: string,
    uid: string,
    resourceVersion: string,
    fieldPath: string,
  },
  ['kind', 'name'],
);
export const OLD_TIMEOUTS: Record<string, Schema> = {
  nodeDrainTimeout: duration,
  nodeVolumeDetachTimeout: duration,
  nodeDeletionTimeout: duration,
};
const oldMachine = machineSpec(OLD_REFERENCE, OLD_TIMEOUTS);
const oldScalable = { minReadySeconds: integer, machineNamingStrategy: naming };

export const V1BETA1 = {
  machine: object({ spec: oldMachine, status }, ['spec']),
  set: scalable(oldMachine, { ...oldScalable, deletePolicy: order }),
  deployment: scalable(oldMachine, {
    ...oldScalable,
    paused: boolean,
    rolloutAfter: string,
    revisionHistoryLimit: integer,
    // Upstream ignores it too.
    progressDeadlineSeconds: integer,
    strategy: object({
      type: strategyType,
      rollingUpdate: object({ maxSurge: intOrString, maxUnavailable: intOrString, deletePolicy: order }),
      remediation,
    }),
  }),
};

const seconds = atLeast(0);
export const REFERENCE: Schema = object({ apiGroup: string, kind: string, name: string }, ['apiGroup', 'kind', 'name']);
export const DELETION: Schema = object({
  nodeDrainTimeoutSeconds: seconds,
  nodeVolumeDetachTimeoutSeconds: seconds,
  nodeDeletionTimeoutSeconds: seconds,
});
const newMachine = machineSpec(REFERENCE, { minReadySeconds: seconds, deletion: DELETION, taints: anything });
const newScalable = { deletion: object({ order }), machineNaming: naming };

export const V1BETA2 = {
  machine: object({ spec: newMachine, status }, ['spec']),
  set: scalable(newMachine, newScalable),
  deployment: scalable(newMachine, {
    ...newScalable,
    paused: boolean,
    remediation,
    rollout: object({
      after: string,
      strategy: object({
        type: strategyType,
        rollingUpdate: object({ maxSurge: intOrString, maxUnavailable: intOrString }),
      }),
    }),
  }),
};

export const CLUSTER_SCHEMA: Schema = object({
  spec: openObject({
    paused: boolean,
    topology: anything,
    controlPlaneEndpoint: object({ host: string, port: integer }),
    infrastructureRef: openObject({ apiVersion: string }),
    controlPlaneRef: openObject({ apiVersion: string }),
  }),
  status,
});
