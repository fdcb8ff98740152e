import type { Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { byNodeName, isPodReady, Pods } from '../../../api/kinds/workloads';
import { defineController, watch, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart, type Work } from './chart';

function changedNode({ key, object: node, previous }: WatchEvent<Node>): Key[] {
  return node.spec === previous?.spec && node.status === previous?.status ? [] : [key];
}

export default defineController<Work>({
  name: 'node-lifecycle',
  title: 'Node lifecycle controller',
  about: 'Taints Nodes that are not Ready, unreachable or cordoned, and marks the pods of a lost Node not ready.',
  chart,
  watches: [watch(Nodes, changedNode)],
  begin(reconcile: Reconcile): Work | undefined {
    const node = reconcile.own(Nodes);
    // A Node with no instance behind it is only an object that someone wrote, and is left as written.
    if (!node?.spec?.providerID || !readiness(node)) return undefined;
    return { node, readyPods: reconcile.view.lookup(Pods, byNodeName, reconcile.name).filter(isPodReady) };
  },
});
