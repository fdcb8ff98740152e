import { ignoring } from '../../api/errors';
import type { HostedCluster, NodePool, PoolPlatform } from '../../controllers/hypershift/api/types';
import { Namespaces } from '../../api/kinds/core';
import { HostedClusters, NodePools } from '../../controllers/hypershift/api/kinds';
import { mergePatch } from '../../api/merge-patch';
import type { Manifest, StringMap } from '../../api/object';
import { PLATFORMS, type Platform } from '../../platforms';
import { hostedClusterManifest } from '../../cluster/hosted-cluster-manifest';
import { formatGoDuration } from '../../engine/duration';
import type { Verb } from '../command';
import { fail } from '../failure';
import { splitAt, type Arguments, type Flags } from '../flags';
import { LONGEST_WAIT_MS, type Invocation } from '../invocation';
import { toYaml } from '../serialize';
import {
  AWS_VOLUME_FLAGS,
  awsPlatform,
  AZURE_DISK_FLAGS,
  azurePlatform,
  INSTANCE_TYPE_FLAG,
  POOL_FLAGS,
  poolFrom,
  specFlags,
} from './create-nodepool';
import { inertFlags } from './inert-flags';
import { managementView } from './management';

// openshift/hypershift 3ee9615567, cmd/cluster: core/create.go and each platform's create.go.

const DNS_LABEL = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;

const COMMON_FLAGS: Flags = {
  ...POOL_FLAGS,
  name: { type: 'string', help: "The cluster's name." },
  namespace: { type: 'string', help: 'Its namespace; clusters by default.' },
  'node-pool-replicas': { type: 'integer', help: 'The nodes of each pool; 0 by default. Below 0, no pool is made.' },
  'release-image': { type: 'string', help: "Its release; the scenario's by default." },
  'infra-id': { type: 'string', help: 'What its cloud resources are named after; its name by default.' },
  'node-drain-timeout': { type: 'duration', help: 'How long a drain may take.' },
  'node-volume-detach-timeout': { type: 'duration', help: 'How long to wait for volumes.' },
  annotations: { type: 'repeated', help: 'KEY=VALUE, for the HostedCluster.' },
  labels: { type: 'repeated', help: 'KEY=VALUE, for the HostedCluster.' },
  pausedUntil: { type: 'string', help: 'Pause it and its pools: true, or a time.' },
  'pull-secret': { type: 'string', help: 'A file, which is never read.' },
  render: { type: 'boolean', help: 'Print the objects as YAML, and create nothing.' },
  'render-into': { type: 'string', help: 'With --render, the file to write.' },
  wait: { type: 'boolean', help: 'Wait until its pools have their nodes.' },
  timeout: { type: 'duration', help: 'How long to wait.' },
  ...inertFlags(
    'additional-trust-bundle base-domain base-domain-prefix cluster-cidr control-plane-availability-policy ' +
      'control-plane-operator-image disable-cluster-capabilities enable-cluster-capabilities etcd-storage-class ' +
      'etcd-storage-size external-dns-domain feature-set image-content-sources infra-availability-policy infra-json ' +
      'kas-dns-name machine-cidr network-type node-selector oidc-issuer-url olm-catalog-placement ovn-kubernetes-mtu ' +
      'pods-labels release-stream service-cidr ssh-key toleration endpoint-access',
    'string',
  ),
  ...inertFlags(
    'allocate-node-cidrs default-dual disable-multi-network fips generate-ssh olm-disable-default-sources ' +
      'render-sensitive version-check',
    'boolean',
  ),
};

interface Cloud {
  platform: Platform;
  flags: Flags;
  region(args: Arguments): string;
  /** Each pool's platform, by what follows the cluster's name in the pool's. */
  pools(args: Arguments, cluster: Manifest<HostedCluster>, region: string): [string, Omit<PoolPlatform, 'type'>][];
}

