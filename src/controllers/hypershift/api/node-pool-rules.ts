import type { Profile } from '../../../versions/profile';
import {
  armPlatforms,
  armPoolNeedsImageType,
  azureImageIsFixed,
  clusterIdentityIsFixed,
  poolChecksFields,
  poolChecksTaintValues,
  poolLimitsConfigs,
  poolLimitsTaints,
  poolNeedsSubnet,
  replicasRule,
} from '../switches';
import { platformsAllowingZero } from '../scale-from-zero/support';
import type { WriteContext } from '../../../api/kind';
import { mergePatch, sameJson } from '../../../api/merge-patch';
import { platformTitled } from '../../../platforms';
import type { HostedCluster, NodePool } from './types';

// The CRDs' defaults and CEL rules: openshift/hypershift 3ee9615567, api/hypershift/v1beta1.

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
  const structural = structuralProblems(spec, profile);
  if (structural.length > 0) return structural;
  const findings: Finding[] = [
    ...archFindings(spec, profile),
    ...sizeFindings(spec, profile),
    [wantsZero && !zeroPlatforms.includes(spec.platform.type), 'spec', 'object', zeroMinimumRefusal(zeroPlatforms)],
    ...fieldFindings(spec).filter(([broken]) => broken && profile.switchValue(poolChecksFields)),
    ...taintValueFindings(spec).filter(([broken]) => broken && profile.switchValue(poolChecksTaintValues)),
    ...(previous ? changeFindings(spec, previous.spec, profile) : []),
  ];
  return causesOf(findings);
}

export function validateHostedCluster(
  { spec }: HostedCluster,
  { previous, profile }: WriteContext<HostedCluster>,
): string[] {
  const { scaling, scaleDown, expanders } = spec.autoscaling ?? {};
  const { infraID, platform } = previous?.spec ?? spec;
  return [
    ...tooMany('spec.autoscaling.expanders', expanders, 3),
    ...causesOf([
      [
        scaling === 'ScaleUpOnly' && scaleDown,
        'spec.autoscaling',
        'object',
        'scaleDown can only be set when scaling is ScaleUpAndScaleDown',
      ],
      [
        infraID && infraID !== spec.infraID && profile.switchValue(clusterIdentityIsFixed),
        'spec.infraID',
        'string',
        'infraID is immutable',
      ],
      [platform.type !== spec.platform.type, 'spec.platform.type', 'string', 'Type is immutable'],
      pauseFinding(spec.pausedUntil),
    ]),
  ];
}

function causesOf(findings: readonly Finding[]): string[] {
  return findings
    .filter(([broken]) => broken)
    .map(([, field, type, message]) => `${field}: Invalid value: "${type}": ${message}`);
}

function tooMany(field: string, list: readonly unknown[] | undefined, limit: number): string[] {
  return list && list.length > limit ? [`${field}: Too many: ${list.length}: must have at most ${limit} items`] : [];
}

/** What the schema itself refuses, in the releases that have the limit. */
function structuralProblems({ platform, config, tuningConfig, taints }: NodePool['spec'], profile: Profile): string[] {
  const cloud = platformTitled(platform.type);
  const block = cloud && platform[cloud.name];
  const subnet = block && cloud.hypershift.subnetProblem?.(block);
  const configs = [...tooMany('spec.config', config, 10), ...tooMany('spec.tuningConfig', tuningConfig, 10)];
  return [
    ...configs.filter(() => profile.switchValue(poolLimitsConfigs)),
    ...(subnet && profile.switchValue(poolNeedsSubnet) ? [`spec.platform.${cloud.name}.subnet: ${subnet}`] : []),
    ...tooMany('spec.taints', taints, 50).filter(() => profile.switchValue(poolLimitsTaints)),
  ];
}

function pauseFinding(pausedUntil: string | undefined): Finding {
  return [
    pausedUntil !== undefined && !PAUSED_UNTIL.test(pausedUntil),
    'spec.pausedUntil',
    'string',
    "PausedUntil must be a date in RFC3339 format or 'True', 'true', 'False' or 'false'",
  ];
}

