import { CONTROL_PLANE_GROUP, REVISION_ANNOTATION, SET_FINALIZER } from '../api/names';
import type { ClusterPart } from '../api/types';
import { keyOf } from '../../../api/key';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../api/kinds';
import { annotationOf } from '../../../api/object';
import { defineController, restForSize, watch, watchOwned } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { watchOrphans } from '../common/members';
import { open, watchPausing } from '../common/opening';
import { deploymentOf } from '../common/template';
import { chart } from './chart';
import { setsWatchDeployment } from './switches';
import type { Work } from './work';

export default defineController<Work>({
  name: 'capi-machineset',
  title: 'MachineSet controller',
  about: 'Creates and deletes Cluster API Machines until a set has as many as it wants.',
  chart,
  reconciles: CapiMachineSets,
  // A real reconcile applies each changed Machine and its infrastructure object, needed or not. That leaves
  // the deployment time to finish with one status write before the next arrives.
  restMs: ({ machines, restMs }) => Math.max(restMs, 25 + restForSize(machines.length)),
  watches: [
    watchOwned(CapiMachines, CapiMachineSets),
    watchOrphans(CapiMachines, CapiMachineSets),
    watchPausing(CapiMachineSets),
    // A set that fails a preflight check polls. To wake it when a version moves lets a run settle meanwhile.
    watch<ClusterPart>(
      ({ group }) => group === CONTROL_PLANE_GROUP,
      ({ object, previous, server }, around) =>
        object.spec?.version === previous?.spec?.version && object.status?.version === previous?.status?.version
          ? []
          : around
              .viewOf(server)
              .list(CapiMachineSets, object.metadata.namespace)
              .map((set) => keyOf(CapiMachineSets, set, server)),
    ),
    // A set reads only its deployment's spec and revision, so a status write need not wake it.
    watch(MachineDeployments, ({ object, previous, server }, around) =>
      (object.spec === previous?.spec &&
        annotationOf(object, REVISION_ANNOTATION) === annotationOf(previous, REVISION_ANNOTATION)) ||
      !around.profileOf(server, object.metadata.namespace).switchValue(setsWatchDeployment)
        ? []
        : around
            .viewOf(server)
            .ownedBy(CapiMachineSets, object)
            .map((set) => keyOf(CapiMachineSets, set, server)),
    ),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const set = reconcile.own(CapiMachineSets);
    if (!set) return undefined;
    return open(set, reconcile, SET_FINALIZER, set.spec.clusterName, {
      deployment: deploymentOf(set, reconcile.view),
      claimed: [],
      machines: [],
      orphans: [],
      remediated: 0,
      handedOver: [],
      toDelete: [],
      created: 0,
    });
  },
});
