import { keyFor, type Key } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import { byNodeName, isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import { chart } from './chart';
import type { Work } from './steps';

/** Each server has one queue, which stands for all its pending pods. */
function queueOf(server: string, around: Surroundings): Key[] {
  const anyPending = around.viewOf(server).table(Pods).countOf(byNodeName, '') > 0;
  return anyPending ? [keyFor(Pods, undefined, 'pending', server)] : [];
}

function onPod({ verb, server, object: pod, previous }: WatchEvent<Pod>, around: Surroundings): Key[] {
  const relabelled = previous !== undefined && pod.metadata.labels !== previous.metadata.labels;
  const matters = pod.spec.nodeName ? verb === 'delete' || isFinished(pod) : pod.spec !== previous?.spec;
  return matters || relabelled ? queueOf(server, around) : [];
}

function onNode({ verb, server, object: node, previous }: WatchEvent<Node>, around: Surroundings): Key[] {
  const same =
    verb === 'update' &&
    node.spec === previous?.spec &&
    node.metadata.labels === previous?.metadata.labels &&
    node.status?.allocatable === previous?.status?.allocatable;
  return same ? [] : queueOf(server, around);
}

export default defineController<Work>({
  name: 'scheduler',
  title: 'Scheduler',
  about: 'Gives each pending pod, oldest first, the first Node that it fits.',
  chart,
  watches: [watch(Pods, onPod), watch(Nodes, onNode)],
  begin: (): Work => ({ hosts: [], pending: [], lowestPriority: 0, batches: new Map(), position: -1, writes: 0 }),
});
