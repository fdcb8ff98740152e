import { keyFor, keyOf, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { controllerOf, isDeleting, labelOf } from '../../../api/object';
import { MINUTE } from '../../../engine/duration';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { asClusterPart, findReferred } from '../api/contract';
import { isInfraMachineKind } from '../api/infrastructure';
import { Clusters, MachineDeployments } from '../api/kinds';
import { CLUSTER_FINALIZER, CLUSTER_NAME_LABEL, CONTROL_PLANE_GROUP, INFRA_GROUP } from '../api/names';
import { open } from '../common/opening';
import { chart } from './chart';
import { DESCENDANT_KINDS } from './deletion';
import { absentInfrastructureReports } from './switches';
import type { Work } from './work';

function mayBePart(kind: Kind): boolean {
  const { group } = kind;
  if (group === CONTROL_PLANE_GROUP || kind.kind.endsWith('ControlPlane')) return true;
  return group === INFRA_GROUP && !isInfraMachineKind(kind);
}

function clustersReferring({ object, server }: WatchEvent, around: Surroundings): Key[] {
  const { name, namespace } = object.metadata;
  return around
    .viewOf(server)
    .list(Clusters, namespace)
    .filter(({ spec }) =>
      [spec?.infrastructureRef, spec?.controlPlaneRef].some((to) => to?.kind === object.kind && to.name === name),
    )
    .map((cluster) => keyOf(Clusters, cluster, server));
}

/** A deleting Cluster polls for its sets and Machines. To wake it when the last has gone lets a run settle meanwhile. */
function clusterAbove({ verb, kind, object, server }: WatchEvent, around: Surroundings): Key[] {
  const { namespace } = object.metadata;
  const name = labelOf(object, CLUSTER_NAME_LABEL) ?? '';
  if (kind === MachineDeployments) return [keyFor(Clusters, namespace, name, server)];
  if (verb === 'update' && controllerOf(object)) return [];
  const cluster = around.viewOf(server).get(Clusters, namespace, name);
  return cluster && isDeleting(cluster) ? [keyOf(Clusters, cluster, server)] : [];
}

export default defineController<Work>({
  name: 'capi-cluster',
  title: 'Cluster controller',
  about: 'Reports on a Cluster API Cluster, and takes it apart in order when it is deleted.',
  chart,
  reconciles: Clusters,
  restMs: ({ restMs }) => restMs,
  resyncMs: 10 * MINUTE,
  watches: [watch((kind) => DESCENDANT_KINDS.includes(kind), clusterAbove), watch(mayBePart, clustersReferring)],
  begin(reconcile: Reconcile): Work | undefined {
    const cluster = reconcile.own(Clusters);
    if (!cluster) return undefined;
    const parts = {
      infrastructure: asClusterPart(findReferred(reconcile, reconcile.namespace, cluster.spec?.infrastructureRef)),
      controlPlane: asClusterPart(findReferred(reconcile, reconcile.namespace, cluster.spec?.controlPlaneRef)),
    };
    const unclaimed = Object.values(parts).flatMap((part) => (part && !controllerOf(part.object) ? [part] : []));
    // A Cluster that names neither part stands in for one that has both, as in every starting cluster.
    const lacksInfrastructure = cluster.spec?.controlPlaneRef && !cluster.spec.infrastructureRef;
    return open(cluster, reconcile, CLUSTER_FINALIZER, reconcile.name, {
      parts,
      reported: lacksInfrastructure ? reconcile.switchValue(absentInfrastructureReports) : 'flagAndCondition',
      unclaimed,
      descendants: [],
      children: [],
    });
  },
});
