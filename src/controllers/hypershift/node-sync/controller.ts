import { LABELS_SYNCED } from '../api/names';
import { keyOf, type Key } from '../../../api/key';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { byProviderId, Nodes, type Node } from '../../../api/kinds/node';
import { annotationOf } from '../../../api/object';
import { defineController, watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { machineOf, parentPool } from '../pools';
import { chart } from './chart';
import type { Work } from './steps';

function isUnsynced(node: Node): boolean {
  return annotationOf(node, LABELS_SYNCED) === undefined;
}

export default defineController<Work>({
  name: 'node-sync',
  title: 'Node label and taint sync',
  about: "Gives a new Node its NodePool's labels and taints, once.",
  chart,
  reconciles: Nodes,
  watches: [
    watch(CapiMachines, ({ object }, around): Key[] => {
      if (!parentPool(object)) return [];
      const server = around.nodeServerOf(object.metadata.namespace);
      const nodes = around.viewOf(server).lookup(Nodes, byProviderId, object.spec.providerID ?? '');
      return nodes.filter(isUnsynced).map((node) => keyOf(Nodes, node, server));
    }),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const node = reconcile.own(Nodes);
    const machine = node && isUnsynced(node) ? machineOf(node, reconcile) : undefined;
    const pool = parentPool(machine)?.name;
    return node && machine && pool ? { node, machine, pool } : undefined;
  },
});