function archFindings({ arch, platform }: NodePool['spec'], profile: Profile): Finding[] {
  const rule = arch === 'arm64' && !platform.aws ? profile.switchValue(armPlatforms) : 'any';
  const hasArm = platform.azure ?? platform.agent ?? ['GCP', 'None'].includes(platform.type);
  const refusal = 'Setting Arch to arm64 is only supported for AWS';
  return [
    [rule === 'aws', 'spec', 'object', refusal],
    [rule === 'several' && !hasArm, 'spec', 'object', `${refusal}, Azure, Agent, GCP and None`],
    [
      arch === 'arm64' && platform.aws && !platform.aws.imageType && profile.switchValue(armPoolNeedsImageType),
      'spec',
      'object',
      "no such key: imageType evaluating rule: ImageType 'Windows' requires arch 'amd64' (AWS only)",
    ],
    [arch === 's390x' && !platform.kubevirt, 'spec', 'object', 's390x is only supported on KubeVirt platform'],
  ];
}

function sizeFindings({ replicas, autoScaling }: NodePool['spec'], profile: Profile): Finding[] {
  const given = [replicas, autoScaling].filter((field) => field !== undefined).length;
  const inverted = autoScaling && autoScaling.max < autoScaling.min;
  if (given === 1 && !inverted) return [];
  const bounds: Finding = [inverted, 'spec.autoScaling', 'object', 'max must be equal or greater than min'];
  const rules: Record<'controller' | 'exactlyOne' | 'notBoth', Finding[]> = {
    controller: [],
    exactlyOne: [[given !== 1, 'spec', 'object', 'One of replicas or autoScaling should be set but not both'], bounds],
    notBoth: [[given > 1, 'spec', 'object', 'Both replicas or autoScaling should not be set'], bounds],
  };
  return rules[profile.switchValue(replicasRule)];
}

function fieldFindings({ clusterName, management, pausedUntil, taints }: NodePool['spec']): Finding[] {
  const { inPlace, replace, upgradeType } = management;
  return [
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
    pauseFinding(pausedUntil),
    ...(taints ?? []).map(({ key }, index): Finding => [
      !TAINT_KEY.test(key),
      `spec.taints[${index}].key`,
      'string',
      'key must be a qualified name with an optional subdomain prefix e.g. example.com/MyName',
    ]),
  ];
}

function taintValueFindings({ taints = [] }: NodePool['spec']): Finding[] {
  return taints.map(({ value = '' }, index) => [
    !TAINT_VALUE.test(value),
    `spec.taints[${index}].value`,
    'string',
    "Value must start and end with alphanumeric characters and can only contain '-', '_', '.' in the middle",
  ]);
}

function changeFindings(spec: NodePool['spec'], before: NodePool['spec'], profile: Profile): Finding[] {
  const image = before.platform.azure?.image;
  return [
    [
      image && !sameJson(image, spec.platform.azure?.image) && profile.switchValue(azureImageIsFixed),
      'spec.platform.azure.image',
      'object',
      'Image is immutable',
    ],
    [spec.arch !== (before.arch ?? 'amd64'), 'spec.arch', 'string', 'Arch is immutable'],
    [spec.clusterName !== before.clusterName, 'spec.clusterName', 'string', 'ClusterName is immutable'],
    [
      spec.management.upgradeType !== before.management.upgradeType,
      'spec.management.upgradeType',
      'string',
      'UpgradeType is immutable',
    ],
    [spec.platform.type !== before.platform.type, 'spec.platform.type', 'string', 'Type is immutable'],
    [
      before.osImageStream && !spec.osImageStream,
      'spec',
      'object',
      'osImageStream cannot be removed once set; create a new NodePool instead',
    ],
    [
      before.osImageStream?.name === 'rhel-10' && spec.osImageStream && spec.osImageStream.name !== 'rhel-10',
      'spec.osImageStream',
      'object',
      'OS stream downgrade from rhel-10 to rhel-9 is not allowed; create a new NodePool instead',
    ],
  ];
}
