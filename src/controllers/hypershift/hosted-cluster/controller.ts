import { controlPlaneNamespace } from '../api/names';
import { keyFor, keyOf, MAIN_SERVER, type Key } from '../../../api/key';
import { HostedClusters, NodePools } from '../api/kinds';
import { Secrets } from '../../../api/kinds/core';
import { Deployments } from '../../../api/kinds/workloads';
import { isDeleting } from '../../../api/object';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { Clusters } from '../../cluster-api/api/kinds';
import { capiClusterName } from '../nodepool/child';
import { poolsOf } from '../pools';
import { chart } from './chart';
import { AUTOSCALER_NAME } from './steps';
import type { Work } from './work';

function clustersAround({ object: { metadata }, server }: WatchEvent, around: Surroundings): Key[] {
  return around
    .viewOf(server)
    .list(HostedClusters)
    .filter(
      (cluster) => controlPlaneNamespace(cluster.metadata.namespace, cluster.metadata.name) === metadata.namespace,
    )
    .map((cluster) => keyOf(HostedClusters, cluster, server));
}

export default defineController<Work>({
  name: 'hosted-cluster',
  title: 'HostedCluster controller',
  about: 'Gives each hosted cluster its API server, and runs its autoscaler while some NodePool autoscales.',
  chart,
  reconciles: HostedClusters,
  watches: [
    watch(NodePools, ({ verb, object: { metadata, spec }, previous, server }): Key[] =>
      verb !== 'update' || spec.autoScaling !== previous?.spec.autoScaling
        ? [keyFor(HostedClusters, metadata.namespace, spec.clusterName, server)]
        : [],
    ),
    watch(Deployments, (event, around) =>
      event.object.metadata.name === AUTOSCALER_NAME ? clustersAround(event, around) : [],
    ),
    watch(Clusters, (event, around) => (event.verb === 'delete' ? clustersAround(event, around) : [])),
    watch(Secrets, ({ object: { metadata }, server }, around): Key[] =>
      around
        .viewOf(server)
        .list(HostedClusters, metadata.namespace)
        .filter(({ spec }) => spec.sshKey?.name === metadata.name)
        .map((cluster) => keyOf(HostedClusters, cluster, server)),
    ),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const cluster = reconcile.own(HostedClusters);
    if (!cluster || reconcile.server !== MAIN_SERVER) return undefined;
    const namespace = controlPlaneNamespace(reconcile.namespace, reconcile.name);
    const pools = poolsOf(reconcile.view, cluster);
    const living = pools.filter((pool) => !isDeleting(pool));
    return {
      cluster,
      namespace,
      pools,
      living,
      capiCluster: reconcile.view.get(Clusters, namespace, capiClusterName(cluster)),
      configsWritten: [],
      autoscaler: reconcile.view.get(Deployments, namespace, AUTOSCALER_NAME),
    };
  },
});
