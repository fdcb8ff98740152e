import { autoscalerContainer, autoscalerDeployment } from '../../../api/autoscaling/deployment';
import { withConditions } from '../../../api/conditions';
import { ignoring } from '../../../api/errors';
import { HYPERSHIFT_FINALIZER } from '../../../api/hypershift/names';
import type { HostedCluster, NodePool } from '../../../api/hypershift/types';
import { keyFor, keyOf, MAIN_SERVER, type Key } from '../../../api/key';
import { Clusters } from '../../../api/kinds/cluster-api';
import { Namespaces } from '../../../api/kinds/core';
import { HostedClusters, NodePools } from '../../../api/kinds/hypershift';
import { Deployments, type Deployment } from '../../../api/kinds/workloads';
import { sameJson } from '../../../api/merge-patch';
import { hasFinalizer, isDeleting, nameOf, withFinalizer, withoutFinalizer } from '../../../api/object';
import { count } from '../../../engine/order';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
import { capiClusterName } from '../nodepool/child';
import { versionInTag } from '../nodepool/target';
import { autoscalerFlags } from './autoscaler-flags';
import { serverNameTaken, startServer } from './control-plane';
import { AUTOSCALER_SET, AWAITS_POOLS, CONTROL_PLANE, NAME_TAKEN, POOL_DELETED, REMOVED } from './rules';

export const AUTOSCALER_NAME = 'cluster-autoscaler';

export interface Work {
  cluster: HostedCluster;
  /** The control-plane namespace. */
  namespace: string;
  pools: NodePool[];
  /** The pools that are not yet being deleted. */
  living: NodePool[];
  autoscaler: Deployment | undefined;
}

function countAutoscaling({ pools }: Work): number {
  return count(pools, ({ spec }): unknown => spec.autoScaling);
}

function provide(pass: Pass, part: string, send: Parameters<Pass['write']>[0]): void {
  pass.note(CONTROL_PLANE, { cluster: pass.name, part });
  pass.write((client): unknown => ignoring('AlreadyExists', (): unknown => send(client)));
}

function writeAutoscaler(work: Work, pass: Pass, replicas: number): void {
  const { cluster, namespace, autoscaler } = work;
  const args = autoscalerFlags(namespace, cluster.spec.autoscaling);
  const wanted = autoscalerDeployment({ namespace, name: AUTOSCALER_NAME, args, replicas });
  const about = [keyFor(Deployments, namespace, AUTOSCALER_NAME)];
  pass.note(AUTOSCALER_SET, { cluster: pass.name, pools: countAutoscaling(work) }, { about });
  pass.write((client): unknown =>
    autoscaler
      ? client.patch(Deployments, autoscaler, { spec: wanted.spec })
      : ignoring('AlreadyExists', (): unknown => client.create(Deployments, wanted)),
  );
}

export const guards = {
  deleting: ({ cluster }: Work): boolean => isDeleting(cluster),
  nameTaken: ({ cluster }: Work, pass: Pass): boolean => serverNameTaken(cluster, pass),
  lacksFinalizer: ({ cluster }: Work): boolean => !hasFinalizer(cluster, HYPERSHIFT_FINALIZER),
  lacksControlPlane: ({ cluster, namespace }: Work, pass: Pass): boolean =>
    pass.nodeServerOf(namespace) === MAIN_SERVER || !pass.view.get(Clusters, namespace, capiClusterName(cluster)),
  statusStale: ({ cluster: { spec, status } }: Work): boolean =>
    !status?.kubeconfig || status.version?.history?.[0]?.image !== spec.release.image,
  somePoolAutoscales: (work: Work): Verdict =>
    given(countAutoscaling(work) > 0, { autoscaling: countAutoscaling(work) }),
  autoscalerRuns: ({ autoscaler }: Work): boolean => (autoscaler?.spec.replicas ?? 0) > 0,
  autoscalerAsWanted: ({ autoscaler, cluster, namespace }: Work): boolean =>
    autoscaler?.spec.replicas === 1 &&
    sameJson(autoscalerContainer(autoscaler)?.args, autoscalerFlags(namespace, cluster.spec.autoscaling)),
  hasLivingPools: ({ living }: Work): boolean => living.length > 0,
  poolsRemain: ({ pools }: Work): Verdict => given(pools.length > 0, { pools: pools.length }),
};

