import { keyOf, type Key } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import { byNodeName, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../runtime/controller';
import type { Pass } from '../../runtime/pass';
import { chart, type Work } from './chart';
import { deadlineOf, evictingTaints, type Deadline } from './deadlines';

/** For each Node, when each pod at risk was first seen so. As upstream, a restart gives them their time anew. */
function timers(): Map<Key, Map<string, number>> {
  return new Map();
}

function taintedNode({ key, object, previous }: WatchEvent<Node>): Key[] {
  return evictingTaints(object).length + evictingTaints(previous).length > 0 ? [key] : [];
}

function taintedHost({ server, object: pod }: WatchEvent<Pod>, around: Surroundings): Key[] {
  const node = around.viewOf(server).get(Nodes, undefined, pod.spec.nodeName ?? '');
  return node && evictingTaints(node).length > 0 ? [keyOf(Nodes, node, server)] : [];
}

export default defineController<Work>({
  name: 'taint-eviction',
  title: 'Taint eviction controller',
  about: 'Deletes the pods of a Node with a NoExecute taint, once they no longer tolerate it.',
  chart,
  watches: [watch(Nodes, taintedNode), watch(Pods, taintedHost)],
  begin(pass: Pass): Work {
    const taints = evictingTaints(pass.own(Nodes));
    const started = pass.memory(timers).get(pass.key);
    const sinceMs = ({ metadata }: Pod): number => started?.get(metadata.uid) ?? pass.clock.nowMs;
    const deadlines = pass.view
      .lookup(Pods, byNodeName, pass.name)
      .flatMap((pod): Deadline | [] => (!isDeleting(pod) && deadlineOf(pod, taints, sinceMs(pod))) || [])
      .sort((a, b): number => a.atMs - b.atMs);
    pass.memory(timers).set(pass.key, new Map(deadlines.map(({ pod }) => [pod.metadata.uid, sinceMs(pod)])));
    return { deadlines };
  },
});
