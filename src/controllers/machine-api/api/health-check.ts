import type { Profile, Switches } from '../../../versions/profile';
import { startupTimeoutCanBeOff } from '../switches';
import { defineKind, type Kind } from '../../../api/kind';
import { MAPI_GROUP, MAPI_NAMESPACE, TERMINATION_CHECK } from './names';
import { withDefaults } from '../../../api/merge-patch';
import { parseGoDuration } from '../../../engine/duration';
import { INTERRUPTIBLE_LABEL } from '../../../cloud/termination-handler';
import type { KubeObject, Manifest } from '../../../api/object';
import type { IntOrPercent } from '../../../api/quantity';
import { arrayOf, intOrString, labelSelector, object, openObject, string } from '../../../api/schema';
import type { LabelSelector } from '../../../api/selector';
import {
  COMMON,
  EXPECTED,
  HEALTHY,
  MAX_UNHEALTHY,
  status,
  type HealthCheckStatus,
  type TimedCondition,
} from '../../health/api';

export interface MapiHealthCheck extends KubeObject {
  spec: {
    selector?: LabelSelector;
    unhealthyConditions?: TimedCondition[];
    maxUnhealthy?: IntOrPercent;
    nodeStartupTimeout?: string;
    remediationTemplate?: { apiVersion?: string; kind?: string; name?: string };
  };
  status?: HealthCheckStatus;
}

const DURATION = '([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$';

/** What a release makes of a `nodeStartupTimeout`, in milliseconds. One commit changed its CRD and its controller. */
export function startupTimeoutOf({ spec }: MapiHealthCheck, release: Switches): number | 'off' | 'refused' {
  const timeoutMs = parseGoDuration(spec.nodeStartupTimeout ?? '10m') ?? 0;
  if (timeoutMs > 0) return timeoutMs;
  if (release.switchValue(startupTimeoutCanBeOff)) return 'off';
  return spec.nodeStartupTimeout === '0' ? 'refused' : 0;
}

export const MapiHealthChecks: Kind<MapiHealthCheck> = defineKind<MapiHealthCheck>({
  ...COMMON,
  group: MAPI_GROUP,
  defaults: (check) => withDefaults(check, { spec: { maxUnhealthy: '100%', nodeStartupTimeout: '10m' } }),
  validate: (check, { profile }) =>
    startupTimeoutOf(check, profile) === 'refused'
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
          remediationTemplate: openObject({ apiVersion: string, kind: string, name: string }),
        }),
        status,
      }),
      columns: [MAX_UNHEALTHY, EXPECTED, HEALTHY],
    },
  ],
});

/** Every cluster has it: machine-api-operator 951196122, install/0000_30_machine-api-operator_13_machinehealthcheck.yaml. */
export function terminationCheck(profile: Profile): Manifest<MapiHealthCheck> {
  return {
    metadata: {
      name: TERMINATION_CHECK,
      namespace: MAPI_NAMESPACE,
      labels: { api: 'clusterapi', 'k8s-app': 'termination-handler' },
    },
    spec: {
      selector: { matchLabels: { [INTERRUPTIBLE_LABEL]: '' } },
      maxUnhealthy: '100%',
      ...(profile.peek(startupTimeoutCanBeOff) && { nodeStartupTimeout: '0' }),
      unhealthyConditions: [{ type: 'Terminating', status: 'True', timeout: '0s' }],
    },
  };
}
