import type { HostedCluster, NodePool, PoolPlatform } from '../../controllers/hypershift/api/types';
import { HostedClusters, NodePools } from '../../controllers/hypershift/api/kinds';
import type { Manifest } from '../../api/object';
import type { Verb } from '../command';
import { fail } from '../failure';
import type { Arguments, Flags } from '../flags';
import type { Invocation } from '../invocation';
import { withoutUnset } from '../manifests';
import { toYaml } from '../serialize';
import { inertFlags } from './inert-flags';
import { managementView } from './management';

const UPGRADE_TYPES = ['Replace', 'InPlace'] as const;

// openshift/hypershift 3ee9615567, cmd/nodepool: create.go, core/create.go and each platform's create.go.

const ROOT_DISK_GB = 120;

/** What `create cluster` takes too. */
export const POOL_FLAGS: Flags = {
  'node-upgrade-type': {
    type: 'string',
    choices: UPGRADE_TYPES,
    help: 'How a pool upgrades; Replace by default.',
  },
  arch: { type: 'string', choices: ['amd64', 'arm64'], help: 'The processor architecture.' },
  'auto-repair': { type: 'boolean', help: 'Replace machines whose nodes are unhealthy.' },
};

export const INSTANCE_TYPE_FLAG: Flags = { 'instance-type': { type: 'string', help: 'The size of its machines.' } };

const COMMON_FLAGS: Flags = {
  ...POOL_FLAGS,
  ...INSTANCE_TYPE_FLAG,
  name: { type: 'string', help: "The pool's name; example by default." },
  namespace: { type: 'string', help: 'The namespace of its HostedCluster; clusters by default.' },
  'cluster-name': { type: 'string', help: 'Its HostedCluster; example by default.' },
  replicas: { type: 'integer', help: 'How many nodes; 2 by default.' },
  'node-count': { type: 'integer', help: 'The deprecated name of --replicas.' },
  'release-image': { type: 'string', help: "The release of its nodes; the HostedCluster's by default." },
  render: { type: 'boolean', help: 'Print the NodePool as YAML, and create nothing.' },
};

/** Flags whose value only goes into the spec, where a change to it causes a rollout. */
export function specFlags(type: 'string' | 'integer', ...names: string[]): Flags {
  return Object.fromEntries(names.map((name) => [name, { type, help: "Goes into the pool's platform spec." }]));
}

type PlatformOf = (args: Arguments, cluster: Manifest<HostedCluster>) => Omit<PoolPlatform, 'type'>;

export function poolFrom(
  args: Arguments,
  cluster: Manifest<HostedCluster>,
  platform: PoolPlatform,
): Manifest<NodePool> {
  return withoutUnset({
    apiVersion: NodePools.apiVersion,
    kind: NodePools.kind,
    metadata: { name: args.string('name') ?? 'example', namespace: cluster.metadata.namespace },
    spec: {
      arch: args.string('arch') ?? 'amd64',
      clusterName: cluster.metadata.name ?? '',
      management: {
        autoRepair: args.boolean('auto-repair'),
        upgradeType: args.choice('node-upgrade-type', UPGRADE_TYPES) ?? 'Replace',
      },
      platform,
      release: { image: args.string('release-image') || cluster.spec.release.image },
      replicas: args.integer('replicas') ?? args.integer('node-count') ?? 2,
    },
  });
}

