import type { Switch } from '../../versions/switch';
import { regression, repo, toggle } from './toggle';

export const completenessCheck: Switch<'v1beta1Only' | 'withConversionData' | 'withV1beta2'> = {
  name: 'completenessCheck',
  component: 'hypershift',
  values: [
    { value: 'v1beta1Only', means: 'A rollout is complete when the three v1beta1 counts equal the desired count.' },
    {
      value: 'withConversionData',
      means: 'The counts in the conversion-data annotation must agree too, though a status write never refreshes them.',
    },
    { value: 'withV1beta2', means: 'The up-to-date and available counts under status.v1beta2 must agree too.' },
  ],
  changes: [
    { to: 'withConversionData', repo, commit: 'f1b235f0af', openshift: '4.23' },
    { to: 'withV1beta2', repo, commit: '5ae09a372a', openshift: '4.23' },
  ],
};

export const scaleFromZeroWriter: Switch<'none' | 'machineDeploymentsOnly' | 'nodePool'> = {
  name: 'scaleFromZeroWriter',
  component: 'hypershift',
  values: [
    { value: 'none', means: 'Nothing tells the autoscaler the size of an empty NodePool.' },
    {
      value: 'machineDeploymentsOnly',
      means: 'A controller of its own writes capacity annotations on MachineDeployments, so an InPlace pool gets none.',
    },
    { value: 'nodePool', means: 'The NodePool controller writes capacity annotations on whichever child a pool has.' },
  ],
  changes: [
    { to: 'machineDeploymentsOnly', repo, commit: '0b1ba21a59', openshift: '4.22' },
    { to: 'nodePool', repo, commit: '9100a59e69', openshift: '4.22' },
  ],
};

export const zeroMinimumNeedsProvider: Switch<boolean> = {
  name: 'zeroMinimumNeedsProvider',
  component: 'hypershift',
  values: [
    { value: false, means: 'An AWS pool may shrink to 0 even if nothing can tell the autoscaler its size.' },
    { value: true, means: "A minimum of 0 counts as 1 unless the operator has a provider for the pool's platform." },
  ],
  changes: [{ to: true, repo, commit: 'ca3d34776b', openshift: '4.23' }],
};

export const upstreamCapacityKeys: Switch<boolean> = {
  name: 'upstreamCapacityKeys',
  component: 'hypershift',
  values: [
    { value: false, means: 'HyperShift writes CPU, memory and GPUs under machine.openshift.io keys alone.' },
    { value: true, means: 'It also writes them under the capacity.cluster-autoscaler.kubernetes.io keys.' },
  ],
  changes: [],
};

export const zeroMinimumPlatforms: Switch<'none' | 'aws' | 'awsAndAzure'> = {
  name: 'zeroMinimumPlatforms',
  component: 'hypershift',
  values: [
    { value: 'none', means: "A NodePool's autoScaling.min must be at least 1." },
    { value: 'aws', means: 'autoScaling.min may be 0 on AWS.' },
    { value: 'awsAndAzure', means: 'autoScaling.min may be 0 on AWS and Azure, and Azure has a provider.' },
  ],
  changes: [
    { to: 'aws', repo: 'openshift/hypershift', commit: 'c48a216f87', openshift: '4.22' },
    { to: 'awsAndAzure', repo: 'openshift/hypershift', commit: 'ca3d34776b', openshift: '4.23' },
  ],
};

export const gcpScaleFromZero: Switch<boolean> = {
  name: 'gcpScaleFromZero',
  component: 'hypershift',
  values: [
    { value: false, means: 'GCP has no scale-from-zero provider, and its pools need a minimum of 1.' },
    { value: true, means: 'GCP has a scale-from-zero provider, and its pools may have a minimum of 0.' },
  ],
  changes: [],
};

export const tagsKeepMachines = toggle(
  'tagsKeepMachines',
  "A change to the AWS tags of a pool or its cluster replaces the pool's Machines.",
  'A change of AWS tags replaces no Machine.',
  ['4.20', '892474ca2f'],
);

export const trustBundleRollsPools: Switch<boolean> = {
  name: 'trustBundleRollsPools',
  component: 'hypershift',
  values: [
    { value: false, means: "A HostedCluster's additionalTrustBundle reaches only new Machines." },
    {
      value: true,
      means: 'Naming another additionalTrustBundle rolls every pool, and a pool waits while that ConfigMap is missing.',
    },
  ],
  changes: [
    { to: true, repo, commit: '8b0756b2df', openshift: '4.18' },
    { to: false, repo, commit: 'b2bd2fe44a', openshift: '4.18' },
    { to: true, repo, commit: '0b9a5077df', openshift: '4.18' },
  ],
};

