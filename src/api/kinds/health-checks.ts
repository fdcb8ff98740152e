import { formatGoDuration, parseGoDuration, SECOND } from '../../engine/duration';
import { startupTimeoutCanBeOff } from '../switches';
import { asV1beta1, durationMove, move, statusMoves, type Move } from '../cluster-api/conversion';
import { CAPI_GROUP, CLUSTER_NAME_LABEL } from '../cluster-api/names';
import type { Condition } from '../conditions';
import { AGE, conditionColumn, defineKind, type Kind } from '../kind';
import { MAPI_GROUP } from '../machine-api/names';
import { withDefaults } from '../merge-patch';
import type { KubeObject } from '../object';
import type { IntOrPercent } from '../quantity';
import {
  arrayOf,
  atLeast,
  conditions,
  duration,
  inert,
  intOrString,
  labelSelector,
  object,
  openObject,
  string,
  type Schema,
} from '../schema';
import type { LabelSelector } from '../selector';
import { servesV1beta2 } from './cluster-api';

interface HealthCheckStatus {
  expectedMachines?: number;
  currentHealthy?: number;
  remediationsAllowed?: number;
  conditions?: Condition[];
}

/** A condition with its timeout as a Go duration, as the Machine API and Cluster API's v1beta1 have it. */
interface TimedCondition {
  type: string;
  status: string;
  timeout?: string;
}

export interface MapiHealthCheck extends KubeObject {
  spec: {
    selector?: LabelSelector;
    unhealthyConditions?: TimedCondition[];
    maxUnhealthy?: IntOrPercent;
    nodeStartupTimeout?: string;
  };
  status?: HealthCheckStatus;
}

export interface UnhealthyCondition {
  type: string;
  status: string;
  timeoutSeconds?: number;
}

export interface CapiHealthCheck extends KubeObject {
  spec: {
    clusterName: string;
    selector?: LabelSelector;
    checks?: {
      nodeStartupTimeoutSeconds?: number;
      unhealthyNodeConditions?: UnhealthyCondition[];
      unhealthyMachineConditions?: UnhealthyCondition[];
    };
    remediation?: { triggerIf?: { unhealthyLessThanOrEqualTo?: IntOrPercent; unhealthyInRange?: string } };
  };
  status?: HealthCheckStatus & {
    observedGeneration?: number;
    targets?: string[];
    deprecated?: { v1beta1?: { conditions?: Condition[] } };
  };
}

const COMMON = { kind: 'MachineHealthCheck', shortNames: ['mhc', 'mhcs'], status: 'subresource' } as const;
const status = openObject({ conditions });
const EXPECTED = { header: 'EXPECTEDMACHINES', path: '.status.expectedMachines' };
const MAX_UNHEALTHY = { header: 'MAXUNHEALTHY', path: '.spec.maxUnhealthy' };
const HEALTHY = { header: 'CURRENTHEALTHY', path: '.status.currentHealthy' };
const CLUSTER = { header: 'CLUSTER', path: '.spec.clusterName' };
const DURATION = '([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$';

export const MapiHealthChecks: Kind<MapiHealthCheck> = defineKind<MapiHealthCheck>({
  ...COMMON,
  group: MAPI_GROUP,
  defaults: (check) => withDefaults(check, { spec: { maxUnhealthy: '100%', nodeStartupTimeout: '10m' } }),
  validate: ({ spec }, { profile }) =>
    spec.nodeStartupTimeout === '0' && !profile.position(startupTimeoutCanBeOff)
      ? [`spec.nodeStartupTimeout: Invalid value: "0": spec.nodeStartupTimeout in body should match '^${DURATION}'`]
      : [],
  versions: [
    {
      name: 'v1beta1',
      schema: object({
        spec: object({
          selector: labelSelector,
          unhealthyConditions: arrayOf(
            object({ type: string, status: string, timeout: { ...string, pattern: `^${DURATION}` } }),
          ),
          maxUnhealthy: { ...intOrString, pattern: '^((100|[0-9]{1,2})%|[0-9]+)$' },
          nodeStartupTimeout: { ...string, pattern: `^0|${DURATION}` },
          remediationTemplate: inert,
        }),
        status,
      }),
      columns: [MAX_UNHEALTHY, EXPECTED, HEALTHY],
    },
  ],
});

