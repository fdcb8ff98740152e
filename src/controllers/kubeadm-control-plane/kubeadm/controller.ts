import { readiness } from '../../../api/kinds/node';
import { byCreation, isDeleting, nameOf } from '../../../api/object';
import { defineController, watchOwned } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { hasStackedEtcd } from '../api/config';
import { KubeadmControlPlanes } from '../api/kinds';
import { controlPlaneMachines, etcdOf, nodeOf } from '../api/members';
import { watchEtcd } from '../watches';
import { chart } from './chart';
import type { Work } from './steps';

export default defineController<Work>({
  name: 'kubeadm',
  title: 'kubeadm',
  about: "Stands for what runs on a control-plane machine itself: it starts etcd, or joins the machine's Node to it.",
  chart,
  watches: [watchOwned(CapiMachines, KubeadmControlPlanes), ...watchEtcd],
  begin(reconcile: Reconcile): Work | undefined {
    const { view, nodeView } = reconcile;
    const plane = reconcile.own(KubeadmControlPlanes);
    if (!plane?.spec.machineTemplate || isDeleting(plane) || !hasStackedEtcd(plane)) return undefined;
    const etcd = etcdOf(plane, view, nodeView);
    const [newcomer] = controlPlaneMachines(plane, view)
      .toSorted(byCreation)
      .flatMap((machine) => {
        const node = nodeOf(machine, nodeView);
        const isNew = node && readiness(node) === 'True' && etcd.roster?.data?.[nameOf(node)] === undefined;
        return isNew ? [{ machine, node: nameOf(node) }] : [];
      });
    return { plane, ...etcd, newcomer };
  },
});