export const actions = {
  refuse(_: Work, pass: Pass): void {
    pass.note(NAME_TAKEN, { cluster: pass.name });
    pass.notice(NAME_TAKEN.say({ cluster: pass.name }));
  },
  addFinalizer({ cluster }: Work, pass: Pass): void {
    const metadata = { finalizers: withFinalizer(cluster, HYPERSHIFT_FINALIZER) };
    provide(pass, 'a finalizer', (client): unknown => client.patch(HostedClusters, cluster, { metadata }));
  },
  createNamespace({ namespace: name }: Work, pass: Pass): void {
    provide(pass, `namespace ${name}, for its Machines`, (client): unknown =>
      client.create(Namespaces, { metadata: { name } }),
    );
  },
  startServer({ cluster }: Work, pass: Pass): void {
    provide(pass, 'an API server of its own, for its Nodes and Pods', (client): void => startServer(client, cluster));
  },
  createCluster({ cluster, namespace }: Work, pass: Pass): void {
    const metadata = { namespace, name: capiClusterName(cluster) };
    provide(pass, `the Cluster API Cluster ${metadata.name}`, (client): unknown =>
      client.patchStatus(Clusters, client.create(Clusters, { metadata, spec: {} }), { phase: 'Provisioned' }),
    );
  },
  writeStatus({ cluster }: Work, pass: Pass): void {
    const { image } = cluster.spec.release;
    const conditions = withConditions(
      cluster.status?.conditions,
      [
        { type: 'Available', status: 'True', reason: 'AsExpected', message: 'The hosted control plane is available' },
        { type: 'Progressing', status: 'False', reason: 'AsExpected' },
      ],
      pass.now,
    );
    const version = { history: [{ state: 'Completed', version: versionInTag(image) ?? '', image }] };
    const status = { conditions, version, kubeconfig: { name: `${pass.name}-admin-kubeconfig` } };
    provide(pass, 'its status', (client): unknown => client.patchStatus(HostedClusters, cluster, status));
  },
  runAutoscaler: (work: Work, pass: Pass): void => writeAutoscaler(work, pass, 1),
  stopAutoscaler: (work: Work, pass: Pass): void => writeAutoscaler(work, pass, 0),
  deletePool({ living }: Work, pass: Pass): void {
    const pool = living.shift() as NodePool;
    pass.note(POOL_DELETED, { cluster: pass.name, pool: nameOf(pool) }, { about: [keyOf(NodePools, pool)] });
    pass.write((client): unknown => ignoring('NotFound', (): unknown => client.delete(NodePools, pool)));
  },
  awaitPools({ pools }: Work, pass: Pass): void {
    const about = pools.map((pool): Key => keyOf(NodePools, pool));
    pass.note(AWAITS_POOLS, { cluster: pass.name, pools: pools.length }, { about });
  },
  deleteNamespace({ namespace: name }: Work, pass: Pass): void {
    pass.note(REMOVED, { cluster: pass.name, part: `namespace ${name}` });
    pass.write((client): unknown =>
      ignoring('NotFound', (): unknown => client.delete(Namespaces, { metadata: { name } })),
    );
  },
  release({ cluster }: Work, pass: Pass): void {
    const metadata = { finalizers: withoutFinalizer(cluster, HYPERSHIFT_FINALIZER) };
    pass.note(REMOVED, { cluster: pass.name, part: 'its finalizer' });
    pass.write((client): unknown =>
      ignoring('NotFound', (): unknown => client.patch(HostedClusters, cluster, { metadata })),
    );
  },
};
