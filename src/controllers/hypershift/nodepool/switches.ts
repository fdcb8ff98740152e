import type { Switch } from '../../../versions/switch';
import { regression, repo, toggle } from '../toggle';

// What rolls a pool.

export const platformChangeRollsPools: Switch<'never' | 'exceptAzure' | 'always'> = {
  name: 'platformChangeRollsPools',
  component: 'hypershift',
  values: [
    { value: 'never', means: "A change to a pool's platform spec edits its template, and reaches only new Machines." },
    {
      value: 'exceptAzure',
      means: "A change to a pool's platform spec makes a new template, and so a rollout, but not on Azure.",
    },
    { value: 'always', means: 'It makes a new template, and so a rollout, on every platform.' },
  ],
  changes: [
    { to: 'exceptAzure', repo, commit: '11bf52626e', openshift: '4.14' },
    { to: 'always', repo, commit: '8cc4a5a63e', openshift: '4.17' },
  ],
};

export const globalConfigRollsPools = toggle(
  'globalConfigRollsPools',
  "A change to a cluster's image settings, or to any of its proxy settings but httpsProxy, replaces no Machine.",
  "A change to a cluster's image or proxy settings rolls every pool.",
  ['4.14', 'f0addeb1a1'],
);

export const apiServerConfigRollsPools: Switch<boolean> = {
  name: 'apiServerConfigRollsPools',
  component: 'hypershift',
  values: [
    { value: false, means: "Of a cluster's API server settings, at most the TLS profile rolls a pool." },
    { value: true, means: 'A change to any API server setting rolls every pool whose release is 4.23 or later.' },
  ],
  changes: [
    { to: true, repo, commit: 'b12b4caf02', openshift: '4.23' },
    { to: false, repo, commit: '3e8168992c', openshift: '4.23' },
  ],
};

export const metadataTokensRollPools = toggle(
  'metadataTokensRollPools',
  'The annotation ec2-instance-metadata-http-tokens does nothing.',
  'Setting the annotation ec2-instance-metadata-http-tokens to "required" rolls an AWS pool.',
  ['4.16', '869d7befaf'],
);

export const publicAddressesRollPools = toggle(
  'publicAddressesRollPools',
  "A HostedCluster's annotation aws-machine-public-ips does nothing.",
  "Setting a HostedCluster's annotation aws-machine-public-ips rolls its AWS pools.",
  ['4.19', '78fb796c94'],
);

export const haproxyImageRollsPools = toggle(
  'haproxyImageRollsPools',
  "A pool's annotation haproxy-image does nothing.",
  "A change to a pool's annotation haproxy-image rolls it.",
  ['4.21', '7ca7493a91'],
);

export const osStreamRollsPools = toggle(
  'osStreamRollsPools',
  "A pool's osImageStream does nothing.",
  "A stream other than its release's default rolls a pool. One that the release or runc rules out holds it.",
  ['4.23', 'b1b0e9acdd'],
);

export const normalizesRuntimeConfigs = toggle(
  'normalizesRuntimeConfigs',
  "Any edit of a ContainerRuntimeConfig's text rolls a pool, and so does one of a KubeletConfig's pool selector.",
  'Neither their layout nor their pool selector counts.',
  ['4.14', '8fde40c206'],
);

export const streamHeedsRunc = toggle(
  'streamHeedsRunc',
  "A pool's container runtime has no bearing on its OS stream.",
  'A pool that uses runc is on rhel-9 already, so naming that rolls nothing, and rhel-10 holds it.',
  ['4.23', 'ef295ce77f'],
);

export const registryIdentityRollsPools = toggle(
  'registryIdentityRollsPools',
  "An Azure cluster's container registry identity is not put on its Machines.",
  'It is part of their template, so setting it rolls every pool.',
  ['4.22', '53bb0d6cfa'],
);

// What a pool may hold, and what holds it.

