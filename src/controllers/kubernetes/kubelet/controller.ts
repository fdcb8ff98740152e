import { keyOf, type Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { byNodeName, isFinished, isPodReady, Pods, type Pod } from '../../../api/kinds/workloads';
import { isDeleting, nameOf } from '../../../api/object';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart } from './chart';
import { outcomeOf } from './outcome';
import type { Work } from './steps';

function podsOfNode({ server, object: node, previous }: WatchEvent<Node>, around: Surroundings): Key[] {
  if (readiness(node) === readiness(previous) && node.status?.volumesAttached === previous?.status?.volumesAttached)
    return [];
  const pods = around.viewOf(server).lookup(Pods, byNodeName, nameOf(node));
  return pods.map((pod) => keyOf(Pods, pod, server));
}

/** Ready, with no end in sight: nothing is left to do or to wait for. */
function runsOn(pod: Pod, node: Node): boolean {
  return pod.status?.phase === 'Running' && isPodReady(pod) && readiness(node) === 'True' && !outcomeOf(pod.spec);
}

export default defineController<Work>({
  name: 'kubelet',
  title: 'Kubelet',
  about: 'Stands in for every kubelet: starts pods, makes them ready, and lets them finish or stop.',
  chart,
  watches: [watch(Pods, ({ key, object }): Key[] => (object.spec.nodeName ? [key] : [])), watch(Nodes, podsOfNode)],
  begin(reconcile: Reconcile): Work | undefined {
    const pod = reconcile.own(Pods);
    const node = reconcile.view.get(Nodes, undefined, pod?.spec.nodeName ?? '');
    if (!pod || !node) return undefined;
    const done = isDeleting(pod) ? !pod.metadata.deletionGracePeriodSeconds : isFinished(pod) || runsOn(pod, node);
    return done ? undefined : { pod, node };
  },
});
