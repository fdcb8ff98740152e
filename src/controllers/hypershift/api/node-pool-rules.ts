import type { Profile } from '../../../versions/profile';
import { gcpScaleFromZero, zeroMinimumPlatforms } from '../switches';
import type { WriteContext } from '../../../api/kind';
import { mergePatch } from '../../../api/merge-patch';
import type { NodePool } from './types';

// The CRD's defaults and CEL rules: openshift/hypershift 3ee9615567, api/hypershift/v1beta1/nodepool_types.go.

const CLUSTER_NAME = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;
const PAUSED_UNTIL = /^(\d{4}-\d{2}-\d{2}T\d{2}:\d{2}:\d{2}.*|[Tt]rue|[Ff]alse)$/;
const TAINT_KEY = /^([a-z0-9][-a-z0-9.]*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$/;
const TAINT_VALUE = /^(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?$/;

/** A rule: whether it is broken, the field, the field's JSON type, and the message. */
type Finding = readonly [broken: unknown, field: string, type: 'object' | 'string', message: string];

export function defaultNodePool(pool: NodePool): NodePool {
  const { arch, management } = pool.spec;
  const replace = management.replace ?? {
    strategy: 'RollingUpdate',
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 },
  };
  return mergePatch(pool, {
    spec: { arch: arch ?? 'amd64', management: { autoRepair: management.autoRepair ?? false, replace } },
  });
}

/** The values of `spec.platform.type` on which `autoScaling.min` may be 0. */
function platformsAllowingZero(profile: Profile): string[] {
  const upstream = { none: [], aws: ['AWS'], awsAndAzure: ['AWS', 'Azure'] }[profile.position(zeroMinimumPlatforms)];
  return profile.position(gcpScaleFromZero) ? [...upstream, 'GCP'] : upstream;
}

function zeroMinimumRefusal(platforms: readonly string[]): string {
  const noun = platforms.length === 1 ? 'platform' : 'platforms';
  return `Scale-from-zero (autoScaling.min=0) is currently only supported for ${platforms.join(' and ')} ${noun}`;
}

export function validateNodePool({ spec }: NodePool, { previous, profile }: WriteContext<NodePool>): string[] {
  const zeroPlatforms = platformsAllowingZero(profile);
  const wantsZero = spec.autoScaling?.min === 0;
  if (wantsZero && zeroPlatforms.length === 0)
    return [
      'spec.autoScaling.min: Invalid value: 0: spec.autoScaling.min in body should be greater than or equal to 1',
    ];
  const findings: Finding[] = [
    ...specFindings(spec),
    [wantsZero && !zeroPlatforms.includes(spec.platform.type), 'spec', 'object', zeroMinimumRefusal(zeroPlatforms)],
    ...fieldFindings(spec),
    ...(previous ? changeFindings(spec, previous.spec) : []),
  ];
  return findings
    .filter(([broken]) => broken)
    .map(([, field, type, message]) => `${field}: Invalid value: "${type}": ${message}`);
}

function specFindings({ arch, platform, replicas, autoScaling }: NodePool['spec']): Finding[] {
  const hasArm = platform.aws ?? platform.azure ?? platform.agent ?? ['GCP', 'None'].includes(platform.type);
  return [
    [
      arch === 'arm64' && !hasArm,
      'spec',
      'object',
      'Setting Arch to arm64 is only supported for AWS, Azure, Agent, GCP and None',
    ],
    [replicas !== undefined && autoScaling, 'spec', 'object', 'Both replicas or autoScaling should not be set'],
    [arch === 's390x' && !platform.kubevirt, 'spec', 'object', 's390x is only supported on KubeVirt platform'],
  ];
}

function fieldFindings({ autoScaling, clusterName, management, pausedUntil, taints }: NodePool['spec']): Finding[] {
  const { inPlace, replace, upgradeType } = management;
  return [
    [
      autoScaling && autoScaling.max < autoScaling.min,
      'spec.autoScaling',
      'object',
      'max must be equal or greater than min',
    ],
    [
      !CLUSTER_NAME.test(clusterName),
      'spec.clusterName',
      'string',
      "clusterName must consist of lowercase alphanumeric characters or '-', start and end with an alphanumeric character, and be between 1 and 253 characters",
    ],
    [
      inPlace && upgradeType !== 'InPlace',
      'spec.management',
      'object',
      "The 'inPlace' field can only be set when 'upgradeType' is 'InPlace'",
    ],
    [
      replace?.rollingUpdate && replace.strategy !== 'RollingUpdate',
      'spec.management.replace',
      'object',
      "The 'rollingUpdate' field can only be set when 'strategy' is 'RollingUpdate'",
    ],
    [
      pausedUntil !== undefined && !PAUSED_UNTIL.test(pausedUntil),
      'spec.pausedUntil',
      'string',
      "PausedUntil must be a date in RFC3339 format or 'True', 'true', 'False' or 'false'",
    ],
    ...(taints ?? []).flatMap(({ key, value = '' }, index): Finding[] => [
      [
        !TAINT_KEY.test(key),
        `spec.taints[${index}].key`,
        'string',
        'key must be a qualified name with an optional subdomain prefix e.g. example.com/MyName',
      ],
      [
        !TAINT_VALUE.test(value),
        `spec.taints[${index}].value`,
        'string',
        "Value must start and end with alphanumeric characters and can only contain '-', '_', '.' in the middle",
      ],
    ]),
  ];
}

function changeFindings(spec: NodePool['spec'], before: NodePool['spec']): Finding[] {
  return [
    [spec.arch !== (before.arch ?? 'amd64'), 'spec.arch', 'string', 'Arch is immutable'],
    [spec.clusterName !== before.clusterName, 'spec.clusterName', 'string', 'ClusterName is immutable'],
    [
      spec.management.upgradeType !== before.management.upgradeType,
      'spec.management.upgradeType',
      'string',
      'UpgradeType is immutable',
    ],
    [spec.platform.type !== before.platform.type, 'spec.platform.type', 'string', 'Type is immutable'],
  ];
}
