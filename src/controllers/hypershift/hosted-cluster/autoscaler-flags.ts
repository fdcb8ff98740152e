import { NODE_POOL_KEY, PULL_SECRET_LABEL } from '../api/names';
import type { HostedAutoscaling, HostedCluster } from '../api/types';
import type { Reconcile } from '../../../runtime/reconcile';
import {
  balancingIgnoresPullSecretLabel,
  hostedBalancing,
  hostedPriorityExpander,
  hostedScalingSettings,
} from '../switches';

// control-plane-operator/controllers/hostedcontrolplane/v2/autoscaler/deployment.go, autoscalerArgs.

const EXPANDERS: Record<string, string> = { LeastWaste: 'least-waste', Priority: 'priority', Random: 'random' };
const ZONE_LABELS = ['topology.ebs.csi.aws.com/zone', 'topology.disk.csi.azure.com/zone'];
/** appendBasicIgnoreLabels. These came with the settings. */
const PLATFORM_LABELS: Partial<Record<string, string[]>> = {
  AWS: ['lifecycle', 'k8s.amazonaws.com/eniConfig', 'topology.k8s.aws/zone-id'],
  Azure: ['agentpool', 'kubernetes.azure.com/agentpool'],
};

type Flags = Record<string, string | number | boolean | undefined>;

function seconds(amount: number | undefined): string | undefined {
  return amount === undefined ? undefined : `${amount}s`;
}

function ratio(percent: number | undefined): string | undefined {
  return percent === undefined ? undefined : (percent / 100).toFixed(2);
}

function scaleDownFlags({ scaling, scaleDown }: HostedAutoscaling): Flags {
  if (scaling === 'ScaleUpOnly') return { 'scale-down-enabled': false };
  return {
    'scale-down-delay-after-add': seconds(scaleDown?.delayAfterAddSeconds),
    'scale-down-delay-after-delete': seconds(scaleDown?.delayAfterDeleteSeconds),
    'scale-down-delay-after-failure': seconds(scaleDown?.delayAfterFailureSeconds),
    'scale-down-unneeded-time': seconds(scaleDown?.unneededDurationSeconds),
    'scale-down-utilization-threshold': ratio(scaleDown?.utilizationThresholdPercent),
  };
}

function firstSettings(settings: HostedAutoscaling): HostedAutoscaling {
  const { maxNodesTotal, maxPodGracePeriod, maxNodeProvisionTime, podPriorityThreshold } = settings;
  return { maxNodesTotal, maxPodGracePeriod, maxNodeProvisionTime, podPriorityThreshold };
}

/** The flags that bear on what is simulated. */
export function autoscalerFlags(namespace: string, { spec }: HostedCluster, reconcile: Reconcile): string[] {
  const [hasAllSettings, balancing] = [
    reconcile.switchValue(hostedScalingSettings),
    reconcile.switchValue(hostedBalancing),
  ];
  const settings = hasAllSettings ? (spec.autoscaling ?? {}) : firstSettings(spec.autoscaling ?? {});
  const flags: Flags = {
    'cloud-provider': 'clusterapi',
    'node-group-auto-discovery': `clusterapi:namespace=${namespace}`,
    'skip-nodes-with-local-storage': false,
    'balance-similar-node-groups': balancing !== 'off' || undefined,
    v: 4,
    expander:
      settings.expanders?.map((name) => EXPANDERS[name]).join(',') ||
      (reconcile.switchValue(hostedPriorityExpander) ? 'priority,least-waste' : undefined),
    'max-nodes-total': settings.maxNodesTotal,
    'max-graceful-termination-sec': settings.maxPodGracePeriod,
    'max-node-provision-time': settings.maxNodeProvisionTime,
    'max-free-difference-ratio': ratio(settings.maxFreeDifferenceRatioPercent),
    'expendable-pods-priority-cutoff': settings.podPriorityThreshold,
    ...scaleDownFlags(settings),
  };
  const ignored = [
    ...(settings.balancingIgnoredLabels ?? []),
    ...(balancing === 'on' ? [NODE_POOL_KEY] : []),
    ...ZONE_LABELS,
    ...(reconcile.switchValue(balancingIgnoresPullSecretLabel) ? [PULL_SECRET_LABEL] : []),
    ...((hasAllSettings && PLATFORM_LABELS[spec.platform.type]) || []),
  ];
  return [
    ...Object.entries(flags).flatMap(([name, value]) => (value === undefined ? [] : [`--${name}=${value}`])),
    ...ignored.map((label) => `--balancing-ignore-label=${label}`),
  ];
}
