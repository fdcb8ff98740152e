import { keyFor, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { Namespaces } from '../../../api/kinds/core';
import { Nodes, type Node } from '../../../api/kinds/node';
import { Claims, CsiNodes, StorageClasses, Volumes } from '../../../api/kinds/storage';
import { byNodeName, isFinished, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting, nameOf } from '../../../api/object';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import { cacheOf } from './cache';
import { chart } from './chart';
import { Cycles } from './cycle';
import { dialectOf } from './dialect';
import type { Work } from './work';

/** Each server has one queue, which stands for all its pending pods. */
function queueOf(server: string, around: Surroundings): Key[] {
  const anyPending = around.viewOf(server).table(Pods).countOf(byNodeName, '') > 0;
  return anyPending ? [keyFor(Pods, undefined, 'pending', server)] : [];
}

function onPod({ verb, server, key, object: pod, previous }: WatchEvent<Pod>, around: Surroundings): Key[] {
  const cache = cacheOf(server, around);
  cache.podChanged(key, pod, verb === 'delete');
  const relabelled = previous !== undefined && pod.metadata.labels !== previous.metadata.labels;
  const cameOrWent = pod.spec.nodeName !== previous?.spec.nodeName || isDeleting(pod);
  const matters = pod.spec.nodeName
    ? verb === 'delete' || isFinished(pod) || (cameOrWent && cache.awaitsPlacements)
    : pod.spec !== previous?.spec || (verb === 'delete' && pod.status?.nominatedNodeName !== undefined);
  return matters || relabelled ? queueOf(server, around) : [];
}

function onNode({ verb, server, object: node, previous }: WatchEvent<Node>, around: Surroundings): Key[] {
  const same =
    verb === 'update' &&
    node.spec === previous?.spec &&
    node.metadata.labels === previous?.metadata.labels &&
    node.status?.allocatable === previous?.status?.allocatable;
  if (same) return [];
  cacheOf(server, around).nodeChanged(nameOf(node));
  return queueOf(server, around);
}

function isStorage(kind: Kind): boolean {
  return kind === Claims || kind === Volumes || kind === StorageClasses || kind === CsiNodes;
}

export default defineController<Work>({
  name: 'scheduler',
  title: 'Scheduler',
  about:
    'Gives each pending pod the best-scored Node that it fits, and preempts pods of lower priority if there is none.',
  chart,
  watches: [
    watch(Pods, onPod),
    watch(Nodes, onNode),
    watch(isStorage, ({ server }, around) => queueOf(server, around)),
    watch(Namespaces, ({ verb, server }, around) => (verb === 'update' ? queueOf(server, around) : [])),
  ],
  begin(reconcile): Work {
    const cache = cacheOf(reconcile.server, reconcile);
    const cycles = new Cycles(cache.cluster, reconcile.view, dialectOf(reconcile));
    return {
      cache,
      cycles,
      queue: [],
      position: -1,
      provisioned: [],
      nominations: new Map(),
      unfit: new Map(),
      writes: 0,
    };
  },
});