const REGION_FLAG: Flags = {
  region: { type: 'string', help: 'Goes into the spec. The simulated cloud has one region.' },
};

const AWS: Cloud = {
  platform: 'aws',
  flags: {
    ...REGION_FLAG,
    ...INSTANCE_TYPE_FLAG,
    ...AWS_VOLUME_FLAGS,
    zones: { type: 'list', help: "A pool is made for each; for the region's first by default." },
    ...inertFlags(
      'additional-tags aws-creds iam-json kms-key-arn proxy-vpc-endpoint-service-name role-arn ' +
        'sa-token-issuer-private-key-path secret-creds sts-creds vpc-cidr vpc-owner-aws-creds',
      'string',
    ),
    ...inertFlags(
      'auto-node enable-proxy enable-secure-proxy multi-arch private-zones-in-cluster-account public-only shared-role ' +
        'single-nat-gateway use-rosa-managed-policies',
      'boolean',
    ),
  },
  region: (args) => args.string('region') ?? 'us-east-1',
  pools: (args, cluster, region) =>
    (args.has('zones') ? args.list('zones') : [`${region}a`]).map((zone) => [`-${zone}`, awsPlatform(args, cluster)]),
};

const AZURE: Cloud = {
  platform: 'azure',
  flags: {
    ...INSTANCE_TYPE_FLAG,
    ...AZURE_DISK_FLAGS,
    ...specFlags('string', 'location'),
    'availability-zones': { type: 'list', help: 'A pool is made for each; one without a zone by default.' },
    ...inertFlags(
      'azure-creds data-plane-identities-file dns-zone-rg-name encryption-key-id kms-credentials-secret-name ' +
        'endpoint-access-private-additional-allowed-subscriptions endpoint-access-private-nat-subnet-id ' +
        'managed-identities-file network-security-group-id oauth-publishing-strategy resource-group-name ' +
        'resource-group-tags sa-token-issuer-private-key-path subnet-id vnet-id workload-identities-file',
      'string',
    ),
    ...inertFlags('assign-custom-hcp-roles assign-service-principal-roles auto-assign-roles', 'boolean'),
  },
  region: (args) => args.string('location') ?? 'eastus',
  pools(args, cluster) {
    const { azure } = azurePlatform(args, cluster);
    if (!args.has('availability-zones')) return [['', { azure }]];
    return args.list('availability-zones').map((zone) => [`-${zone}`, { azure: { ...azure, availabilityZone: zone } }]);
  },
};

const GCP: Cloud = {
  platform: 'gcp',
  flags: {
    ...REGION_FLAG,
    ...specFlags('string', 'machine-type', 'zone'),
    ...inertFlags(
      'boot-image cloud-controller-service-account control-plane-service-account image-registry-service-account network ' +
        'network-service-account node-pool-service-account private-service-connect-subnet project subnet ' +
        'service-account-signing-key-path storage-service-account workload-identity-pool-id ' +
        'workload-identity-project-number workload-identity-provider-id',
      'string',
    ),
  },
  region: (args) => args.string('region') ?? PLATFORMS.gcp.region,
  pools: (args, _, region) => [
    [
      '',
      {
        gcp: {
          machineType: args.string('machine-type') ?? 'n2-standard-4',
          zone: args.string('zone') ?? `${region}-a`,
        },
      },
    ],
  ],
};

function pairs(args: Arguments, flag: string): StringMap | undefined {
  if (!args.has(flag)) return undefined;
  const entries = args.list(flag).map((pair) => {
    const [key, value] = splitAt(pair, '=');
    return key && value !== undefined ? [key, value] : fail(`invalid ${flag.slice(0, -1)}: ${pair}`);
  });
  return Object.fromEntries(entries);
}

