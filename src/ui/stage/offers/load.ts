import { MAIN_SERVER } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import {
  Deployments,
  isSystemPod,
  Jobs,
  ReplicaSets,
  requestsOf,
  resourcesOf,
  type Deployment,
} from '../../../api/kinds/workloads';
import { byCreation, isDeleting, nameOf } from '../../../api/object';
import type { View } from '../../../api/view';
import { plural } from '../../../engine/rule';
import type { Frame } from '../model/frame';
import type { Offer } from '../model/types';
import { apply, oc } from './command';

const MOST_PODS_A_CLICK = 8;

function newLoad(replicas: number): Deployment {
  const labels = { app: 'load' };
  const containers = [{ name: 'load', image: 'pause', resources: { requests: { cpu: '1', memory: '1Gi' } } }];
  const spec = {
    replicas,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers } },
  };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'load', namespace: 'default' },
    spec,
  } as unknown as Deployment;
}

/** About a worker's worth of pods, so that each click makes a difference. */
function podsAClick(view: View, { spec }: Deployment): number {
  let worker: Node | undefined;
  // The first by name. Sorting a fleet's Nodes for each picture would cost more.
  for (const node of view.table(Nodes).inCreationOrder())
    if (!node.spec?.taints?.length && (!worker || nameOf(node) < nameOf(worker))) worker = node;
  const [room, needs] = [resourcesOf(worker?.status?.allocatable), requestsOf(spec.template)];
  const fit = Math.floor(Math.min(room.cpu / (needs.cpu || 1), room.memory / (needs.memory || 1)));
  return worker ? Math.max(1, Math.min(MOST_PODS_A_CLICK, fit)) : 2;
}

/** They scale the newest Deployment, in the hosted cluster if there is one. With none, the first click makes it. */
export function loadOffers({ model: { snapshot, api } }: Frame): Offer[] {
  const server = api.servers[1] ?? MAIN_SERVER;
  const view = snapshot.view(server);
  // A Deployment that stands for a controller, as an autoscaler's does, makes no ReplicaSet.
  const workloads = view
    .list(Deployments)
    .filter(
      (one) =>
        view.ownedBy(ReplicaSets, one).length > 0 &&
        !isDeleting(one) &&
        !isSystemPod({ ...one, spec: one.spec.template.spec }),
    );
  const deployment = workloads.sort(byCreation).at(-1);
  const [step, replicas] = [podsAClick(view, deployment ?? newLoad(0)), deployment?.spec.replicas ?? 0];
  const scale = (to: number): string =>
    deployment
      ? oc('scale', { kind: Deployments, object: deployment }, [`--replicas=${to}`], server)
      : apply(newLoad(to), server);
  const name = deployment?.metadata.name ?? 'load';
  const more = {
    id: 'add-load',
    label: 'Add load',
    run: scale(replicas + step),
    say: `Add ${plural(step, 'pod')} to the Deployment ${name}.`,
  };
  const less = { id: 'remove-load', label: 'Remove load' };
  const fewer = Math.min(step, replicas);
  if (fewer > 0)
    return [
      more,
      { ...less, run: scale(replicas - fewer), say: `Take ${plural(fewer, 'pod')} from the Deployment ${name}.` },
    ];
  const job = view.list(Jobs).find((one) => !isDeleting(one) && Boolean(one.status?.active));
  if (!job) return [more];
  return [
    more,
    {
      ...less,
      run: oc('delete', { kind: Jobs, object: job }, ['--wait=false'], server),
      say: `Delete the Job ${job.metadata.name}.`,
    },
  ];
}
