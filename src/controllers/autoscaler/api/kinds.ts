import { AGE, defineKind, type Kind } from '../../../api/kind';
import type { KubeObject } from '../../../api/object';
import {
  arrayOf,
  atLeast,
  boolean,
  integer,
  object,
  oneOf,
  openObject,
  string,
  type Schema,
} from '../../../api/schema';

const GROUP = 'autoscaling.openshift.io';

export interface Range {
  min: number;
  max: number;
}

export type Mode = 'Enabled' | 'Disabled';

export interface ClusterAutoscaler extends KubeObject {
  spec?: {
    balanceSimilarNodeGroups?: boolean;
    balancingIgnoredLabels?: string[];
    enforceNodeGroupMinSize?: Mode;
    expanders?: ('LeastWaste' | 'Priority' | 'Random')[];
    ignoreDaemonsetsUtilization?: boolean;
    logVerbosity?: number;
    maxNodeProvisionTime?: string;
    maxPodGracePeriod?: number;
    podPriorityThreshold?: number;
    resourceLimits?: { maxNodesTotal?: number; cores?: Range; memory?: Range; gpus?: (Range & { type: string })[] };
    scaleDown?: {
      enabled: boolean;
      cordonNodeBeforeTerminating?: Mode;
      delayAfterAdd?: string;
      delayAfterDelete?: string;
      delayAfterFailure?: string;
      unneededTime?: string;
      utilizationThreshold?: string;
    };
    scaleUp?: { newPodScaleUpDelay?: string };
    skipNodesWithLocalStorage?: boolean;
    startupTaints?: string[];
  };
}

export interface TargetReference {
  apiVersion?: string;
  kind: string;
  name: string;
}

export interface MachineAutoscaler extends KubeObject {
  spec?: { minReplicas: number; maxReplicas: number; scaleTargetRef: TargetReference };
  status?: { lastTargetRef?: TargetReference };
}

// The patterns are those of the real CRDs. All but the first are unanchored, and so let `-5m` and `1d` through.
const provisionTime: Schema = { type: 'string', pattern: '^([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$' };
const delay: Schema = { type: 'string', pattern: '([0-9]*(\\.[0-9]*)?[a-z]+)+' };
const threshold: Schema = { type: 'string', pattern: '(0.[0-9]+)' };
const mode = oneOf('Enabled', 'Disabled');
const range = object({ min: atLeast(0), max: integer }, ['max', 'min']);
const target = object({ apiVersion: string, kind: string, name: string }, ['kind', 'name']);

const CLUSTER_SPEC = object({
  balanceSimilarNodeGroups: boolean,
  balancingIgnoredLabels: arrayOf(string),
  enforceNodeGroupMinSize: mode,
  expanders: arrayOf(oneOf('LeastWaste', 'Priority', 'Random')),
  ignoreDaemonsetsUtilization: boolean,
  logVerbosity: atLeast(0),
  maxNodeProvisionTime: provisionTime,
  maxPodGracePeriod: integer,
  podPriorityThreshold: integer,
  resourceLimits: object({
    maxNodesTotal: atLeast(0),
    cores: range,
    memory: range,
    gpus: arrayOf(object({ type: string, min: atLeast(0), max: atLeast(1) }, ['max', 'min', 'type'])),
  }),
  scaleDown: object(
    {
      enabled: boolean,
      cordonNodeBeforeTerminating: mode,
      delayAfterAdd: delay,
      delayAfterDelete: delay,
      delayAfterFailure: delay,
      unneededTime: delay,
      utilizationThreshold: threshold,
    },
    ['enabled'],
  ),
  scaleUp: object({ newPodScaleUpDelay: delay }),
  skipNodesWithLocalStorage: boolean,
  startupTaints: arrayOf(string),
});

export const ClusterAutoscalers: Kind<ClusterAutoscaler> = defineKind<ClusterAutoscaler>({
  group: GROUP,
  kind: 'ClusterAutoscaler',
  shortNames: ['ca'],
  clusterScoped: true,
  status: 'subresource',
  validate({ spec }): string[] {
    const expanders = spec?.expanders?.length ?? 0;
    return expanders > 3 ? [`spec.expanders: Too many: ${expanders}: must have at most 3 items`] : [];
  },
  versions: [{ name: 'v1', schema: object({ spec: CLUSTER_SPEC, status: openObject({}) }), columns: [AGE] }],
});

export const MachineAutoscalers: Kind<MachineAutoscaler> = defineKind<MachineAutoscaler>({
  group: GROUP,
  kind: 'MachineAutoscaler',
  shortNames: ['ma'],
  status: 'subresource',
  versions: [
    {
      name: 'v1beta1',
      schema: object({
        spec: object({ minReplicas: atLeast(0), maxReplicas: atLeast(1), scaleTargetRef: target }, [
          'maxReplicas',
          'minReplicas',
          'scaleTargetRef',
        ]),
        status: object({ lastTargetRef: target }),
      }),
      columns: [
        { header: 'REF KIND', path: '.spec.scaleTargetRef.kind' },
        { header: 'REF NAME', path: '.spec.scaleTargetRef.name' },
        { header: 'MIN', path: '.spec.minReplicas' },
        { header: 'MAX', path: '.spec.maxReplicas' },
        AGE,
      ],
    },
  ],
});