function manifests(
  call: Invocation,
  args: Arguments,
  cloud: Cloud,
  name: string,
): { cluster: Manifest<HostedCluster>; pools: Manifest<NodePool>[] } {
  const { title, hypershift } = PLATFORMS[cloud.platform];
  const { openshift } = call.world.api.installation.hostedProfile.versions;
  const [region, pausedUntil] = [cloud.region(args), args.string('pausedUntil')];
  const cluster = mergePatch(
    hostedClusterManifest(name, args.string('namespace') ?? 'clusters', cloud.platform, openshift),
    {
      metadata: { annotations: pairs(args, 'annotations'), labels: pairs(args, 'labels') },
      spec: {
        pausedUntil,
        platform: { [cloud.platform]: hypershift.hostedFields(region) },
        ...(args.string('infra-id') && { infraID: args.string('infra-id') }),
        ...(args.string('release-image') && { release: { image: args.string('release-image') } }),
      },
    },
  );
  const replicas = args.integer('node-pool-replicas') ?? 0;
  const spec = {
    replicas,
    pausedUntil,
    nodeDrainTimeout: formatGoDuration(args.milliseconds('node-drain-timeout') ?? 0),
    nodeVolumeDetachTimeout: formatGoDuration(args.milliseconds('node-volume-detach-timeout') ?? 0),
  };
  const pools = (replicas < 0 ? [] : cloud.pools(args, cluster, region)).map(([suffix, platform]) =>
    mergePatch(poolFrom(args, cluster, { ...platform, type: title }), { metadata: { name: name + suffix }, spec }),
  );
  return { cluster, pools };
}

async function create(call: Invocation, args: Arguments, cloud: Cloud): Promise<void> {
  args.limited(0);
  const name = args.string('name') || fail('--name is required');
  if (!DNS_LABEL.test(name)) fail(`HostedCluster name failed RFC1123 validation: "${name}" is not a DNS label`);
  if (args.boolean('wait') && (args.integer('node-pool-replicas') ?? 0) < 1)
    fail('--wait requires --node-pool-replicas > 0');
  if (!args.has('pull-secret'))
    call.notice(`The real ${call.name} create cluster needs --pull-secret; here none is needed.`);
  const { cluster, pools } = manifests(call, args, cloud, name);
  const { namespace } = cluster.metadata;
  const home = { apiVersion: Namespaces.apiVersion, kind: Namespaces.kind, metadata: { name: namespace } };
  if (args.boolean('render')) {
    const text = [home, cluster, ...pools].map((object) => `${toYaml(object)}---\n`).join('');
    const file = args.string('render-into');
    return file ? call.writeFile(file, text) : void (call.stdout = text);
  }
  const view = managementView(call);
  if (view.get(HostedClusters, namespace, name)) fail(`hostedcluster ${namespace}/${name} already exists`);
  const client = call.client();
  ignoring('AlreadyExists', () => client.create(Namespaces, home));
  const created = [client.create(HostedClusters, cluster), ...pools.map((pool) => client.create(NodePools, pool))];
  for (const { kind, metadata } of created)
    call.warn(`Applied Kube resource\t{"kind": "${kind}", "namespace": "${namespace}", "name": "${metadata.name}"}`);
  if (!args.boolean('wait')) return;
  // The real rollout completes only once there are nodes for its operators.
  const hasNodes = (): boolean =>
    pools.every(
      ({ metadata, spec }) => view.get(NodePools, namespace, metadata.name ?? '')?.status?.replicas === spec.replicas,
    );
  if (!(await call.waitUntil(hasNodes, [NodePools.id], args.milliseconds('timeout') || LONGEST_WAIT_MS)))
    fail('context deadline exceeded');
}

export const createClusterVerbs: Verb[] = [AWS, AZURE, GCP].map((cloud) => ({
  name: `create cluster ${cloud.platform}`,
  usage: '--name NAME [--node-pool-replicas N]',
  summary: `Create a HostedCluster on ${PLATFORMS[cloud.platform].title}, and its first NodePools.`,
  flags: { ...COMMON_FLAGS, ...cloud.flags },
  run: (call, args) => create(call, args, cloud),
}));
