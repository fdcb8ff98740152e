import { MapiMachines } from './api/kinds';
import { byProviderId, Nodes, type Node } from '../../api/kinds/node';
import type { MapiMachine } from './api/types';
import { mergePatch } from '../../api/merge-patch';
import { MEBIBYTE, parseQuantity } from '../../api/quantity';
import type { LaunchRequest } from '../../cloud/instance';
import { nodeFor } from '../../cloud/kubelet';
import type { InstanceType } from '../../platforms/platform';
import type { Destination, Restorer } from '../../model/restorer';
import { launchRequest } from './machine/request';

/** The instance exists, so its type is real even if our cloud does not list it. */
function sizeOf({ size, platform, type }: LaunchRequest, node: Node | undefined, world: Destination): InstanceType {
  const known = size ?? world.cloud.instanceType(platform, type);
  if (known) return known;
  const { cpu = '4', memory = '16Gi' } = node?.status?.capacity ?? {};
  world.engine.trace.notices.add(
    `The simulated ${platform} cloud has no instance type "${type}". Restored Machines of that type run with ${cpu} CPUs and ${memory}; add it under instanceTypes to launch more.`,
  );
  const memoryMiB = Math.round((parseQuantity(memory) ?? 0) / MEBIBYTE);
  return { cpu: parseQuantity(cpu) ?? 0, memoryMiB, gpu: 0, arch: 'amd64' };
}

export const restorer: Restorer<MapiMachine> = {
  kind: MapiMachines,
  supply(machine, world, client, put): void {
    const { phase, nodeRef } = machine.status ?? {};
    const nodeServer = world.api.nodeServerOf(machine.metadata.namespace);
    const nodes = world.api.view(nodeServer);
    const node = nodeRef
      ? nodes.get(Nodes, undefined, nodeRef.name)
      : nodes.lookup(Nodes, byProviderId, machine.spec.providerID ?? '')[0];
    const providerId = machine.spec.providerID ?? node?.spec?.providerID;
    const launched = providerId || nodeRef || phase === 'Running' || phase === 'Provisioned';
    // Its Cluster API mirror may have supplied the instance already.
    if (phase === 'Failed' || !launched || world.cloud.withProviderId(providerId)) return;
    const request = launchRequest(machine, world.api.installation, nodeServer);
    const nodeName = node?.metadata.name ?? nodeRef?.name ?? (phase === 'Running' ? request.machine : undefined);
    const size = sizeOf(request, node, world);
    const instance = world.cloud.adopt({ ...request, size }, { providerId, nodeName }, client.origin);
    if (node || !nodeName) return;
    const { creationTimestamp } = machine.metadata;
    put(
      Nodes,
      mergePatch(nodeFor(world.api, instance), { metadata: { creationTimestamp, uid: nodeRef?.uid } }),
      nodeServer,
    );
  },
};