function conditionsMove(v1beta1: string, v1beta2: string): Move {
  return {
    ...move(v1beta1, v1beta2),
    up: (list): UnhealthyCondition[] =>
      (list as TimedCondition[]).map(({ timeout = '0', ...rest }) => ({
        ...rest,
        timeoutSeconds: Math.trunc((parseGoDuration(timeout) ?? 0) / SECOND),
      })),
    down: (list): TimedCondition[] =>
      (list as UnhealthyCondition[]).map(({ timeoutSeconds = 0, ...rest }) => ({
        ...rest,
        timeout: formatGoDuration(timeoutSeconds * SECOND),
      })),
  };
}

const MOVES: readonly Move[] = [
  conditionsMove('spec.unhealthyConditions', 'spec.checks.unhealthyNodeConditions'),
  conditionsMove('spec.unhealthyMachineConditions', 'spec.checks.unhealthyMachineConditions'),
  durationMove('spec.nodeStartupTimeout', 'spec.checks.nodeStartupTimeoutSeconds'),
  move('spec.maxUnhealthy', 'spec.remediation.triggerIf.unhealthyLessThanOrEqualTo'),
  move('spec.unhealthyRange', 'spec.remediation.triggerIf.unhealthyInRange'),
  move('spec.remediationTemplate', 'spec.remediation.templateRef'),
  ...statusMoves([], []),
];

function capiSchema(fields: Record<string, Schema>): Schema {
  const spec = object({ clusterName: string, selector: labelSelector, ...fields }, ['clusterName', 'selector']);
  return object({ spec, status }, ['spec']);
}

function conditionList(timeout: string, schema: Schema): Schema {
  return arrayOf(object({ type: string, status: string, [timeout]: schema }, ['status', timeout, 'type']));
}

const range: Schema = { ...string, pattern: '^\\[[0-9]+-[0-9]+\\]$' };

export const CapiHealthChecks: Kind<CapiHealthCheck> = defineKind<CapiHealthCheck>({
  ...COMMON,
  group: CAPI_GROUP,
  // Cluster API v1.11, internal/webhooks/machinehealthcheck.go, Default. Until v1.11 it also set maxUnhealthy.
  defaults: (check, { profile }) =>
    withDefaults(check, {
      metadata: { labels: { [CLUSTER_NAME_LABEL]: check.spec?.clusterName } },
      spec: {
        checks: { nodeStartupTimeoutSeconds: 600 },
        remediation: servesV1beta2(profile) ? undefined : { triggerIf: { unhealthyLessThanOrEqualTo: '100%' } },
      },
    }),
  versions: [
    {
      name: 'v1beta2',
      servedBy: servesV1beta2,
      schema: capiSchema({
        checks: object({
          nodeStartupTimeoutSeconds: atLeast(0),
          unhealthyNodeConditions: conditionList('timeoutSeconds', atLeast(0)),
          unhealthyMachineConditions: conditionList('timeoutSeconds', atLeast(0)),
        }),
        remediation: object({
          triggerIf: object({ unhealthyLessThanOrEqualTo: intOrString, unhealthyInRange: range }),
          templateRef: inert,
        }),
      }),
      columns: [
        CLUSTER,
        { ...EXPECTED, header: 'REPLICAS' },
        { ...HEALTHY, header: 'HEALTHY' },
        conditionColumn('PAUSED', 'Paused', true),
        AGE,
      ],
    },
    {
      name: 'v1beta1',
      ...asV1beta1<CapiHealthCheck>(MOVES),
      schema: capiSchema({
        unhealthyConditions: conditionList('timeout', duration),
        unhealthyMachineConditions: conditionList('timeout', duration),
        maxUnhealthy: intOrString,
        unhealthyRange: range,
        nodeStartupTimeout: duration,
        remediationTemplate: inert,
      }),
      columns: [CLUSTER, EXPECTED, MAX_UNHEALTHY, HEALTHY, AGE],
    },
  ],
});
