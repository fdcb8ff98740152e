import { CAPI_GROUP } from '../../../controllers/cluster-api/api/names';
import { Clusters } from '../../../controllers/cluster-api/api/kinds';
import type { Cluster } from '../../../controllers/cluster-api/api/types';
import { KubeadmControlPlanes } from '../../../controllers/kubeadm-control-plane/api/kinds';
import type { KubeadmControlPlane } from '../../../controllers/kubeadm-control-plane/api/types';
import { HostedClusters } from '../../../controllers/hypershift/api/kinds';
import { Deployments, Jobs } from '../../../api/kinds/workloads';
import { MAPI_NAMESPACE } from '../../../controllers/machine-api/api/names';
import { nameOf } from '../../../api/object';
import { PLATFORMS, platformTitled } from '../../../platforms';
import { CLUSTER_NAME } from '../../../cluster/cluster-api-install';
import type { Verb } from '../../command';
import { fail, failUnknown } from '../../failure';
import type { Arguments } from '../../flags';
import { autoscalerManifests } from '../../generate/autoscaler';
import { controlPlaneManifests } from '../../generate/control-plane';
import { healthCheckManifest } from '../../generate/health-check';
import { clusterApiCluster, clusterApiGroup, machineApiSet, nodePool, type GroupSpec } from '../../generate/machines';
import {
  BUDGET_FLAGS,
  budgetManifest,
  deploymentManifest,
  jobManifest,
  type WorkloadSpec,
} from '../../generate/workloads';
import { PLACE_FLAGS, type Invocation } from '../../invocation';
import { toYaml } from '../../serialize';
import { bareName } from '../machines';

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
  const clusters = api.view().list(Clusters, args.string('namespace'));
  const planeOf = ({ metadata, spec }: Cluster): KubeadmControlPlane | undefined =>
    api.view().get(KubeadmControlPlanes, metadata.namespace, spec?.controlPlaneRef?.name ?? '');
  const home = clusters.find(planeOf) ?? clusters[0];
  const group = { ...groupIn(home?.metadata), version: home && planeOf(home)?.spec.version };
  const profile = api.profileOf(call.place(args).server, group.namespace);
  const objects = clusterApiGroup(group, sort === 'machineset' ? 'MachineSet' : 'MachineDeployment', profile);
  return home ? objects : [clusterApiCluster(group, profile), ...objects];
}

function pods(args: Arguments, name: string): WorkloadSpec & { replicas: number } {
  const requests = { cpu: args.string('cpu') ?? '500m', memory: args.string('memory') ?? '512Mi' };
  const replicas = args.integer('replicas') ?? 1;
  return { name, namespace: args.string('namespace'), image: 'pause', replicas, requests };
}

/** It guards the workload of `--target`, or else that of its own name, or else the only one. */
function budget(call: Invocation, args: Arguments, name: string): object {
  const { server, namespace } = call.place(args);
  const view = call.world.api.view(server);
  const workloads = [...view.list(Deployments, namespace), ...view.list(Jobs, namespace)];
  const wanted = bareName(args.string('target') ?? name);
  const sole = workloads.length === 1 && !args.has('target') ? workloads[0] : undefined;
  const workload = workloads.find(({ metadata }) => metadata.name === wanted) ?? sole;
  if (!workload && workloads.length > 0) failUnknown('workload for --target named', wanted, workloads.map(nameOf));
  if (!workload) call.warn(`Warning: there is no workload yet, so the budget selects app=${wanted}.`);
  const selector = workload?.spec.selector ?? {
    matchLabels: workload?.spec.template.metadata?.labels ?? { app: wanted },
  };
  return budgetManifest(args, { name, namespace: args.string('namespace') }, selector);
}

interface Generator {
  /** Besides `-n` and `--context`. */
  flags: string[];
  manifests(call: Invocation, args: Arguments, name: string): object[];
}

function groupGenerator(sort: string, ...flags: string[]): Generator {
  return {
    flags: ['replicas', 'instance-type', ...flags],
    manifests: (call, args, name) => groupManifests(call, args, sort, name),
  };
}

const POD_FLAGS = ['replicas', 'cpu', 'memory'];
const GENERATORS: Record<string, Generator> = {
  machineset: groupGenerator('machineset', 'api', 'zone'),
  machinedeployment: groupGenerator('machinedeployment'),
  nodepool: groupGenerator('nodepool', 'upgrade-type'),
  controlplane: { flags: ['replicas', 'instance-type', 'version'], manifests: controlPlaneManifests },
  workload: { flags: POD_FLAGS, manifests: (_, args, name) => [deploymentManifest(pods(args, name))] },
  job: { flags: POD_FLAGS, manifests: (_, args, name) => [jobManifest(pods(args, name))] },
  budget: { flags: ['target', ...Object.keys(BUDGET_FLAGS)], manifests: (...given) => [budget(...given)] },
  autoscaler: { flags: ['target', 'api', 'min', 'max'], manifests: autoscalerManifests },
  healthcheck: {
    flags: ['target', 'api', 'max-unhealthy', 'timeout', 'startup-timeout'],
    manifests: (...given) => [healthCheckManifest(...given)],
  },
};

export default {
  name: 'new',
  usage: `${Object.keys(GENERATORS).join('|')} NAME | oc create -f -`,
  summary: 'Print working manifests for this platform and release.',
  opens: Object.keys(GENERATORS),
  flags: {
    ...PLACE_FLAGS,
    replicas: { type: 'integer', help: 'How many; 1 by default.' },
    api: {
      type: 'string',
      choices: ['cluster', 'machine'],
      help: 'The API of a set; that of a bare "machineset" by default.',
    },
    'instance-type': { type: 'string', help: "The size of its machines; the platform's usual worker by default." },
    version: { type: 'string', help: "A control plane's version of Kubernetes; the release's by default." },
    zone: { type: 'string', help: 'The zone of a Machine API set.' },
    'upgrade-type': { type: 'string', choices: ['Replace', 'InPlace'], help: 'How a pool upgrades.' },
    cpu: { type: 'string', help: 'What each pod requests; 500m by default.' },
    memory: { type: 'string', help: 'What each pod requests; 512Mi by default.' },
    target: {
      type: 'string',
      help: 'The set, deployment, pool, control plane or workload that it is for; NAME by default, if there is one.',
    },
    min: { type: 'integer', help: "The target's least size; 1 by default." },
    max: { type: 'integer', help: "The target's greatest size; by default 3 more than it has." },
    'max-unhealthy': { type: 'string', help: 'Above this count or percentage, a health check repairs nothing.' },
    timeout: { type: 'duration', help: 'How long a Node may be not ready; 5m by default.' },
    'startup-timeout': { type: 'duration', help: 'How long a Machine may have no Node; 10m by default.' },
    ...BUDGET_FLAGS,
  },
  run(call, args): void {
    const [sort = '', name] = args.limited(2);
    const generator = Object.hasOwn(GENERATORS, sort) ? GENERATORS[sort] : undefined;
    if (!generator) return failUnknown('generator', sort, Object.keys(GENERATORS));
    if (!name) return fail(`give it a name: sim new ${sort} NAME`);
    const stray = [...args.given.keys()].find((flag) => !(flag in PLACE_FLAGS) && !generator.flags.includes(flag));
    if (stray) fail(`--${stray} does not apply to "sim new ${sort}", which takes --${generator.flags.join(', --')}`);
    call.stdout = generator.manifests(call, args, name).map(toYaml).join('---\n');
    call.world.generated.set(call.words.join(' '), call.stdout);
  },
} satisfies Verb;
