import type { Client } from '../../api/client';
import { isFalse } from '../../api/conditions';
import { ConfigMaps } from '../../api/kinds/core';
import {
  annotationOf,
  byCreation,
  controllerOf,
  controllerReference,
  isDeleting,
  labelOf,
  nameOf,
} from '../../api/object';
import { required } from '../../engine/required';
import type { Destination, Put, Restorer } from '../../model/restorer';
import { KubeadmConfigs } from '../cluster-api/api/bootstrap';
import { asClusterPart, findReferred } from '../cluster-api/api/contract';
import { standInEndpoint } from '../cluster-api/api/endpoint';
import { CapiMachines, Clusters } from '../cluster-api/api/kinds';
import {
  CLONED_FROM_KIND_ANNOTATION,
  CLONED_FROM_NAME_ANNOTATION,
  CLUSTER_NAME_LABEL,
  CONTROL_PLANE_LABEL,
  MACHINE_FINALIZER,
} from '../cluster-api/api/names';
import { oldStatusOf } from '../cluster-api/api/old-status';
import type { Cluster, Machine } from '../cluster-api/api/types';
import { failureDomainsOf } from '../cluster-api/cluster/domains';
import { restorer as machineRestorer } from '../cluster-api/restore';
import { supplyReferred } from '../cluster-api/restore-references';
import { COMPARING_MOST, configFor, hasStackedEtcd, matchesConfig } from './api/config';
import { KubeadmControlPlanes } from './api/kinds';
import { clusterNameOf, controlPlaneMachines, etcdOf, rosterOf } from './api/members';
import { CLEANUP_HOOK } from './api/names';
import type { KubeadmControlPlane } from './api/types';

// A dump of a running control plane implies its Cluster, its Machines, what they were made from, and etcd.

function wasRunning({ status }: KubeadmControlPlane): boolean {
  return status?.initialization?.controlPlaneInitialized === true;
}

/** How many of its Machines it said were out of date. */
function outdatedCount(plane: KubeadmControlPlane): number {
  const { replicas = 0, upToDateReplicas = oldStatusOf(plane)?.updatedReplicas ?? replicas } = plane.status ?? {};
  return replicas - upToDateReplicas;
}

function supplyCluster(plane: KubeadmControlPlane, client: Client, put: Put): Cluster {
  const { namespace, creationTimestamp } = plane.metadata;
  const controlPlaneRef = { apiGroup: KubeadmControlPlanes.group, kind: plane.kind, name: nameOf(plane) };
  const naming = client.view
    .list(Clusters, namespace)
    .find(({ spec }) => spec?.controlPlaneRef?.kind === plane.kind && spec.controlPlaneRef.name === nameOf(plane));
  if (naming) return naming;
  const [machine] = client.view.ownedBy(CapiMachines, plane);
  const name =
    clusterNameOf(plane) ??
    labelOf(plane, CLUSTER_NAME_LABEL) ??
    machine?.spec.clusterName ??
    nameOf(plane).replace(/-control-?plane$/, '');
  const cluster =
    client.view.get(Clusters, namespace, name) ??
    put(Clusters, {
      metadata: { namespace, name, creationTimestamp },
      spec: { controlPlaneEndpoint: standInEndpoint(name) },
    });
  if (cluster.spec?.controlPlaneRef) return cluster;
  const { apiGroup, kind } = required(plane.spec.machineTemplate).spec.infrastructureRef;
  const implied = { apiGroup, kind: kind.replace(/MachineTemplate$/, 'Cluster'), name };
  const infrastructureRef = cluster.spec?.infrastructureRef ?? implied;
  return client.patch(Clusters, cluster, { spec: { controlPlaneRef, infrastructureRef } });
}

function supplyMachines(plane: KubeadmControlPlane, cluster: Cluster, ...rest: [Destination, Client, Put]): void {
  const [world, client, put] = rest;
  const { namespace, creationTimestamp, uid } = plane.metadata;
  const { apiGroup, kind } = required(plane.spec.machineTemplate).spec.infrastructureRef;
  const domains = cluster.status?.failureDomains?.filter(({ controlPlane }) => controlPlane) ?? [];
  for (let index = 0; index < (plane.status?.replicas ?? 0); index++) {
    const { random } = world.engine;
    const name = `${nameOf(plane)}-${random.nameSuffix(`${uid}/${index}`)}`;
    const machine = put(CapiMachines, {
      metadata: {
        name,
        namespace,
        creationTimestamp,
        labels: { [CONTROL_PLANE_LABEL]: '' },
        finalizers: [MACHINE_FINALIZER],
        ownerReferences: [controllerReference(plane)],
      },
      spec: {
        clusterName: nameOf(cluster),
        version: (index < outdatedCount(plane) && plane.status?.version) || plane.spec.version,
        failureDomain: domains[index % domains.length]?.name,
        infrastructureRef: { apiGroup, kind: kind.replace(/Template$/, ''), name },
        bootstrap: {
          configRef: { apiGroup: KubeadmConfigs.group, kind: KubeadmConfigs.kind, name },
          dataSecretName: name,
        },
      },
      status: { phase: 'Running', nodeRef: { name } },
    });
    supplyReferred(machine, machine.spec.bootstrap.configRef, ...rest);
    machineRestorer.supply(machine, ...rest);
    supplyOrigins(machine, world, client);
  }
}

