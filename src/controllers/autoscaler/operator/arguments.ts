import { autoscalerDeployment } from '../api/deployment';
import type { ClusterAutoscaler, Mode, Range } from '../api/kinds';
import { MAPI_GROUP, MAPI_NAMESPACE } from '../../machine-api/api/names';
import { PLATFORMS } from '../../../platforms';
import type { Reconcile } from '../../../runtime/reconcile';
import type { Switch } from '../../../versions/switch';
import * as switches from './switches';

// cluster-autoscaler-operator main, pkg/controller/clusterautoscaler/clusterautoscaler.go, AutoscalerArgs.

export const OPERATOR_DEPLOYMENT = 'cluster-autoscaler-default';

type Spec = NonNullable<ClusterAutoscaler['spec']>;
type Value = string | number | boolean | undefined;

const EXPANDER_FLAGS = { LeastWaste: 'least-waste', Priority: 'priority', Random: 'random' };

/** An unset field passes no flag. */
function flag(name: string, ...values: Value[]): string[] {
  return values.filter((value) => value !== undefined).map((value) => `--${name}=${value}`);
}

function bounds(range: Range | undefined): string | undefined {
  return range && `${range.min}:${range.max}`;
}

function enabled(mode: Mode | undefined): boolean | undefined {
  return mode && mode === 'Enabled';
}

/** A field's value, if this release has the field. */
function ifKnown<T>(reconcile: Reconcile, has: Switch<boolean>, field: string, value: T | undefined): T | undefined {
  if (value === undefined || reconcile.switchValue(has)) return value;
  reconcile.noticeLacking(`This release's ClusterAutoscaler has no spec.${field}, so that field has no effect.`);
  return undefined;
}

function scaleDownFlags({ scaleDown }: Spec, reconcile: Reconcile): string[] {
  if (!scaleDown?.enabled) return flag('scale-down-enabled', scaleDown?.enabled);
  const cordon = ifKnown(
    reconcile,
    switches.operatorHasCordon,
    'scaleDown.cordonNodeBeforeTerminating',
    scaleDown.cordonNodeBeforeTerminating,
  );
  return [
    ...flag('scale-down-enabled', true),
    ...flag('scale-down-delay-after-add', scaleDown.delayAfterAdd),
    ...flag('scale-down-delay-after-delete', scaleDown.delayAfterDelete),
    ...flag('scale-down-delay-after-failure', scaleDown.delayAfterFailure),
    ...flag('scale-down-unneeded-time', scaleDown.unneededTime),
    ...flag('scale-down-utilization-threshold', scaleDown.utilizationThreshold),
    ...flag('cordon-node-before-terminating', enabled(cordon)),
  ];
}

/** appendBasicIgnoreLabels. */
function platformLabels(reconcile: Reconcile): string[] {
  return PLATFORMS[reconcile.installation.platform].balancingIgnoredLabels.filter(
    (label) => label !== 'topology.k8s.aws/zone-id' || reconcile.switchValue(switches.operatorIgnoresZoneId),
  );
}

function flagsOf(spec: Spec, reconcile: Reconcile): string[] {
  const { resourceLimits: limits, balanceSimilarNodeGroups: balance } = spec;
  const expanders = ifKnown(reconcile, switches.operatorHasExpanders, 'expanders', spec.expanders);
  const enforce = ifKnown(
    reconcile,
    switches.operatorHasEnforceMinSize,
    'enforceNodeGroupMinSize',
    spec.enforceNodeGroupMinSize,
  );
  return [
    '--logtostderr',
    '--record-duplicated-events',
    ...flag(
      'cloud-provider',
      reconcile.switchValue(switches.operatorUsesOpenshiftProvider) ? 'openshift' : 'clusterapi',
    ),
    ...flag('namespace', MAPI_NAMESPACE),
    ...flag('max-bulk-soft-taint-count', reconcile.switchValue(switches.operatorDisablesSoftTaints) ? 0 : undefined),
    ...flag(
      'startup-taint',
      ...(ifKnown(reconcile, switches.operatorHasStartupTaints, 'startupTaints', spec.startupTaints) ?? []),
    ),
    ...flag('max-graceful-termination-sec', spec.maxPodGracePeriod),
    ...flag('max-node-provision-time', spec.maxNodeProvisionTime),
    ...flag('expendable-pods-priority-cutoff', spec.podPriorityThreshold),
    ...flag('max-nodes-total', limits?.maxNodesTotal),
    ...flag('cores-total', bounds(limits?.cores)),
    ...flag('memory-total', bounds(limits?.memory)),
    ...flag('gpu-total', ...(limits?.gpus ?? []).map((gpu) => `${gpu.type}:${bounds(gpu)}`)),
    ...scaleDownFlags(spec, reconcile),
    ...flag(
      'new-pod-scale-up-delay',
      ifKnown(reconcile, switches.operatorHasScaleUpDelay, 'scaleUp', spec.scaleUp?.newPodScaleUpDelay),
    ),
    ...flag('balance-similar-node-groups', balance),
    ...flag('balancing-ignore-label', ...(balance === undefined ? [] : platformLabels(reconcile))),
    ...flag('ignore-daemonsets-utilization', spec.ignoreDaemonsetsUtilization),
    ...flag('skip-nodes-with-local-storage', spec.skipNodesWithLocalStorage),
    ...flag('balancing-ignore-label', ...(spec.balancingIgnoredLabels ?? [])),
    ...flag('v', spec.logVerbosity ?? 1),
    ...flag('expander', expanders?.map((name) => EXPANDER_FLAGS[name]).join(',') || undefined),
    ...flag('enforce-node-group-min-size', enabled(enforce)),
  ];
}

export function deploymentFor(
  { spec = {} }: ClusterAutoscaler,
  reconcile: Reconcile,
): ReturnType<typeof autoscalerDeployment> {
  return autoscalerDeployment({
    namespace: MAPI_NAMESPACE,
    name: OPERATOR_DEPLOYMENT,
    args: flagsOf(spec, reconcile),
    env: { CAPI_GROUP: MAPI_GROUP },
  });
}
