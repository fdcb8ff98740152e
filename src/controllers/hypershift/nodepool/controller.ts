import type { Machine } from '../../cluster-api/api/types';
import { controlPlaneNamespace, CORE_CONFIGS, MIRRORED_CONFIG, OPERATOR_CONFIG } from '../api/names';
import type { NodePool } from '../api/types';
import { keyOf, MAIN_SERVER, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../../cluster-api/api/kinds';
import { ConfigMaps, Secrets } from '../../../api/kinds/core';
import { CapiHealthChecks } from '../../cluster-api/api/health-check';
import { HostedClusters, NodePools } from '../api/kinds';
import { isInfraTemplateKind } from '../../cluster-api/api/infrastructure';
import { SECOND } from '../../../engine/duration';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { byPool, parentPoolKeys, poolId, poolsOf } from '../pools';
import { PROVIDERS } from '../scale-from-zero/provider';
import { chart } from './chart';
import { childKind, type Work } from './work';

const CHILD_KINDS = [MachineDeployments.id, CapiMachineSets.id, CapiHealthChecks.id, Secrets.id];

function keysOf(pools: NodePool[]): Key[] {
  return pools.map((pool) => keyOf(NodePools, pool));
}

/** A new install restarts the operator, which then looks at every pool. */
function poolsUsing({ object: { metadata }, server }: WatchEvent, around: Surroundings): Key[] {
  const view = around.viewOf(server);
  if (metadata.namespace === OPERATOR_CONFIG.namespace) return keysOf(view.list(NodePools));
  const uses = ({ metadata: { namespace }, spec }: NodePool): boolean => {
    if (controlPlaneNamespace(namespace, spec.clusterName) === metadata.namespace)
      return (
        Object.values<string>(CORE_CONFIGS).includes(metadata.name) || metadata.labels?.[MIRRORED_CONFIG] !== undefined
      );
    const cluster = view.get(HostedClusters, namespace, spec.clusterName)?.spec;
    const bundles = [cluster?.additionalTrustBundle, cluster?.configuration?.proxy?.trustedCA];
    const named = [...(spec.config ?? []), ...(spec.tuningConfig ?? []), ...bundles];
    return namespace === metadata.namespace && named.some((one) => one?.name === metadata.name);
  };
  return keysOf(view.list(NodePools).filter(uses));
}

/** Upstream watches no Machine. These two changes stand for the ignition server's write, and for a deletion's retries. */
function onMachine({ verb, object, previous }: WatchEvent<Machine>): Key[] {
  return verb === 'delete' || object.spec.providerID !== previous?.spec.providerID ? parentPoolKeys(object) : [];
}

export default defineController<Work>({
  name: 'nodepool',
  title: 'NodePool controller',
  about: "Turns a NodePool into Cluster API objects, and reports their progress in the pool's status.",
  chart,
  companions: PROVIDERS.map((provider) => provider.chart),
  reconciles: NodePools,
  watches: [
    watch(
      (kind: Kind) => CHILD_KINDS.includes(kind.id) || isInfraTemplateKind(kind),
      ({ object }) => parentPoolKeys(object),
    ),
    watch(HostedClusters, ({ object, server }, around) => keysOf(poolsOf(around.viewOf(server), object))),
    watch(ConfigMaps, poolsUsing),
    watch(CapiMachines, onMachine),
  ],
  backoff: { baseMs: SECOND, maxMs: 10 * SECOND },
  begin(reconcile: Reconcile): Work | undefined {
    const pool = reconcile.own(NodePools);
    if (!pool || reconcile.server !== MAIN_SERVER) return undefined;
    const namespace = controlPlaneNamespace(reconcile.namespace, pool.spec.clusterName);
    return {
      stored: pool,
      pool,
      namespace,
      cluster: reconcile.view.get(HostedClusters, reconcile.namespace, pool.spec.clusterName),
      child: reconcile.view.get(childKind(pool), namespace, reconcile.name),
      machines: reconcile.view.lookup(CapiMachines, byPool, poolId(pool)),
      staleMirrors: [],
      missingSecrets: [],
      unusedTemplates: [],
      unlabelled: [],
      leftovers: [],
    };
  },
});
