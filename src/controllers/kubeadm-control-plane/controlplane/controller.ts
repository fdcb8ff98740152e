import { keyOf, type Key } from '../../../api/key';
import { controllerOf, isDeleting, labelOf } from '../../../api/object';
import { defineController, watch, watchOwned } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { findReferred } from '../../cluster-api/api/contract';
import { CapiMachines, Clusters } from '../../cluster-api/api/kinds';
import { CONTROL_PLANE_LABEL } from '../../cluster-api/api/names';
import { open } from '../../cluster-api/common/opening';
import { KubeadmControlPlanes } from '../api/kinds';
import { clusterNameOf } from '../api/members';
import { CONTROL_PLANE_FINALIZER } from '../api/names';
import { watchEtcd } from '../watches';
import { chart } from './chart';
import { RESYNC_MS } from './resync';
import { machineSpecOf, type Work } from './work';

export default defineController<Work>({
  name: 'capi-kubeadm-controlplane',
  title: 'KubeadmControlPlane controller',
  about: "Adds and removes a cluster's control-plane Machines one at a time, and keeps etcd in step.",
  chart,
  reconciles: KubeadmControlPlanes,
  resyncMs: RESYNC_MS,
  restMs: ({ restMs }) => restMs,
  watches: [
    watchOwned(CapiMachines, KubeadmControlPlanes),
    ...watchEtcd,
    watch(Clusters, ({ object: cluster, previous, server }, around): Key[] => {
      const same =
        cluster.spec === previous?.spec && cluster.status?.initialization === previous?.status?.initialization;
      const planes = same ? [] : around.viewOf(server).ownedBy(KubeadmControlPlanes, cluster);
      return planes.map((plane) => keyOf(KubeadmControlPlanes, plane, server));
    }),
    // Upstream polls for the last worker to go, and finds an orphan at its next resync.
    watch(CapiMachines, ({ verb, object: machine, server }, around): Key[] => {
      const orphan = !controllerOf(machine) && labelOf(machine, CONTROL_PLANE_LABEL) !== undefined;
      if (verb !== 'delete' && !orphan) return [];
      return around
        .viewOf(server)
        .list(KubeadmControlPlanes, machine.metadata.namespace)
        .filter((plane) => orphan || isDeleting(plane))
        .map((plane) => keyOf(KubeadmControlPlanes, plane, server));
    }),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const plane = reconcile.own(KubeadmControlPlanes);
    if (!plane?.spec.machineTemplate) return undefined;
    return open(plane, reconcile, CONTROL_PLANE_FINALIZER, clusterNameOf(plane), {
      template: findReferred(reconcile, reconcile.namespace, machineSpecOf(plane).infrastructureRef),
      replicas: [],
      strangers: [],
      etcd: { members: [] },
      toUpdate: [],
      toMark: [],
      toDelete: [],
      blockers: [],
    });
  },
});
