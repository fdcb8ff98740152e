import type { Client } from '../../api/client';
import { apiVersionOf } from '../../api/kind';
import type { KubeObject } from '../../api/object';
import type { Destination, Put, Restorer } from '../../model/restorer';
import { findReferred } from './api/contract';
import { standInEndpoint } from './api/endpoint';
import { CapiHealthChecks, type CapiHealthCheck } from './api/health-check';
import { CapiMachines, CapiMachineSets, Clusters, MachineDeployments } from './api/kinds';
import type { Cluster, Machine, MachineSet, ObjectReference } from './api/types';

// A dump rarely holds all that its objects refer to. On the cluster that it came from, those were there.

export function supplyReferred(
  { metadata: { namespace } }: KubeObject,
  reference: ObjectReference | undefined,
  { api: { catalog } }: Destination,
  { view }: Client,
  put: Put,
): void {
  if (!reference || findReferred({ catalog, view }, namespace, reference)) return;
  const kind = catalog.ensure({ apiVersion: apiVersionOf(reference.apiGroup, 'v1beta1'), kind: reference.kind });
  put(kind, { metadata: { namespace, name: reference.name }, spec: {} });
}

function supplyCluster(
  { metadata: { namespace }, spec: { clusterName: name } }: Machine | MachineSet | CapiHealthCheck,
  _: Destination,
  { view }: Client,
  put: Put,
): void {
  if (!view.get(Clusters, namespace, name))
    put(Clusters, { metadata: { namespace, name }, spec: { controlPlaneEndpoint: standInEndpoint(name) } });
}

function supplyForMachines(object: Machine | MachineSet, ...rest: [Destination, Client, Put]): void {
  const { bootstrap } = 'template' in object.spec ? object.spec.template.spec : object.spec;
  supplyCluster(object, ...rest);
  supplyReferred(object, bootstrap.configRef, ...rest);
}

function supplyParts(cluster: Cluster, ...rest: [Destination, Client, Put]): void {
  for (const reference of [cluster.spec?.infrastructureRef, cluster.spec?.controlPlaneRef])
    supplyReferred(cluster, reference, ...rest);
}

export const referenceRestorers: readonly Restorer[] = [
  { kind: CapiMachines, supply: supplyForMachines },
  { kind: CapiMachineSets, supply: supplyForMachines },
  { kind: MachineDeployments, supply: supplyForMachines },
  { kind: CapiHealthChecks, supply: supplyCluster },
  { kind: Clusters, supply: supplyParts },
];
