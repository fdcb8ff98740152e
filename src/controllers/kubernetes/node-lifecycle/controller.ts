import { keyFor, keyOf, type Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { byNodeName, isPodReady, Pods } from '../../../api/kinds/workloads';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart } from './chart';
import type { Work } from './steps';
import { hasOutdatedTaints, isHealthy } from './taints';
import { disruptionOf, downNodes, handleDisruption, queueOf, zoneOf } from './zones';

/** A Node's change also concerns the next in its zone's queue, and every Node that is down if a zone's rate moves. */
function affectedNodes({ key, server, object: node, previous, verb }: WatchEvent<Node>, around: Surroundings): Key[] {
  const unchanged =
    node.spec === previous?.spec &&
    node.status === previous?.status &&
    node.metadata.labels === previous?.metadata.labels;
  if (unchanged && verb !== 'delete') return [];
  const view = around.viewOf(server);
  const disruption = disruptionOf(around, server);
  const next = queueOf(disruption, zoneOf(node)).head(view);
  const moved = handleDisruption(disruption, view, zoneOf(node), around.clock.nowMs);
  const others = moved ? downNodes(view).map((other) => keyOf(Nodes, other, server)) : [];
  return [key, ...(next ? [keyFor(Nodes, undefined, next, server)] : []), ...others];
}

export default defineController<Work>({
  name: 'node-lifecycle',
  title: 'Node lifecycle controller',
  about: 'Taints Nodes that are down, under pressure or cordoned, and marks the pods of a lost Node not ready.',
  chart,
  watches: [watch(Nodes, affectedNodes)],
  begin(reconcile: Reconcile): Work | undefined {
    const node = reconcile.own(Nodes);
    // A Node with no instance behind it is only an object that someone wrote, and is left as written.
    if (!node?.spec?.providerID || !readiness(node)) return undefined;
    const isDown = readiness(node) !== 'True';
    const queue = queueOf(disruptionOf(reconcile, reconcile.server), zoneOf(node));
    if (isHealthy(node) && !hasOutdatedTaints(node, reconcile.now)) return undefined;
    if (isDown) queue.add(reconcile.name);
    // Upstream marks pods only when it has itself found the kubelet silent, and not when that reports Ready=False.
    const readyPods =
      readiness(node) === 'Unknown' ? reconcile.view.lookup(Pods, byNodeName, reconcile.name).filter(isPodReady) : [];
    return { node, queue, readyPods };
  },
});