export const tlsProfileRollsPools = toggle(
  'tlsProfileRollsPools',
  "The API server's TLS profile is no part of a pool's config.",
  "A change to the API server's TLS profile rolls every pool whose release is 4.23 or later.",
  ['4.23', '3e8168992c'],
);

export const readyFollowsHealthCheck = toggle(
  'readyFollowsHealthCheck',
  "A NodePool's Ready is always that of its child.",
  'A NodePool is not Ready while its health check has given up.',
  ['4.23', '6cfaad0bd5'],
);

export const signalsConditionsFirst = toggle(
  'signalsConditionsFirst',
  'A NodePool reports on its platform before its config, and on its pause and Machines only if both are valid.',
  'A NodePool reports on its pause before its config, and on its platform last.',
  ['4.18', '94e9a9b711'],
);

export const checksPayloadArch = toggle(
  'checksPayloadArch',
  "A pool may have any architecture, whatever its cluster's release image was built for.",
  "A pool waits unless its cluster's release image is for its architecture, or for all.",
  ['4.17', 'c34a1f6cef'],
);

export const reportsPlatformConfig = toggle(
  'reportsPlatformConfig',
  'A NodePool has no condition ValidPlatformConfig.',
  'A NodePool has the condition ValidPlatformConfig.',
  ['4.19', '84b77e8e00'],
);

export const reportsVersionSkew = toggle(
  'reportsVersionSkew',
  'Nothing says that a pool trails its control plane too far.',
  'SupportedVersionSkew is False on a pool that is ahead of its control plane, or over three minors behind.',
  ['4.21', '9e7dc5aa58'],
);

export const reportsNodeVersions = toggle(
  'reportsNodeVersions',
  'A NodePool has no status.nodesInfo.',
  'A NodePool counts its Nodes by version in status.nodesInfo.',
  ['4.22', '51f5704fd2'],
);

export const repairsSpotPools = toggle(
  'repairsSpotPools',
  'Only autoRepair gives a pool a health check.',
  'A pool of spot instances has a health check of its own, with or without autoRepair.',
  ['4.22', '210247d941'],
);

export const acceptsImagePolicies = toggle(
  'acceptsImagePolicies',
  "A ClusterImagePolicy in a pool's config is invalid.",
  "A pool's config may hold a ClusterImagePolicy.",
  ['4.16', 'cffe1be765'],
);

export const pauseReachesMachines = toggle(
  'pauseReachesMachines',
  "A paused HostedCluster's Machines still come and go.",
  'Pausing a HostedCluster pauses its Cluster, and so all its Machines.',
  ['4.18', '3dbda6aba4'],
);

export const hostedPriorityExpander = toggle(
  'hostedPriorityExpander',
  "A hosted cluster's autoscaler is given no expander.",
  "A hosted cluster's autoscaler has the expanders priority and least-waste.",
  ['4.16', '99cc39962b'],
);

export const hostedScalingSettings = toggle(
  'hostedScalingSettings',
  "A HostedCluster cannot set its autoscaler's scale-down, expanders or balancing.",
  "A HostedCluster's spec.autoscaling also sets scale-down, expanders and balancing.",
  ['4.18', '5a3972d043'],
);

export const poolNeedsSubnet = toggle(
  'poolNeedsSubnet',
  'An AWS pool may leave out its subnet.',
  'An AWS pool must name a subnet, by id or by filters.',
  ['4.16', '90a0cf01a8'],
);

export const poolLimitsTaints = toggle(
  'poolLimitsTaints',
  'A pool may have any number of taints.',
  'A pool may have at most 50 taints.',
  ['4.18', 'c8b355094d'],
);

export const poolLimitsConfigs = toggle(
  'poolLimitsConfigs',
  'A pool may name any number of configs.',
  'A pool may name at most 10 configs, and 10 tuning configs.',
  ['4.20', '705d0a1e8a'],
);

export const clusterIdentityIsFixed = toggle(
  'clusterIdentityIsFixed',
  "A HostedCluster's infraID may be changed.",
  "A HostedCluster's infraID is immutable once set.",
  ['4.18', '42f55a1dcd'],
);

export const replicasRule: Switch<'controller' | 'exactlyOne' | 'notBoth'> = {
  name: 'replicasRule',
  component: 'hypershift',
  values: [
    {
      value: 'controller',
      means: 'A pool with both replicas and autoScaling, or max below min, is stored and then held.',
    },
    {
      value: 'exactlyOne',
      means: 'A pool must have exactly one of replicas and autoScaling, so one with neither is refused too.',
    },
    { value: 'notBoth', means: 'Such a pool is refused. One with neither has no Machines.' },
  ],
  changes: [
    { to: 'exactlyOne', repo, commit: '0dd3be4c87', openshift: '4.16' },
    { to: 'notBoth', repo, commit: '2b77a810a4', openshift: '4.16' },
  ],
};

