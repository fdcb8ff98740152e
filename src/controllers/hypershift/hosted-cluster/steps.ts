import { autoscalerContainer, autoscalerDeployment } from '../../autoscaler/api/deployment';
import { ignoring } from '../../../api/errors';
import { HYPERSHIFT_FINALIZER } from '../api/names';
import { keyFor, keyOf, MAIN_SERVER } from '../../../api/key';
import { standInEndpoint } from '../../cluster-api/api/endpoint';
import { Clusters } from '../../cluster-api/api/kinds';
import { Namespaces } from '../../../api/kinds/core';
import { HostedClusters, NodePools } from '../api/kinds';
import { Deployments } from '../../../api/kinds/workloads';
import { sameJson } from '../../../api/merge-patch';
import { hasFinalizer, isDeleting, nameOf, withFinalizer, withoutFinalizer } from '../../../api/object';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { capiClusterName } from '../nodepool/child';
import { deletionUnpausesCluster } from '../switches';
import { autoscalerFlags } from './autoscaler-flags';
import { serverNameTaken, startServer } from './control-plane';
import {
  AUTOSCALER_SET,
  AWAITS_CLUSTER,
  CLUSTER_DELETED,
  CLUSTER_UNPAUSED,
  CONTROL_PLANE,
  NAME_TAKEN,
  POOL_DELETED,
  REMOVED,
} from './rules';
import type { Work } from './work';

export const AUTOSCALER_NAME = 'cluster-autoscaler';

function countAutoscaling({ pools }: Work): number {
  return count(pools, ({ spec }) => spec.autoScaling);
}

function provide(reconcile: Reconcile, part: string, send: Parameters<Reconcile['write']>[0]): void {
  reconcile.note(CONTROL_PLANE, { cluster: reconcile.name, part });
  reconcile.write((client) => ignoring('AlreadyExists', () => send(client)));
}

function writeAutoscaler(work: Work, reconcile: Reconcile, replicas: number): void {
  const { cluster, namespace, autoscaler } = work;
  const args = autoscalerFlags(namespace, cluster, reconcile);
  const wanted = autoscalerDeployment({ namespace, name: AUTOSCALER_NAME, args, replicas });
  const about = [keyFor(Deployments, namespace, AUTOSCALER_NAME)];
  reconcile.note(AUTOSCALER_SET, { cluster: reconcile.name, pools: countAutoscaling(work) }, { about });
  reconcile.write((client) =>
    autoscaler
      ? client.patch(Deployments, autoscaler, { spec: wanted.spec })
      : ignoring('AlreadyExists', () => client.create(Deployments, wanted)),
  );
}

export const guards = {
  deleting: ({ cluster }: Work): boolean => isDeleting(cluster),
  nameTaken: ({ cluster }: Work, reconcile: Reconcile): boolean => serverNameTaken(cluster, reconcile),
  lacksFinalizer: ({ cluster }: Work): boolean => !hasFinalizer(cluster, HYPERSHIFT_FINALIZER),
  lacksControlPlane: ({ capiCluster, namespace }: Work, reconcile: Reconcile): boolean =>
    reconcile.nodeServerOf(namespace) === MAIN_SERVER || !capiCluster,
  somePoolAutoscales: (work: Work): Verdict =>
    given(countAutoscaling(work) > 0, { autoscaling: countAutoscaling(work) }),
  autoscalerRuns: ({ autoscaler }: Work): boolean => (autoscaler?.spec.replicas ?? 0) > 0,
  autoscalerAsWanted: ({ autoscaler, cluster, namespace }: Work, reconcile: Reconcile): boolean =>
    autoscaler?.spec.replicas === 1 &&
    sameJson(autoscalerContainer(autoscaler)?.args, autoscalerFlags(namespace, cluster, reconcile)),
  hasLivingPools: ({ living }: Work): boolean => living.length > 0,
  mustUnpause: ({ capiCluster }: Work, reconcile: Reconcile): boolean =>
    capiCluster?.spec?.paused === true && reconcile.switchValue(deletionUnpausesCluster),
  capiClusterDeleting: ({ capiCluster }: Work): boolean => capiCluster !== undefined && isDeleting(capiCluster),
  capiClusterExists: ({ capiCluster }: Work): boolean => capiCluster !== undefined,
};

export const actions = {
  refuse(_: Work, reconcile: Reconcile): void {
    reconcile.note(NAME_TAKEN, { cluster: reconcile.name });
    reconcile.notice(NAME_TAKEN.say({ cluster: reconcile.name }));
  },
  addFinalizer({ cluster }: Work, reconcile: Reconcile): void {
    const metadata = { finalizers: withFinalizer(cluster, HYPERSHIFT_FINALIZER) };
    provide(reconcile, 'a finalizer', (client) => client.patch(HostedClusters, cluster, { metadata }));
  },
  createNamespace({ namespace: name }: Work, reconcile: Reconcile): void {
    provide(reconcile, `namespace ${name}, for its Machines`, (client) =>
      client.create(Namespaces, { metadata: { name } }),
    );
  },
  startServer({ cluster }: Work, reconcile: Reconcile): void {
    provide(reconcile, 'an API server of its own, for its Nodes and Pods', (client) =>
      startServer(client, cluster, reconcile.installation.platform),
    );
  },
  createCluster({ cluster, namespace }: Work, reconcile: Reconcile): void {
    const metadata = { namespace, name: capiClusterName(cluster) };
    provide(reconcile, `the Cluster API Cluster ${metadata.name}`, (client) =>
      client.create(Clusters, { metadata, spec: { controlPlaneEndpoint: standInEndpoint(reconcile.name) } }),
    );
  },
  runAutoscaler: (work: Work, reconcile: Reconcile): void => writeAutoscaler(work, reconcile, 1),
  stopAutoscaler: (work: Work, reconcile: Reconcile): void => writeAutoscaler(work, reconcile, 0),
  deletePool({ living }: Work, reconcile: Reconcile): void {
    const pool = required(living.shift());
    reconcile.note(POOL_DELETED, { cluster: reconcile.name, pool: nameOf(pool) }, { about: [keyOf(NodePools, pool)] });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(NodePools, pool)));
  },
  unpauseForDeletion({ capiCluster }: Work, reconcile: Reconcile): void {
    reconcile.note(CLUSTER_UNPAUSED, { cluster: reconcile.name });
    reconcile.write((client) => client.patch(Clusters, required(capiCluster), { spec: { paused: false } }));
  },
  deleteCapiCluster({ capiCluster }: Work, reconcile: Reconcile): void {
    const cluster = required(capiCluster);
    reconcile.note(CLUSTER_DELETED, { cluster: reconcile.name }, { about: [keyOf(Clusters, cluster)] });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(Clusters, cluster)));
  },
  awaitCapiCluster({ capiCluster }: Work, reconcile: Reconcile): void {
    reconcile.note(AWAITS_CLUSTER, { cluster: reconcile.name, because: [keyOf(Clusters, required(capiCluster))] });
  },
  deleteNamespace({ namespace: name }: Work, reconcile: Reconcile): void {
    reconcile.note(REMOVED, { cluster: reconcile.name, part: `namespace ${name}` });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(Namespaces, { metadata: { name } })));
  },
  release({ cluster }: Work, reconcile: Reconcile): void {
    const metadata = { finalizers: withoutFinalizer(cluster, HYPERSHIFT_FINALIZER) };
    reconcile.note(REMOVED, { cluster: reconcile.name, part: 'its finalizer' });
    reconcile.write((client) => ignoring('NotFound', () => client.patch(HostedClusters, cluster, { metadata })));
  },
};
