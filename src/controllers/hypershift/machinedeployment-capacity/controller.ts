import { NODE_POOL_KEY, OPERATOR_CONFIG } from '../api/names';
import { keyOf, type Key } from '../../../api/key';
import { MachineDeployments } from '../../cluster-api/api/kinds';
import { ConfigMaps } from '../../../api/kinds/core';
import { NodePools } from '../api/kinds';
import { AWSMachineTemplates } from '../../cluster-api/api/infrastructure';
import { annotationOf, isDeleting, type KubeObject } from '../../../api/object';
import { capacityWriter } from '../scale-from-zero/support';
import { defineController, watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { byPool, parentPool, poolId } from '../pools';
import { chart } from './chart';
import { regionTypes, type Work } from './steps';

function keysOf(deployments: KubeObject[]): Key[] {
  return deployments.map((deployment) => keyOf(MachineDeployments, deployment));
}

export default defineController<Work>({
  name: 'machinedeployment-capacity',
  title: 'Capacity writer for MachineDeployments',
  about: "Tells the autoscaler the size of an AWS pool's machines, but only on a MachineDeployment.",
  chart,
  companions: [regionTypes],
  runsIn: ({ hostedProfile }) => capacityWriter(hostedProfile) === 'machineDeploymentsOnly',
  reconciles: MachineDeployments,
  watches: [
    watch(NodePools, ({ object, previous, server }, around) =>
      object.spec === previous?.spec
        ? []
        : keysOf(around.viewOf(server).lookup(MachineDeployments, byPool, poolId(object))),
    ),
    watch(AWSMachineTemplates, ({ object, server }, around) =>
      keysOf(around.viewOf(server).lookup(MachineDeployments, byPool, annotationOf(object, NODE_POOL_KEY) ?? '')),
    ),
    watch(ConfigMaps, ({ object, server }, around) =>
      object.metadata.namespace === OPERATOR_CONFIG.namespace
        ? keysOf(around.viewOf(server).list(MachineDeployments))
        : [],
    ),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const deployment = reconcile.own(MachineDeployments);
    const parent = parentPool(deployment);
    if (!deployment || !parent || isDeleting(deployment)) return undefined;
    const { kind, name } = deployment.spec.template.spec.infrastructureRef;
    return {
      deployment,
      pool: reconcile.view.get(NodePools, parent.namespace, parent.name),
      template:
        kind === AWSMachineTemplates.kind
          ? reconcile.view.get(AWSMachineTemplates, reconcile.namespace, name)
          : undefined,
    };
  },
});