/** Without a report of its own, the oldest Machines are the ones that the control plane counted as out of date. */
function wasOutdated(machine: Machine, plane: KubeadmControlPlane, { view }: Client): boolean {
  const { conditions } = machine.status ?? {};
  if (conditions?.some(({ type }) => type === 'UpToDate')) return isFalse(conditions, 'UpToDate');
  const older = view.ownedBy(CapiMachines, plane).filter((other) => byCreation(other, machine) < 0);
  return older.length < outdatedCount(plane);
}

/** Makes a Machine compare with its control plane as it did where it came from, and as changes to that will. */
function supplyOrigins(machine: Machine, { api: { catalog } }: Destination, client: Client): void {
  const { namespace } = machine.metadata;
  const { view } = client;
  const plane = view.get(KubeadmControlPlanes, namespace, controllerOf(machine)?.name ?? '');
  if (!plane?.spec.machineTemplate || labelOf(machine, CONTROL_PLANE_LABEL) === undefined) return;
  const outdated = wasOutdated(machine, plane, client);
  const config = view.get(KubeadmConfigs, namespace, machine.spec.bootstrap.configRef?.name ?? '');
  // The bootstrap provider adds much to a real one, which upstream's comparison knows to leave out.
  if (
    config &&
    !matchesConfig(plane, config.spec, COMPARING_MOST) &&
    (!outdated || Object.keys(config.spec ?? {}).length === 0)
  )
    client.update(KubeadmConfigs, { ...config, spec: configFor(plane, 'join') });
  const infra = findReferred({ catalog, view }, namespace, machine.spec.infrastructureRef);
  if (!infra || annotationOf(infra.object, CLONED_FROM_NAME_ANNOTATION)) return;
  const { apiGroup, kind, name } = plane.spec.machineTemplate.spec.infrastructureRef;
  const annotations = {
    [CLONED_FROM_NAME_ANNOTATION]: outdated && machine.spec.version === plane.spec.version ? `${name}-earlier` : name,
    [CLONED_FROM_KIND_ANNOTATION]: `${kind}.${apiGroup}`,
  };
  client.patch(infra.kind, infra.object, { metadata: { annotations } });
}

/** Every Machine with a Node becomes a voter, unless it is deleting and past the hook. */
function supplyEtcd(saved: KubeadmControlPlane, client: Client): void {
  const { view } = client;
  const plane = view.get(KubeadmControlPlanes, saved.metadata.namespace, nameOf(saved));
  if (!plane || !hasStackedEtcd(plane) || etcdOf(plane, view, view).roster) return;
  const names = controlPlaneMachines(plane, view)
    .filter((machine) => !isDeleting(machine) || annotationOf(machine, CLEANUP_HOOK) !== undefined)
    .flatMap(({ status }) => status?.nodeRef?.name ?? []);
  if (names.length > 0) client.create(ConfigMaps, rosterOf(plane, names));
}

/** Those that its Machines are in, or else its cloud's. */
function withDomains(cluster: Cluster, plane: KubeadmControlPlane, world: Destination, client: Client): Cluster {
  const { view } = client;
  const infrastructure = findReferred(
    { catalog: world.api.catalog, view },
    plane.metadata.namespace,
    cluster.spec?.infrastructureRef,
  );
  const used = [...new Set(view.ownedBy(CapiMachines, plane).flatMap(({ spec }) => spec.failureDomain ?? []))];
  const known = failureDomainsOf(cluster, asClusterPart(infrastructure));
  const fits = cluster.status?.failureDomains ?? used.every((zone) => known?.some(({ name }) => name === zone));
  const failureDomains = fits ? known : used.sort().map((name) => ({ name, controlPlane: true }));
  return client.patchStatus(Clusters, cluster, { failureDomains });
}

function supplyForPlane(saved: KubeadmControlPlane, ...rest: [Destination, Client, Put]): void {
  const [world, client, put] = rest;
  if (!saved.spec.machineTemplate) return;
  const found = supplyCluster(saved, client, put);
  supplyReferred(saved, saved.spec.machineTemplate.spec.infrastructureRef, ...rest);
  supplyReferred(saved, found.spec?.infrastructureRef, ...rest);
  const cluster = withDomains(found, saved, world, client);
  const metadata = { labels: { [CLUSTER_NAME_LABEL]: nameOf(cluster) } };
  const plane = client.patch(KubeadmControlPlanes, saved, { metadata });
  if (wasRunning(plane) && controlPlaneMachines(plane, client.view).length === 0)
    supplyMachines(plane, cluster, ...rest);
  // Once each Machine has its Node, or quorum would be lost for a moment.
  world.engine.clock.after(0, () => supplyEtcd(plane, client));
}

export const restorers: readonly Restorer[] = [
  { kind: KubeadmControlPlanes, supply: supplyForPlane },
  { kind: CapiMachines, supply: supplyOrigins },
];