export const acceptsV1ImagePolicies = toggle(
  'acceptsV1ImagePolicies',
  "A ClusterImagePolicy in a pool's config must be of API version v1alpha1.",
  'It may also be of v1.',
  ['4.23', '15b9f13637'],
);

export const poolNeedsProxyBundle = regression(
  'poolNeedsProxyBundle',
  "A pool does not read the ConfigMap that its cluster's proxy names as trustedCA.",
  'A pool waits while that ConfigMap is missing.',
  ['4.19', 'e61d3e0159'],
  ['4.20', '140f47f898'],
);

export const profilesCountAcrossPools = regression(
  'profilesCountAcrossPools',
  'Each pool of a cluster may have a PerformanceProfile.',
  'Two pools with a PerformanceProfile hold each other.',
  ['4.17', 'b233ac0721'],
  ['4.17', '44faf8ef28'],
);

export const readsEveryDocument = toggle(
  'readsEveryDocument',
  "Only the first YAML document in each of a pool's ConfigMaps counts.",
  "Every YAML document in a pool's ConfigMaps counts.",
  ['4.16', '2c34df32f7'],
);

export const acceptsDigestMirrors = toggle(
  'acceptsDigestMirrors',
  "An ImageDigestMirrorSet in a pool's config is invalid.",
  "A pool's config may hold an ImageDigestMirrorSet.",
  ['4.14', 'c8e6e1045e'],
);

export const acceptsPerformanceProfiles = toggle(
  'acceptsPerformanceProfiles',
  "A PerformanceProfile in a pool's tuningConfig is invalid.",
  "A pool's tuningConfig may hold a PerformanceProfile.",
  ['4.16', 'bf0fa65e6f'],
);

export const tuningCanBeDisabled = toggle(
  'tuningCanBeDisabled',
  "A pool's tuningConfig always counts.",
  "A pool's tuningConfig is ignored if its cluster has the capability NodeTuning disabled.",
  ['4.20', '07b5bf9a97'],
);

export const mirroredConfigKinds: Switch<'none' | 'containerRuntime' | 'alsoKubelet'> = {
  name: 'mirroredConfigKinds',
  component: 'hypershift',
  values: [
    { value: 'none', means: "None of a pool's configs is copied to the control plane's namespace." },
    { value: 'containerRuntime', means: 'A ConfigMap with a ContainerRuntimeConfig is copied there.' },
    { value: 'alsoKubelet', means: 'So is one with a KubeletConfig, and a second KubeletConfig holds the pool.' },
  ],
  changes: [
    { to: 'containerRuntime', repo, commit: 'c56eaa72ca', openshift: '4.17' },
    { to: 'alsoKubelet', repo, commit: '51577c92c0', openshift: '4.18' },
  ],
};

export const mirroredConfigsMutable = toggle(
  'mirroredConfigsMutable',
  "The copies of a pool's configs are immutable, so an edit of the original holds the pool.",
  "The copies of a pool's configs follow their originals.",
  ['4.20', 'c04d38bf84'],
);

export const mirrorTripsOnImageConfigs: Switch<boolean> = {
  name: 'mirrorTripsOnImageConfigs',
  component: 'hypershift',
  values: [
    { value: false, means: "The search for configs to copy passes over a pool's image mirrors and policies." },
    {
      value: true,
      means: "The search for configs to copy cannot decode a pool's image mirrors and policies, and so holds the pool.",
    },
  ],
  changes: [
    { to: true, repo, commit: 'b2bd2fe44a', openshift: '4.18' },
    { to: false, repo, commit: 'ad2f927dd2', openshift: '4.18' },
  ],
};

export const poolWaitsForControlPlane = toggle(
  'poolWaitsForControlPlane',
  'A pool may take a minor release as soon as its HostedCluster asks for it.',
  'A pool may take a minor release only once its control plane has reached it.',
  ['4.16', 'bb351673b4'],
);

