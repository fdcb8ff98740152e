import { keyFor, type Key } from '../../../api/key';
import { hasTaint, Nodes, readiness, SHUTDOWN_TAINT, type Node } from '../../../api/kinds/node';
import { isDeleting } from '../../../api/object';
import { defineController, watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart, type Work } from './chart';

function needsLook(node: Node | undefined): node is Node {
  return !!node && !isDeleting(node) && (readiness(node) !== 'True' || hasTaint(node, SHUTDOWN_TAINT));
}

export default defineController<Work>({
  name: 'cloud-node-lifecycle',
  title: 'Cloud node lifecycle controller',
  about: 'Deletes the Node of a terminated instance, and taints that of a stopped one.',
  chart,
  watches: [watch(Nodes, ({ key, object }): Key[] => (needsLook(object) ? [key] : []))],
  pollsInstance: ({ nodeServer, nodeName }, around): Key[] =>
    needsLook(around.viewOf(nodeServer).get(Nodes, undefined, nodeName))
      ? [keyFor(Nodes, undefined, nodeName, nodeServer)]
      : [],
  begin(reconcile: Reconcile): Work | undefined {
    const node = reconcile.own(Nodes);
    const providerId = node?.spec?.providerID;
    return providerId && needsLook(node) ? { node, providerId } : undefined;
  },
});
