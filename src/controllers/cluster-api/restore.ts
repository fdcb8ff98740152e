import type { Client } from '../../api/client';
import { asClusterPart, asInfraMachineKind, asTemplate, findReferred } from './api/contract';
import { CLUSTER_NAME_LABEL, infraFinalizer } from './api/names';
import type { InfraMachine, Machine, Template } from './api/types';
import { apiVersionOf, type Kind } from '../../api/kind';
import { CapiMachines, CapiMachineSets } from './api/kinds';
import { byProviderId, Nodes } from '../../api/kinds/node';
import { ASSUMED_SIZE } from '../machine-api/api/provider-spec';
import { mergePatch } from '../../api/merge-patch';
import { controllerOf, controllerReference, groupOf, type Manifest, type Named } from '../../api/object';
import { nodeFor, reportReadiness } from '../../cloud/kubelet';
import type { Destination, Restorer } from '../../model/restorer';
import { eitherCondition } from './common/closing';
import { infraTemplateOf } from './common/template';
import { launchRequest } from './infrastructure/request';

function controlPlaneTemplateOf(machine: Machine, around: Parameters<typeof findReferred>[0]): Template | undefined {
  const { namespace } = machine.metadata;
  const owner = controllerOf(machine);
  const plane =
    owner && asClusterPart(findReferred(around, namespace, { ...owner, apiGroup: groupOf(owner.apiVersion) }));
  const found = findReferred(around, namespace, plane?.object.spec?.machineTemplate?.spec?.infrastructureRef);
  return found && asTemplate(found);
}

/** What the Machine's owner would have cloned for it. */
function impliedInfra(
  machine: Machine,
  kind: Kind<InfraMachine>,
  { api }: Destination,
  { view }: Client,
): Manifest<InfraMachine> & Named & { kind: string } {
  const { namespace, creationTimestamp } = machine.metadata;
  const set = view.get(CapiMachineSets, namespace, controllerOf(machine)?.name ?? '');
  const around = { view, catalog: api.catalog };
  const template = set ? infraTemplateOf(set, around) : controlPlaneTemplateOf(machine, around);
  const metadata = {
    name: machine.spec.infrastructureRef.name,
    namespace,
    creationTimestamp,
    labels: { [CLUSTER_NAME_LABEL]: machine.spec.clusterName },
    finalizers: [infraFinalizer(kind.kind)],
    ownerReferences: [controllerReference(machine)],
  };
  return { kind: kind.kind, metadata, spec: template?.spec?.template?.spec ?? {} };
}

export const restorer: Restorer<Machine> = {
  kind: CapiMachines,
  supply(machine, world, client, put): void {
    const { api, cloud } = world;
    const { apiGroup, kind: kindName, name } = machine.spec.infrastructureRef;
    const kind = asInfraMachineKind(
      api.catalog.ensure({
        apiVersion: apiVersionOf(apiGroup, 'v1beta1'),
        kind: kindName,
      }),
    );
    const loaded = client.view.get(kind, machine.metadata.namespace, name);
    const infra = loaded ?? impliedInfra(machine, kind, world, client);
    const { nodeRef, phase, deprecated } = machine.status ?? {};
    const providerId = machine.spec.providerID ?? infra.spec?.providerID;
    const failed = phase === 'Failed' && !nodeRef;
    if (failed || !(providerId ?? nodeRef)) {
      // It has no instance. Unless it has failed, the provider now launches one.
      const status = {
        failureMessage: deprecated?.v1beta1?.failureMessage ?? 'The Machine had failed when it was loaded',
      };
      if (!loaded) put(kind, failed ? { ...infra, status } : infra);
      return;
    }
    const request = launchRequest(infra, machine, api);
    const nodes = api.view(request.nodeServer);
    const node =
      nodes.get(Nodes, undefined, nodeRef?.name ?? '') ?? nodes.lookup(Nodes, byProviderId, providerId ?? '')[0];
    const known = { providerId: providerId ?? node?.spec?.providerID, nodeName: nodeRef?.name ?? node?.metadata.name };
    const size = request.size ?? cloud.instanceType(request.platform, request.type) ?? ASSUMED_SIZE;
    const instance = cloud.withProviderId(known.providerId) ?? cloud.adopt({ ...request, size }, known, client.origin);
    const spec = { providerID: instance.providerId };
    if (!loaded) put(kind, mergePatch(infra, { spec, status: { ready: true, instanceState: 'running' } }));
    if (!machine.spec.providerID) client.patch(CapiMachines, machine, { spec });
    if (node && !node.spec?.providerID) client.on(request.nodeServer).patch(Nodes, node, { spec });
    if (node || !nodeRef) return;
    const { creationTimestamp } = machine.metadata;
    const fresh = nodeFor(api, instance);
    const conditions = fresh.status?.conditions?.map((condition) => ({
      ...condition,
      lastTransitionTime: creationTimestamp,
    }));
    put(Nodes, mergePatch(fresh, { metadata: { creationTimestamp }, status: { conditions } }), request.nodeServer);
    const health = (eitherCondition(machine, 'NodeReady') ?? eitherCondition(machine, 'NodeHealthy'))?.status ?? 'True';
    if (health !== 'True') reportReadiness(api, request.nodeServer, nodeRef.name, health, client.origin);
  },
};
