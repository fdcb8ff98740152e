import { keyFor, type Key } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { byNodeName, Pods, type Pod } from '../../../api/kinds/workloads';
import { required } from '../../../engine/required';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart, type Work } from './chart';

function missingSince(): Map<Key, number> {
  return new Map();
}

function missingHost({ server, object: { spec } }: WatchEvent<Pod>, around: Surroundings): Key[] {
  const missing = spec.nodeName && !around.viewOf(server).get(Nodes, undefined, spec.nodeName);
  return missing ? [keyFor(Nodes, undefined, required(spec.nodeName), server)] : [];
}

export default defineController<Work>({
  name: 'pod-gc',
  title: 'Pod garbage collector',
  about: 'Removes the pods of a Node that no longer exists.',
  chart,
  watches: [watch(Nodes, ({ verb, key }): Key[] => (verb === 'update' ? [] : [key])), watch(Pods, missingHost)],
  begin(reconcile: Reconcile): Work | undefined {
    const since = reconcile.memory(missingSince);
    const bound = reconcile.own(Nodes) ? [] : reconcile.view.lookup(Pods, byNodeName, reconcile.name);
    // Those that only a finalizer holds are already dealt with.
    const pods = bound.filter(({ metadata }) => metadata.deletionGracePeriodSeconds !== 0);
    const missingSinceMs = since.get(reconcile.key) ?? reconcile.clock.nowMs;
    if (pods.length === 0) return void since.delete(reconcile.key);
    since.set(reconcile.key, missingSinceMs);
    return { pods, missingSinceMs };
  },
});
