import { CAPI_GROUP } from '../../../api/cluster-api/names';
import { Clusters } from '../../../api/kinds/cluster-api';
import { HostedClusters } from '../../../api/kinds/hypershift';
import { MAPI_NAMESPACE } from '../../../api/machine-api/names';
import { PLATFORMS, platformTitled } from '../../../cloud/platforms';
import { CLUSTER_NAME } from '../../../cluster/cluster-api-install';
import type { Verb } from '../../command';
import { fail, failUnknown } from '../../failure';
import type { Arguments } from '../../flags';
import { clusterApiGroup, machineApiSet, nodePool, type GroupSpec } from '../../generate/machines';
import { deploymentManifest } from '../../generate/workloads';
import { PLACE_FLAGS, type Invocation } from '../../invocation';
import { toYaml } from '../../serialize';

/** What it can print, and the flags that each takes besides `--replicas` and `-n`. */
const OWN_FLAGS: Record<string, string[]> = {
  machineset: ['api', 'instance-type', 'zone'],
  machinedeployment: ['instance-type'],
  nodepool: ['instance-type', 'upgrade-type'],
  workload: ['cpu', 'memory'],
};

function groupManifests(call: Invocation, args: Arguments, sort: string, name: string): object[] {
  const { api, cluster } = call.world;
  const { platform } = api.installation;
  const instanceType = args.string('instance-type') ?? PLATFORMS[platform].workerType;
  const groupIn = (home: { name: string; namespace?: string } | undefined): GroupSpec => {
    const namespace = args.string('namespace') ?? home?.namespace ?? call.place(args).namespace;
    return {
      name,
      namespace,
      cluster: home?.name ?? CLUSTER_NAME,
      platform,
      replicas: args.integer('replicas') ?? 1,
      instanceType,
    };
  };
  if (sort === 'nodepool') {
    const [hosted = fail('a NodePool needs a HostedCluster: use "cluster: hypershift", or create one')] = api
      .view()
      .list(HostedClusters, args.string('namespace'));
    const { type } = hosted.spec.platform;
    const cloud =
      platformTitled(type) ?? fail(`HostedCluster ${hosted.metadata.name} is on ${type}, which is not simulated`);
    const group = {
      ...groupIn(hosted.metadata),
      platform: cloud.name,
      instanceType: args.string('instance-type') ?? cloud.workerType,
    };
    return [nodePool(group, hosted.spec.release.image, args.string('upgrade-type'))];
  }
  const chosen = args.string('api') ?? (cluster.machineGroup === CAPI_GROUP ? 'cluster' : 'machine');
  if (sort === 'machineset' && chosen === 'machine')
    return [machineApiSet(groupIn({ name: CLUSTER_NAME, namespace: MAPI_NAMESPACE }), args.string('zone'))];
  if (args.has('zone')) fail('--zone is for a Machine API set; add --api machine');
  const group = groupIn(api.view().list(Clusters, args.string('namespace'))[0]?.metadata);
  const profile = api.profileOf(call.place(args).server, group.namespace);
  return clusterApiGroup(group, sort === 'machineset' ? 'MachineSet' : 'MachineDeployment', profile);
}

function workload(args: Arguments, name: string): object {
  const requests = { cpu: args.string('cpu') ?? '500m', memory: args.string('memory') ?? '512Mi' };
  const replicas = args.integer('replicas') ?? 1;
  return deploymentManifest({ name, namespace: args.string('namespace'), image: 'pause', replicas, requests });
}

export default {
  name: 'new',
  usage: 'machineset|machinedeployment|nodepool|workload NAME | oc create -f -',
  summary: 'Print working manifests for this platform and release.',
  opens: Object.keys(OWN_FLAGS),
  flags: {
    ...PLACE_FLAGS,
    replicas: { type: 'integer', help: 'How many; 1 by default.' },
    api: {
      type: 'string',
      choices: ['cluster', 'machine'],
      help: 'The API of a set; that of a bare "machineset" by default.',
    },
    'instance-type': { type: 'string', help: "The size of its machines; the platform's usual worker by default." },
    zone: { type: 'string', help: 'The zone of a Machine API set.' },
    'upgrade-type': { type: 'string', choices: ['Replace', 'InPlace'], help: 'How a pool upgrades.' },
    cpu: { type: 'string', help: 'What each pod requests; 500m by default.' },
    memory: { type: 'string', help: 'What each pod requests; 512Mi by default.' },
  },
  run(call, args): void {
    const [sort = '', name] = args.limited(2);
    if (!Object.hasOwn(OWN_FLAGS, sort)) failUnknown('generator', sort, Object.keys(OWN_FLAGS));
    if (!name) return fail(`give it a name: sim new ${sort} NAME`);
    const stray = Object.values(OWN_FLAGS)
      .flat()
      .find((flag): boolean => args.has(flag) && !OWN_FLAGS[sort]?.includes(flag));
    if (stray) fail(`--${stray} does not apply to a ${sort}`);
    const manifests = sort === 'workload' ? [workload(args, name)] : groupManifests(call, args, sort, name);
    call.stdout = manifests.map(toYaml).join('---\n');
  },
} satisfies Verb;
