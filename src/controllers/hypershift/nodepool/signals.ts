import { isTrue, statusOf, type Condition } from '../../../api/conditions';
import { Secrets } from '../../../api/kinds/core';
import { annotationOf } from '../../../api/object';
import { required } from '../../../engine/required';
import { platformTitled } from '../../../platforms';
import type { Reconcile } from '../../../runtime/reconcile';
import { controlPlaneVersion, skewProblem } from '../api/release';
import { reconciliationActive } from '../pause';
import { reportsPlatformConfig, reportsVersionSkew, signalsConditionsFirst } from '../switches';
import { autoscalingEnabled, machineConditions, reportsUpgraderLast, updatingConditions } from './conditions';
import { reportedMirrorProblem } from './mirrors';
import { archIsInvalidOutsideAws, inPlaceKeepsIgnitionReached } from './switches';
import {
  archProblem,
  autoscalingProblem,
  configProblem,
  imageProblem,
  managementProblem,
  platformProblem,
  tuningProblem,
} from './validity';
import { isInPlace, setConditions, type Work } from './work';

// conditions.go: what a reconcile reports before it touches the pool's child.

export const IGNITION_REACHED = 'hypershift.openshift.io/ignition-reached';

function validity(type: string, problem: string | undefined, message?: string, reason?: string): Condition[] {
  if (problem) return [{ type, status: 'False', reason: reason ?? 'ValidationFailed', message: problem }];
  return [{ type, status: 'True', message }];
}

/** A Secret that exists stands for the payload that the ignition server makes of it. */
function ignition({ pool, namespace, target }: Work, reconcile: Reconcile): Condition[] {
  const { tokenSecret } = required(target);
  const token = reconcile.view.get(Secrets, namespace, tokenSecret);
  const missing = token ? undefined : `Secret "${tokenSecret}" not found`;
  const type = 'ReachedIgnitionEndpoint';
  // Nodes that upgrade in place never fetch the new config from the ignition server.
  const reached =
    annotationOf(token, IGNITION_REACHED) !== undefined ||
    (isInPlace(pool) && isTrue(pool.status?.conditions, type) && reconcile.switchValue(inPlaceKeepsIgnitionReached));
  const whyNot = missing ? { reason: 'NotFound', message: missing } : { reason: 'ignitionNotReached' };
  return [
    ...validity('ValidGeneratedPayload', missing, 'Payload generated successfully', 'NotFound'),
    { type, status: statusOf(reached), ...(!reached && whyNot) },
  ];
}

const SIGNALS = {
  autoscaling(work) {
    const problem = autoscalingProblem(work);
    return problem ? validity('AutoscalingEnabled', problem) : [autoscalingEnabled(work.pool)];
  },
  management: (work) => validity('UpdateManagementEnabled', managementProblem(work)),
  release(work, reconcile) {
    const problem = imageProblem(work, reconcile);
    const message = `Using release image: ${work.pool.spec.release.image}`;
    return validity('ValidReleaseImage', problem && `Failed to get release image: ${problem}`, message);
  },
  arch(work, reconcile) {
    const { type } = work.pool.spec.platform;
    return type !== 'AWS' && reconcile.switchValue(archIsInvalidOutsideAws)
      ? validity('ValidArchPlatform', `Arch flag is not supported for platform: ${type}`)
      : validity('ValidArchPlatform', archProblem(work, reconcile), undefined, 'InvalidArchPlatform');
  },
  pause: ({ pool }, { clock }) => [reconciliationActive(pool, clock)],
  skew({ cluster, target }, reconcile) {
    if (!reconcile.switchValue(reportsVersionSkew)) return [];
    const { version } = required(target);
    const problem = skewProblem(version, controlPlaneVersion(required(cluster)) ?? version);
    return validity('SupportedVersionSkew', problem, 'Release image version is valid', 'UnsupportedSkew');
  },
  config: (work, reconcile) =>
    validity('ValidMachineConfig', configProblem(work, reconcile) ?? reportedMirrorProblem(work, reconcile)),
  updating: ({ pool, target, child }, reconcile) =>
    updatingConditions(pool, required(target), reportsUpgraderLast(pool, reconcile) ? undefined : child),
  ignition,
  machines: ({ pool, machines }, reconcile) => machineConditions(pool, machines.length, reconcile),
  platformConfig(work, reconcile) {
    const problem = platformProblem(work);
    return problem || reconcile.switchValue(reportsPlatformConfig)
      ? validity('ValidPlatformConfig', problem, 'All is well')
      : [];
  },
  platform({ pool: { spec } }) {
    const cloud = platformTitled(spec.platform.type);
    const messages = cloud?.hypershift.poolConditions?.(spec.platform[cloud.name] ?? {}) ?? {};
    return Object.entries(messages).flatMap(([type, message]) => validity(type, undefined, message));
  },
  tuning: (work, reconcile) => validity('ValidTuningConfig', tuningProblem(work, reconcile)),
} satisfies Record<string, (work: Work, reconcile: Reconcile) => Condition[]>;

export type Signal = keyof typeof SIGNALS;

const OPENING: Signal[] = ['autoscaling', 'management', 'release', 'arch'];
const FROM_CONFIG: Signal[] = ['config', 'updating', 'ignition'];
const ORDER: Signal[] = [
  ...OPENING,
  'pause',
  'skew',
  ...FROM_CONFIG,
  'machines',
  'platformConfig',
  'platform',
  'tuning',
];
const OLD_ORDER: Signal[] = [
  ...OPENING,
  'platformConfig',
  'platform',
  ...FROM_CONFIG,
  'tuning',
  'pause',
  'skew',
  'machines',
];

/** Sets the conditions in upstream's order. Those after `last` keep what an earlier reconcile found. */
export function signal(work: Work, reconcile: Reconcile, last?: Signal): void {
  const order = reconcile.switchValue(signalsConditionsFirst) ? ORDER : OLD_ORDER;
  // Invalid tuning never gets to the operator that makes configs of it, so the pool's target has not moved.
  const reached = order
    .slice(0, last && order.indexOf(last) + 1)
    .filter((name) => last !== 'tuning' || !['updating', 'ignition'].includes(name));
  setConditions(
    work,
    reconcile,
    reached.flatMap((name) => SIGNALS[name](work, reconcile)),
  );
}
