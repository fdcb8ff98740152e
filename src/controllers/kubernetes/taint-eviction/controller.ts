import { keyOf, type Key } from '../../../api/key';
import { Nodes, type Node } from '../../../api/kinds/node';
import { byNodeName, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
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
  begin(reconcile: Reconcile): Work {
    const taints = evictingTaints(reconcile.own(Nodes));
    const started = reconcile.memory(timers).get(reconcile.key);
    const sinceMs = ({ metadata }: Pod): number => started?.get(metadata.uid) ?? reconcile.clock.nowMs;
    const deadlines = reconcile.view
      .lookup(Pods, byNodeName, reconcile.name)
      .flatMap((pod): Deadline | [] => (!isDeleting(pod) && deadlineOf(pod, taints, sinceMs(pod))) || [])
      .sort((a, b) => a.atMs - b.atMs);
    reconcile.memory(timers).set(reconcile.key, new Map(deadlines.map(({ pod }) => [pod.metadata.uid, sinceMs(pod)])));
    return { deadlines };
  },
});
