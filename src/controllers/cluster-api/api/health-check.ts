import { formatGoDuration, parseGoDuration, SECOND } from '../../../engine/duration';
import { asV1beta1, durationMove, move, statusMoves, type Move } from './conversion';
import { pruned } from './defaults';
import { CAPI_GROUP, CLUSTER_NAME_LABEL } from './names';
import type { Condition } from '../../../api/conditions';
import { invalidValue } from '../../../api/errors';
import { AGE, conditionColumn, defineKind, type Kind } from '../../../api/kind';
import { withDefaults } from '../../../api/merge-patch';
import type { KubeObject } from '../../../api/object';
import type { IntOrPercent } from '../../../api/quantity';
import {
  arrayOf,
  atLeast,
  duration,
  intOrString,
  labelSelector,
  object,
  openObject,
  string,
  type Schema,
} from '../../../api/schema';
import type { LabelSelector } from '../../../api/selector';
import { servesV1beta2 } from './kinds';
import {
  COMMON,
  EXPECTED,
  HEALTHY,
  MAX_UNHEALTHY,
  status,
  type HealthCheckStatus,
  type TimedCondition,
  type UnhealthyCondition,
} from '../../health/api';

export interface CapiHealthCheck extends KubeObject {
  spec: {
    clusterName: string;
    selector?: LabelSelector;
    checks?: {
      nodeStartupTimeoutSeconds?: number;
      unhealthyNodeConditions?: UnhealthyCondition[];
      unhealthyMachineConditions?: UnhealthyCondition[];
    };
    remediation?: {
      triggerIf?: { unhealthyLessThanOrEqualTo?: IntOrPercent; unhealthyInRange?: string };
      templateRef?: { apiVersion: string; kind: string; name: string };
    };
  };
  status?: HealthCheckStatus & {
    observedGeneration?: number;
    targets?: string[];
    deprecated?: { v1beta1?: { conditions?: Condition[] } };
  };
}

const CLUSTER = { header: 'CLUSTER', path: '.spec.clusterName' };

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

/** These follow from a health check's own verdict. */
const SUMMARIES = ['Ready', 'Available', 'HealthCheckSucceeded', 'OwnerRemediated', 'ExternallyRemediated'];
const REFERENCE = { apiVersion: string, kind: string, name: string };
const range: Schema = { ...string, pattern: '^\\[[0-9]+-[0-9]+\\]$' };

export const CapiHealthChecks: Kind<CapiHealthCheck> = defineKind<CapiHealthCheck>({
  ...COMMON,
  group: CAPI_GROUP,
  // Cluster API v1.11, internal/webhooks/machinehealthcheck.go, Default. Until v1.11 it also set maxUnhealthy.
  defaults: (check, { profile }) =>
    withDefaults(pruned(check, profile), {
      metadata: { labels: { [CLUSTER_NAME_LABEL]: check.spec?.clusterName } },
      spec: {
        checks: { nodeStartupTimeoutSeconds: 600 },
        remediation: servesV1beta2(profile) ? undefined : { triggerIf: { unhealthyLessThanOrEqualTo: '100%' } },
      },
    }),
  validate: ({ spec }) =>
    (spec.checks?.unhealthyMachineConditions ?? []).flatMap(({ type }, index) =>
      SUMMARIES.includes(type)
        ? invalidValue(
            `spec.checks.unhealthyMachineConditions[${index}].type`,
            type,
            `type must not be one of: ${SUMMARIES.join(', ')}`,
          )
        : [],
    ),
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
          templateRef: object(REFERENCE, Object.keys(REFERENCE)),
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
        remediationTemplate: openObject(REFERENCE, Object.keys(REFERENCE)),
      }),
      columns: [CLUSTER, EXPECTED, MAX_UNHEALTHY, HEALTHY, AGE],
    },
  ],
});
