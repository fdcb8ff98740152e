import { keyOf } from '../../../api/key';
import { ConfigMaps, type ConfigMap } from '../../../api/kinds/core';
import { byProviderId, Nodes, readiness, type Node } from '../../../api/kinds/node';
import { annotationOf, labelOf, nameOf, ownerReference, type Manifest } from '../../../api/object';
import type { View } from '../../../api/view';
import { leaderAmong, type EtcdMember } from '../../../model/etcd';
import { CapiMachines, Clusters } from '../../cluster-api/api/kinds';
import { CLUSTER_NAME_LABEL, CONTROL_PLANE_GROUP, CONTROL_PLANE_LABEL } from '../../cluster-api/api/names';
import type { Machine } from '../../cluster-api/api/types';
import type { KubeadmControlPlane } from './types';

// A real etcd keeps its own list of members. Here a ConfigMap stands for that: each Node's name, with its role.

export const ROSTER_SUFFIX = '-etcd-members';
export const LEADER_ANNOTATION = `${CONTROL_PLANE_GROUP}/etcd-leader`;
/** When the last member was added. */
export const JOINED_ANNOTATION = `${CONTROL_PLANE_GROUP}/etcd-joined-at`;
/** In place of a role, since kubeadm joins a Node only once. */
export const REMOVED = 'removed';

export interface Etcd {
  /** Absent until the first Machine has run `kubeadm init`. */
  roster?: ConfigMap;
  members: EtcdMember[];
  leader?: string;
}

/** That of the Cluster which owns it. */
export function clusterNameOf({ metadata }: KubeadmControlPlane): string | undefined {
  return metadata.ownerReferences?.find(({ kind }) => kind === Clusters.kind)?.name;
}

/** Those of its Cluster, whoever owns them. */
export function controlPlaneMachines(plane: KubeadmControlPlane, view: View): Machine[] {
  const cluster = clusterNameOf(plane) ?? labelOf(plane, CLUSTER_NAME_LABEL) ?? '';
  return view
    .select(CapiMachines, plane.metadata.namespace, { matchLabels: { [CLUSTER_NAME_LABEL]: cluster } })
    .filter((machine) => labelOf(machine, CONTROL_PLANE_LABEL) !== undefined);
}

/** It may not have reported that Node yet. */
export function nodeOf({ spec, status }: Machine, nodes: View): Node | undefined {
  if (status?.nodeRef) return nodes.get(Nodes, undefined, status.nodeRef.name);
  return nodes.lookup<Node>(Nodes, byProviderId, spec.providerID ?? '')[0];
}

/** A member is healthy while its Node is Ready. */
export function etcdOf(plane: KubeadmControlPlane, view: View, nodes: View): Etcd {
  const roster = view.get(ConfigMaps, plane.metadata.namespace, nameOf(plane) + ROSTER_SUFFIX);
  const machines = roster ? controlPlaneMachines(plane, view) : [];
  const members = Object.entries(roster?.data ?? {})
    .filter(([, role]) => role !== REMOVED)
    .map(([name, role]): EtcdMember => {
      const machine = machines.find((one) => (one.status?.nodeRef ?? nodeOf(one, nodes)?.metadata)?.name === name);
      return {
        name,
        role: role === 'learner' ? 'learner' : 'voter',
        healthy: readiness(nodes.get(Nodes, undefined, name)) === 'True',
        machine: machine && keyOf(CapiMachines, machine),
      };
    });
  return { roster, members, leader: leaderAmong(members, annotationOf(roster, LEADER_ANNOTATION)) };
}

/** An etcd whose voters run on these Nodes. The first leads. */
export function rosterOf(plane: KubeadmControlPlane, nodeNames: readonly string[]): Manifest<ConfigMap> {
  return {
    metadata: {
      name: nameOf(plane) + ROSTER_SUFFIX,
      namespace: plane.metadata.namespace,
      annotations: { [LEADER_ANNOTATION]: nodeNames[0] ?? '' },
      ownerReferences: [ownerReference(plane)],
    },
    data: Object.fromEntries(nodeNames.map((name) => [name, 'voter'])),
  };
}
