import { Nodes } from '../../../api/kinds/node';
import { attachedNameOf } from '../../../api/kinds/storage';
import { sameJson } from '../../../api/merge-patch';
import { defineController, watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { disksWantedOn, watchWantedDisks } from '../storage/users';
import { chart, type Work } from './chart';

export default defineController<Work>({
  name: 'volume-manager',
  title: "Kubelet's volume manager",
  about: 'Stands in for the part of every kubelet that reports which disks are mounted.',
  chart,
  watches: [
    ...watchWantedDisks,
    watch(Nodes, ({ key, object, previous }) =>
      (object.status?.volumesInUse ?? previous?.status?.volumesInUse ?? object.status?.volumesAttached) ? [key] : [],
    ),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const node = reconcile.own(Nodes);
    const inUse = disksWantedOn(reconcile.name, reconcile.view).flatMap((disk) => attachedNameOf(disk) ?? []);
    return node && !sameJson(inUse.sort(), node.status?.volumesInUse ?? []) ? { node, inUse } : undefined;
  },
});