function create(call: Invocation, args: Arguments, type: string, platformOf: PlatformOf): void {
  if (args.positionals.length > 0) fail(`unexpected argument "${args.positionals[0]}"; the pool's name goes in --name`);
  if (args.has('node-count')) call.warn("Flag --node-count has been deprecated, please use '--replicas' instead");
  const namespace = args.string('namespace') ?? 'clusters';
  const clusterName = args.string('cluster-name') ?? 'example';
  const view = managementView(call);
  const cluster =
    view.get(HostedClusters, namespace, clusterName) ??
    fail(`failed to get HostedCluster ${namespace}/${clusterName}: ${HostedClusters.id} "${clusterName}" not found`);
  if (cluster.spec.platform.type !== type)
    fail(`NodePool platform type ${type} must be HostedCluster type ${cluster.spec.platform.type}`);
  const pool = poolFrom(args, cluster, { ...platformOf(args, cluster), type });
  const { name = '' } = pool.metadata;
  if (args.boolean('render')) {
    call.print(toYaml(pool).trimEnd());
    return call.warn(`NodePool ${name} was rendered to yaml output file`);
  }
  if (view.get(NodePools, namespace, name)) fail(`NodePool ${namespace}/${name} already exists`);
  call.client().create(NodePools, pool);
  call.print(`NodePool ${name} created`);
}

function poolVerb(type: string, flags: Flags, platformOf: PlatformOf): Verb {
  return {
    name: `create nodepool ${type.toLowerCase()}`,
    usage: '--name NAME --cluster-name CLUSTER',
    summary: `Create a NodePool in a HostedCluster on ${type}.`,
    flags: { ...COMMON_FLAGS, ...flags },
    run: (call, args) => create(call, args, type, platformOf),
  };
}

function instanceType(args: Arguments, amd64: string, arm64: string): string {
  return args.string('instance-type') || (args.string('arch') === 'arm64' ? arm64 : amd64);
}

export const AWS_VOLUME_FLAGS: Flags = {
  ...specFlags('string', 'root-volume-type', 'root-volume-kms-key'),
  ...specFlags('integer', 'root-volume-iops', 'root-volume-size'),
};

export const awsPlatform: PlatformOf = (args, { metadata, spec }) => {
  const size = args.integer('root-volume-size') ?? ROOT_DISK_GB;
  if (size < 8) fail(`root volume size must be at least 8 GB, got ${size}`);
  const securityGroup = args.string('securitygroup-id');
  const aws = {
    instanceProfile: args.string('instance-profile') ?? `${spec.infraID ?? metadata.name}-worker`,
    instanceType: instanceType(args, 'm5.large', 'm6g.large'),
    rootVolume: {
      encryptionKey: args.string('root-volume-kms-key'),
      iops: args.integer('root-volume-iops'),
      size,
      type: args.string('root-volume-type') ?? 'gp3',
    },
    securityGroups: securityGroup ? [{ id: securityGroup }] : undefined,
    // A HostedCluster that was pasted in part may have lost its own.
    subnet: { id: args.string('subnet-id') ?? spec.platform.aws?.cloudProviderConfig?.subnet?.id ?? 'subnet-0demo' },
  };
  return { aws };
};

export const createAwsPool: Verb = poolVerb(
  'AWS',
  { ...AWS_VOLUME_FLAGS, ...specFlags('string', 'subnet-id', 'securitygroup-id', 'instance-profile') },
  awsPlatform,
);

const AZURE_UNUSED =
  'diagnostics-storage-account-type diagnostics-storage-account-uri disk-encryption-set-id disk-storage-account-type ' +
  'encryption-at-host image-generation marketplace-offer marketplace-publisher marketplace-sku marketplace-version';

export const AZURE_DISK_FLAGS: Flags = {
  ...specFlags('integer', 'root-disk-size'),
  ...inertFlags(AZURE_UNUSED, 'string'),
  ...inertFlags('enable-ephemeral-disk', 'boolean'),
};

export const azurePlatform: PlatformOf = (args, { spec }) => ({
  azure: {
    availabilityZone: args.string('availability-zone'),
    osDisk: { sizeGiB: args.integer('root-disk-size') ?? ROOT_DISK_GB },
    subnetID: args.string('nodepool-subnet-id') ?? spec.platform.azure?.subnetID,
    vmSize: instanceType(args, 'Standard_D4s_v5', 'Standard_D4ps_v5'),
  },
});

export const createAzurePool: Verb = poolVerb(
  'Azure',
  { ...AZURE_DISK_FLAGS, ...specFlags('string', 'availability-zone', 'nodepool-subnet-id') },
  azurePlatform,
);
