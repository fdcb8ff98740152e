import { autoscalerDeployment } from '../../../src/controllers/autoscaler/api/deployment';
import { ConfigMaps } from '../../../src/api/kinds/core';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { byProviderId, Nodes } from '../../../src/api/kinds/node';
import { Deployments, Pods, PriorityClasses, ReplicaSets } from '../../../src/api/kinds/workloads';
import { controllerReference } from '../../../src/api/object';
import { makeWorld } from '../../support/world';

// Builds the cluster of a recorded run of the real autoscaler, with every controller of the simulator running.

const namespace = 'openshift-machine-api';
const LAUNCH_S = 5;
const BOUNDS = 'machine.openshift.io/cluster-api-autoscaler-node-group';

/** Groups that are alike share a type, so that they can be balanced; a fault needs a type of its own. */
function typeOf({ node: { capacity }, provisioning }) {
  return `c${capacity.cpu}-m${parseInt(capacity.memory)}-g${capacity['nvidia.com/gpu'] ?? 0}.${provisioning.outcome.toLowerCase()}`;
}

function machineSet(group) {
  const labels = {
    'machine.openshift.io/cluster-api-cluster': 'demo',
    'machine.openshift.io/cluster-api-machineset': group.name,
  };
  const bounds =
    group.max == null ? {} : { [`${BOUNDS}-min-size`]: String(group.min), [`${BOUNDS}-max-size`]: String(group.max) };
  const providerSpec = { value: { instanceType: typeOf(group), ami: { id: 'ami-1' } } };
  return {
    metadata: { namespace, name: group.name, annotations: { ...group.annotations, ...bounds } },
    spec: {
      replicas: group.replicas,
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: { metadata: { labels: group.labels }, taints: group.taints, providerSpec },
      },
    },
  };
}

function podTemplate({ name, requests, nodeSelector, tolerations, annotations }) {
  const containers = [{ name, image: name, resources: { requests, limits: requests } }];
  // In the recordings an evicted pod vanishes at once, and no pod preempts another.
  const spec = {
    containers,
    priorityClassName: name,
    nodeSelector,
    tolerations,
    terminationGracePeriodSeconds: 0,
  };
  return { metadata: { labels: { app: name }, annotations }, spec };
}

/** The recordings' stand-in for the scheduler took the oldest Node that a pod fitted. */
function firstFit({ context: { work } }) {
  work.attempt.host = [...work.cache.cluster.hosts()].find((host) => work.attempt.feasible.includes(host));
}

export function replay({ release, input }, flags: Record<string, string> = {}) {
  const ready = { outcome: 'ready', after: 185 };
  const groups = [
    { name: 'master', replicas: input.controlPlane.count, node: input.controlPlane.node, provisioning: ready },
    ...input.groups,
  ];
  const sizeOf = ({ capacity }) => ({
    cpu: Number(capacity.cpu),
    memory: capacity.memory,
    gpu: Number(capacity['nvidia.com/gpu'] ?? 0),
  });
  const { world, clock, trace, user, view, advance } = makeWorld(
    {
      versions: { openshift: release },
      timing: { launch: `${LAUNCH_S}s`, boot: `${ready.after - LAUNCH_S}s`, terminate: '0s' },
      instanceTypes: Object.fromEntries(groups.map((group) => [typeOf(group), sizeOf(group.node)])),
    },
    { scheduler: { actions: { selectHost: firstFit } } },
  );
  // A recording states its sets' annotations, and what each Node has besides.
  world.runners.get('mapi-capacity')!.hold();
  const nodeNames = new Map<string, string>();
  world.api.onWrite(({ kind, verb, object }: any) => {
    if (kind !== Nodes.id || verb !== 'create') return;
    const [machine] = view.lookup(MapiMachines, byProviderId, object.spec.providerID);
    const { name, node } = groups.find((group) => group.name === machine.metadata.ownerReferences![0].name);
    const ordinal = [...nodeNames.keys()].filter((known) => known.startsWith(`${name}-`)).length;
    nodeNames.set(`${name}-${ordinal}`, object.metadata.name);
    clock.after(0, () =>
      user.patch(Nodes, object, { metadata: { labels: node.labels }, spec: { taints: node.taints } }),
    );
  });
  for (const group of groups) {
    user.create(MapiMachineSets, machineSet(group));
    advance(1000);
  }
  const zeroMs = 20 * 60_000;
  const until = (seconds: number) => advance(zeroMs + seconds * 1000 - clock.nowMs);

  until(-60);
  const endFault = new Map<string, () => void>();
  for (const group of groups.filter(({ provisioning }) => provisioning.outcome !== 'ready')) {
    const fault =
      group.provisioning.outcome === 'failed'
        ? ({ stage: 'launch', reason: 'invalid' } as const)
        : ({ stage: 'join' } as const);
    endFault.set(group.name, world.cloud.addFault({ ...fault, type: typeOf(group) }));
  }
  for (const workload of input.workloads) {
    const { name, replicas, owner, startOn } = workload;
    user.create(PriorityClasses, { metadata: { name }, value: workload.priority, preemptionPolicy: 'Never' });
    const template: any = podTemplate(workload);
    const spec = { replicas, selector: { matchLabels: { app: name } }, template };
    const set = owner === 'none' ? undefined : user.create(ReplicaSets, { metadata: { name }, spec });
    for (let index = 0; index < replicas; index++) {
      const metadata = {
        ...template.metadata,
        name: `${name}-${index}`,
        ownerReferences: set && [controllerReference(set)],
      };
      user.create(Pods, { metadata, spec: { ...template.spec, nodeName: nodeNames.get(startOn[index]) } });
    }
  }
  if (input.priorities) {
    const priorities = Object.entries(input.priorities).map(
      ([priority, patterns]) => `${priority}: ${JSON.stringify(patterns)}`,
    );
    user.create(ConfigMaps, {
      metadata: { namespace, name: 'cluster-autoscaler-priority-expander' },
      data: { priorities: priorities.join('\n') },
    });
  }

  until(-10);
  const args = Object.entries({ 'cloud-provider': 'clusterapi', namespace, ...input.flags, ...flags }).map(
    ([name, value]) => `--${name}=${value}`,
  );
  user.create(
    Deployments,
    autoscalerDeployment({ namespace, name: 'cluster-autoscaler', args, env: { CAPI_GROUP: 'machine.openshift.io' } }),
  );
  for (const action of input.actions) {
    until(action.t);
    if (action.do === 'scaleWorkload')
      user.scale(ReplicaSets, { metadata: { namespace: 'default', name: action.workload } }, action.replicas);
    else if (action.do === 'setProvisioning') endFault.get(action.group)!();
    else
      user.patch(
        Nodes,
        { metadata: { name: nodeNames.get(action.node)! } },
        { metadata: { annotations: action.annotations } },
      );
  }
  until(input.duration + 1);
  return { trace, view, secondOf: (atMs: number) => Math.floor((atMs - zeroMs) / 1000) };
}