export const poolChecksFields = toggle(
  'poolChecksFields',
  'A pool may keep settings for an upgrade type or strategy that it does not use.',
  'Such settings are refused, and so is a malformed clusterName, pausedUntil or taint key.',
  ['4.18', 'c8b355094d'],
);

export const releaseErrorNamesMinor = toggle(
  'releaseErrorNamesMinor',
  'A refused release is told the supported version with its patch number, though only minors are compared.',
  'It is told the supported minor version.',
  ['4.23', 'cb015c0fd4'],
);

export const deletionUnpausesCluster = toggle(
  'deletionUnpausesCluster',
  'A paused HostedCluster that is deleted keeps its Cluster paused, so neither it nor its Machines go.',
  'Deleting a HostedCluster unpauses its Cluster.',
  ['4.22', '1b53ff5dcf'],
);

export const hostedBalancing: Switch<'off' | 'poolLabelCounts' | 'on'> = {
  name: 'hostedBalancing',
  component: 'hypershift',
  values: [
    { value: 'off', means: "A hosted cluster's autoscaler does not balance similar pools." },
    {
      value: 'poolLabelCounts',
      means:
        "A hosted cluster's autoscaler tries to balance similar pools, but the label with a pool's name makes every pool differ.",
    },
    { value: 'on', means: 'It balances similar pools.' },
  ],
  changes: [
    { to: 'poolLabelCounts', repo, commit: 'e370511963', openshift: '4.14' },
    { to: 'on', repo, commit: '91c61100a5', openshift: '4.14' },
  ],
};

export const retriesEndedDaemon = toggle(
  'retriesEndedDaemon',
  'A daemon pod that ends before its Node is upgraded stays, and the upgrade in place never finishes.',
  'Such a pod is replaced.',
  ['4.22', '3e8737e84a'],
);

export const poolChecksTaintValues = toggle(
  'poolChecksTaintValues',
  "A pool's taint may have any value.",
  "A taint's value must be one that a Node can have.",
  ['4.14', 'b1a447fc30'],
);

export const armPlatforms: Switch<'any' | 'aws' | 'several'> = {
  name: 'armPlatforms',
  component: 'hypershift',
  values: [
    { value: 'any', means: 'An arm64 pool is accepted on any platform.' },
    { value: 'aws', means: 'An arm64 pool is accepted only on AWS.' },
    { value: 'several', means: 'An arm64 pool is accepted on Azure too.' },
  ],
  changes: [
    { to: 'aws', repo, commit: '1e950ec492', openshift: '4.16' },
    { to: 'several', repo, commit: '5128063894', openshift: '4.17' },
  ],
};

export const labelsPullSecretNodes = toggle(
  'labelsPullSecretNodes',
  'No Node has the label nodepool-globalps-enabled.',
  'The Nodes of Replace pools on AWS and Azure have the label nodepool-globalps-enabled.',
  ['4.18', '3eb48453ea'],
);

export const balancingIgnoresPullSecretLabel = toggle(
  'balancingIgnoresPullSecretLabel',
  'Pools are not balanced if only one has Nodes with the label nodepool-globalps-enabled.',
  "A hosted cluster's autoscaler ignores that label when it balances.",
  ['4.21', 'c8c88f7c05'],
);

export const oldestHostedRelease: Switch<'4.12' | '4.13' | '4.14'> = {
  name: 'oldestHostedRelease',
  component: 'hypershift',
  values: [
    { value: '4.12', means: 'The operator refuses a release before 4.12.' },
    { value: '4.13', means: 'The operator refuses a release before 4.13.' },
    { value: '4.14', means: 'The operator refuses a release before 4.14.' },
  ],
  changes: [
    { to: '4.13', repo, commit: '0579c62cdd', openshift: '4.15' },
    { to: '4.14', repo, commit: '45b81071da', openshift: '4.16' },
    { to: '4.13', repo, commit: '619d6451d0', openshift: '4.16' },
    { to: '4.14', repo, commit: 'f21fa42250', openshift: '4.17' },
  ],
};

export const ordersVersion5 = toggle(
  'ordersVersion5',
  'The operator compares minor numbers alone, and so refuses an upgrade from 4.22 to 5.0 as a downgrade.',
  'It takes 5.0 for the release after 4.22.',
  ['4.23', '55c6fcad43'],
);

export const azureImageIsFixed = regression(
  'azureImageIsFixed',
  "An Azure pool's image may be changed.",
  "A change to an Azure pool's image is refused.",
  ['4.17', 'c467b683d6'],
  ['4.17', '0c2c2f143b'],
);

export const armPoolNeedsImageType = regression(
  'armPoolNeedsImageType',
  'An arm64 pool on AWS may leave out imageType.',
  'The rule about Windows images fails on such a pool, which is refused.',
  ['4.21', '76ee942af9'],
  ['4.21', '8e06cfad4a'],
);
