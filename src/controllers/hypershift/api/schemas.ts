import { ALL_PLATFORMS } from '../../../platforms';
import {
  anything,
  arrayOf,
  atLeast,
  boolean,
  conditions,
  duration,
  integer,
  intOrString,
  object,
  oneOf,
  openObject,
  string,
  stringMap,
  type Schema,
} from '../../../api/schema';

// openshift/hypershift 3ee9615567, api/hypershift/v1beta1/nodepool_types.go and hostedcluster_types.go.

const release = object({ image: string }, ['image']);
const reference = object({ name: string });
const OTHER_TYPES = ['IBMCloud', 'KubeVirt', 'Agent', 'PowerVS', 'OpenStack', 'None'];
const platformType = oneOf(...new Set([...ALL_PLATFORMS.map(({ title }) => title), ...OTHER_TYPES]));

const poolPlatform = object(
  {
    type: platformType,
    agent: anything,
    ibmcloud: anything,
    kubevirt: anything,
    openstack: anything,
    powervs: anything,
    ...Object.fromEntries(
      ALL_PLATFORMS.map(({ name, typeField }) => [name, openObject({ [typeField]: string }, [typeField])]),
    ),
  },
  ['type'],
);

const management = object(
  {
    upgradeType: oneOf('Replace', 'InPlace'),
    autoRepair: boolean,
    inPlace: object({ maxUnavailable: intOrString }),
    replace: object({
      strategy: oneOf('RollingUpdate', 'OnDelete'),
      rollingUpdate: object({ maxSurge: intOrString, maxUnavailable: intOrString }),
    }),
  },
  ['upgradeType'],
);

const taint = object({ key: string, value: string, effect: oneOf('NoSchedule', 'PreferNoSchedule', 'NoExecute') }, [
  'effect',
  'key',
]);

export const NODE_POOL_SCHEMA: Schema = object(
  {
    spec: object(
      {
        clusterName: string,
        release,
        platform: poolPlatform,
        management,
        arch: oneOf('arm64', 'amd64', 'ppc64le', 's390x'),
        replicas: integer,
        autoScaling: object({ min: atLeast(0), max: atLeast(1) }, ['max', 'min']),
        config: arrayOf(reference),
        tuningConfig: arrayOf(reference),
        nodeLabels: stringMap,
        taints: arrayOf(taint),
        nodeDrainTimeout: duration,
        nodeVolumeDetachTimeout: duration,
        pausedUntil: string,
        osImageStream: object({ name: oneOf('rhel-9', 'rhel-10') }),
      },
      ['clusterName', 'management', 'platform', 'release'],
    ),
    status: openObject({ replicas: integer, version: string, conditions }),
  },
  ['spec'],
);

const autoscaling = object({
  scaling: oneOf('ScaleUpOnly', 'ScaleUpAndScaleDown'),
  scaleDown: object({
    delayAfterAddSeconds: atLeast(0),
    delayAfterDeleteSeconds: atLeast(0),
    delayAfterFailureSeconds: atLeast(0),
    unneededDurationSeconds: atLeast(0),
    utilizationThresholdPercent: { type: 'integer', minimum: 0, maximum: 100 },
  }),
  balancingIgnoredLabels: arrayOf(string),
  maxNodesTotal: atLeast(0),
  maxPodGracePeriod: atLeast(0),
  maxNodeProvisionTime: duration,
  maxFreeDifferenceRatioPercent: { type: 'integer', minimum: 0, maximum: 100 },
  podPriorityThreshold: integer,
  expanders: arrayOf(oneOf('LeastWaste', 'Priority', 'Random')),
});

/** The control plane is not simulated, so the fields that only it reads are kept unchecked. */
export const HOSTED_CLUSTER_SCHEMA: Schema = object(
  {
    spec: openObject(
      {
        release,
        platform: openObject({ type: platformType }, ['type']),
        infraID: string,
        autoscaling,
        autoNode: anything,
        pullSecret: reference,
        additionalTrustBundle: reference,
        configuration: openObject({
          proxy: anything,
          image: anything,
          apiServer: openObject({ tlsSecurityProfile: anything }),
        }),
        sshKey: reference,
        imageContentSources: arrayOf(object({ source: string, mirrors: arrayOf(string) }, ['source'])),
        pausedUntil: string,
      },
      ['platform', 'release'],
    ),
    status: openObject({ conditions }),
  },
  ['spec'],
);
