import type { Key } from '../../../api/key';
import { Nodes, readiness, type Node } from '../../../api/kinds/node';
import { byNodeName, isPodReady, Pods } from '../../../api/kinds/workloads';
import { defineController, watch, type WatchEvent } from '../../runtime/controller';
import type { Pass } from '../../runtime/pass';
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
  begin(pass: Pass): Work | undefined {
    const node = pass.own(Nodes);
    // A Node with no instance behind it is only an object that someone wrote, and is left as written.
    if (!node?.spec?.providerID || !readiness(node)) return undefined;
    return { node, readyPods: pass.view.lookup(Pods, byNodeName, pass.name).filter(isPodReady) };
  },
});