export const poolSkipsReleaseChecks: Switch<'none' | 'minimum' | 'all'> = {
  name: 'poolSkipsReleaseChecks',
  component: 'hypershift',
  values: [
    { value: 'none', means: "A HostedCluster's annotation skip-release-image-validation does nothing for its pools." },
    {
      value: 'minimum',
      means:
        'The annotation skip-release-image-validation lets a pool have a release below the oldest supported, and skips no other check.',
    },
    { value: 'all', means: 'It lets a pool have any release.' },
  ],
  changes: [
    { to: 'minimum', repo, commit: '43452c745b', openshift: '4.15' },
    { to: 'all', repo, commit: '7ffcbff39d', openshift: '4.18' },
  ],
};

// Size and repair.

export const poolEnforcesBounds = toggle(
  'poolEnforcesBounds',
  'An autoscaled pool is raised to its minimum only from 0, and never lowered to its maximum.',
  'An autoscaled pool is brought within its bounds at once.',
  ['4.14', 'b127273700'],
);

export const healthCheckOverrides: Switch<'none' | 'timeoutAndLimit' | 'alsoStartup'> = {
  name: 'healthCheckOverrides',
  component: 'hypershift',
  values: [
    { value: 'none', means: "No annotation changes a pool's health check." },
    {
      value: 'timeoutAndLimit',
      means:
        "Annotations of a pool or its cluster set the health check's timeout and maxUnhealthy, but not how long a Machine may have no Node.",
    },
    { value: 'alsoStartup', means: 'They also set how long a Machine may have no Node.' },
  ],
  changes: [
    { to: 'timeoutAndLimit', repo, commit: 'dcc3420277', openshift: '4.17' },
    { to: 'alsoStartup', repo, commit: 'd31e050f05', openshift: '4.18' },
  ],
};

export const inPlaceKeepsIgnitionReached = toggle(
  'inPlaceKeepsIgnitionReached',
  'An upgrade in place turns ReachedIgnitionEndpoint False, so auto-repair cannot be turned on after it.',
  'Once True, ReachedIgnitionEndpoint stays so on an InPlace pool.',
  ['4.14', '6ed6a55b52'],
);

export const restoreKeepsIgnitionReached = toggle(
  'restoreKeepsIgnitionReached',
  'A restored pool, whose token Secret is new, gets no health check until a new Machine boots.',
  'In a cluster annotated restored-from-backup, every token counts as fetched.',
  ['4.22', 'de4fb5f531'],
);

// What a pool reports.

export const keepsIdleConditions = toggle(
  'keepsIdleConditions',
  'The Updating conditions of a pool are removed when it is not updating.',
  'They are False when it is not updating.',
  ['4.17', '05a7fa17c8'],
);

export const inPlaceReportsOnce = toggle(
  'inPlaceReportsOnce',
  "An InPlace pool's Updating conditions are set twice in a reconcile. They lose the upgrader's words and their transition times.",
  "They are set once, in the upgrader's words.",
  ['4.19', '96ce788863'],
);

export const countsSilentMachines = toggle(
  'countsSilentMachines',
  'AllNodesHealthy and AllMachinesReady pass over a Machine that has no such condition yet.',
  'They count such a Machine as failing.',
  ['4.23', 'ccfe65a6b5'],
);

export const emptyPoolIsExpected = toggle(
  'emptyPoolIsExpected',
  'A pool of 0 replicas reports that its Machines are NotFound.',
  'A pool of 0 replicas reports that having no Machines is AsExpected.',
  ['4.15', '8b03698447'],
);

export const reportsTemplateRollout = toggle(
  'reportsTemplateRollout',
  'No condition of a pool tells of a rollout for a changed platform spec.',
  'UpdatingPlatformMachineTemplate is True during such a rollout.',
  ['4.14', '7ffce2d16f'],
);

export const archIsInvalidOutsideAws = regression(
  'archIsInvalidOutsideAws',
  'ValidArchPlatform finds no fault with an amd64 pool.',
  'ValidArchPlatform is False on every pool outside AWS, though that holds nothing.',
  ['4.14', 'ed54d74db7'],
  ['4.14', 'e02e90ad32'],
);
