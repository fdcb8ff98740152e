import type { Client } from '../../../api/client';
import { keyFor, keyOf, type Key } from '../../../api/key';
import { ConfigMaps, Namespaces, type ConfigMap } from '../../../api/kinds/core';
import { Nodes, readiness } from '../../../api/kinds/node';
import type { Patch } from '../../../api/merge-patch';
import { isDeleting } from '../../../api/object';
import type { View } from '../../../api/view';
import type { EtcdMember } from '../../../model/etcd';
import { MapiMachines } from '../../machine-api/api/kinds';
import type { MapiMachine } from '../../machine-api/api/types';
import { Etcds } from './kinds';
import { hasEtcdHook, indexInName, mastersIn } from './masters';
import { ETCD_NAMESPACE } from './names';

// A real etcd keeps its own list of members. Here a ConfigMap stands for that: each Node's name, with its role.

const ROSTER = { name: 'etcd-members', namespace: ETCD_NAMESPACE };
export const ROSTER_KEY: Key = keyFor(ConfigMaps, ROSTER.namespace, ROSTER.name);
export const LEADER_ANNOTATION = 'etcd.openshift.io/leader';
/** How many masters the cluster was installed with, where that is five. */
export const SIZE_ANNOTATION = 'etcd.openshift.io/size';
/** When the last learner was added. */
export const LEARNING_ANNOTATION = 'etcd.openshift.io/learning-since';
/** When the last revision of etcd's pods began. */
export const REVISED_ANNOTATION = 'etcd.openshift.io/revised-at';
/** The reason for which a revision was last forced. */
export const REASON_ANNOTATION = 'etcd.openshift.io/redeployed-for';

export interface Member extends EtcdMember {
  master?: MapiMachine;
  hasNode: boolean;
}

export function rosterIn(view: View): ConfigMap | undefined {
  return view.get(ConfigMaps, ROSTER.namespace, ROSTER.name);
}

/** A member is healthy while its Node is Ready. */
export function membersOf(roster: ConfigMap | undefined, view: View): Member[] {
  const masters = roster ? mastersIn(view) : [];
  return Object.entries(roster?.data ?? {}).map(([name, role]) => {
    const node = view.get(Nodes, undefined, name);
    const master = masters.find(({ status }) => status?.nodeRef?.name === name);
    return {
      name,
      role: role === 'learner' ? 'learner' : 'voter',
      healthy: readiness(node) === 'True',
      machine: master && keyOf(MapiMachines, master),
      master,
      hasNode: node !== undefined,
    };
  });
}

/** The patch that gives a member its role or, with null, removes it. Only a change of voters starts a revision. */
export function memberChange(
  roster: ConfigMap,
  name: string,
  role: EtcdMember['role'] | null,
  now: string,
): Patch<ConfigMap> {
  const annotations = {
    ...(role === 'learner' && { [LEARNING_ANNOTATION]: now }),
    ...([role, roster.data?.[name]].includes('voter') && { [REVISED_ANNOTATION]: now }),
  };
  return { metadata: { annotations }, data: { [name]: role } };
}

/** Makes voters of masters that are installed or restored as they stand. One that etcd's hook has let go has left. */
export function enrol(client: Client, masters: readonly MapiMachine[]): void {
  const names = masters
    .filter((master) => !isDeleting(master) || hasEtcdHook(master))
    .flatMap(({ status }) => status?.nodeRef?.name ?? []);
  if (names.length === 0) return;
  const { view } = client;
  const data = Object.fromEntries(names.map((name) => [name, 'voter']));
  const roster = rosterIn(view);
  const { size } = new Set(masters.map(indexInName));
  const annotations = size === 5 && { [SIZE_ANNOTATION]: String(size) };
  if (roster) return void client.patch(ConfigMaps, roster, { metadata: { annotations: { ...annotations } }, data });
  if (!view.get(Namespaces, undefined, ETCD_NAMESPACE))
    client.create(Namespaces, { metadata: { name: ETCD_NAMESPACE } });
  if (!view.get(Etcds, undefined, 'cluster'))
    client.create(Etcds, { metadata: { name: 'cluster' }, spec: { managementState: 'Managed' } });
  client.create(ConfigMaps, {
    metadata: { ...ROSTER, annotations: { ...annotations, [LEADER_ANNOTATION]: names[0] ?? '' } },
    data,
  });
}
