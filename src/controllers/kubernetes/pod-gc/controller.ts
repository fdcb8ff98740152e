import { keyFor, type Key } from '../../../api/key';
import { hasTaint, Nodes, OUT_OF_SERVICE_TAINT, readiness, type Node } from '../../../api/kinds/node';
import { byNodeName, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart, type Work } from './chart';

const SWEEP_PERIOD_MS = 20 * SECOND;

function firstSweeps(): Map<Key, { atMs: number; nodeGone: boolean }> {
  return new Map();
}

function isLost(node: Node | undefined): boolean {
  return !node || (readiness(node) !== 'True' && hasTaint(node, OUT_OF_SERVICE_TAINT));
}

function lostNode({ verb, key, object, previous = object }: WatchEvent<Node>): Key[] {
  return verb !== 'update' || isLost(object) || isLost(previous) ? [key] : [];
}

function lostHost({ server, object: { spec } }: WatchEvent<Pod>, around: Surroundings): Key[] {
  if (!spec.nodeName || !isLost(around.viewOf(server).get(Nodes, undefined, spec.nodeName))) return [];
  return [keyFor(Nodes, undefined, spec.nodeName, server)];
}

export default defineController<Work>({
  name: 'pod-gc',
  title: 'Pod garbage collector',
  about: 'Removes the pods of a Node that no longer exists, and the terminating pods of one that is out of service.',
  chart,
  watches: [watch(Nodes, lostNode), watch(Pods, lostHost)],
  begin(reconcile: Reconcile): Work | undefined {
    const sweeps = reconcile.memory(firstSweeps);
    const node = reconcile.own(Nodes);
    const bound = isLost(node) ? reconcile.view.lookup(Pods, byNodeName, reconcile.name) : [];
    // Those that only a finalizer holds are already dealt with.
    const pods = bound.filter((pod) => pod.metadata.deletionGracePeriodSeconds !== 0 && (!node || isDeleting(pod)));
    if (pods.length === 0) return void sweeps.delete(reconcile.key);
    const known = sweeps.get(reconcile.key);
    const nextSweepMs = Math.ceil(reconcile.clock.nowMs / SWEEP_PERIOD_MS) * SWEEP_PERIOD_MS;
    const seenAtMs = known?.nodeGone === !node ? known.atMs : nextSweepMs;
    sweeps.set(reconcile.key, { atMs: seenAtMs, nodeGone: !node });
    return { node, pods, seenAtMs };
  },
});
