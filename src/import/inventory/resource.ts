import { DEPLOYMENT_NAME_LABEL, SET_NAME_LABEL } from '../../controllers/cluster-api/api/names';
import { controlPlaneNamespace } from '../../controllers/hypershift/api/names';
import { CONTROL_PLANE_NAME_LABEL } from '../../controllers/kubeadm-control-plane/api/names';
import { MAPI_SET_LABEL } from '../../controllers/machine-api/api/names';
import type { Platform } from '../../platforms';
import type { Versions } from '../../versions/releases';
import { GROUP_KINDS, KUBEADM_PLANE, type Api, type Noun } from '../noun';
import type { Pasted } from '../objects';
import type { Cluster } from '../settings';
import type { Fields } from '../steps/fields';

/** Where the ticket happens. */
export interface Setting {
  cluster: Cluster;
  /** The ticket brings machines of its own, so the starting cluster's are left out. */
  bare?: boolean;
  platform: Platform;
  versions: Versions;
}

/** An object that a ticket has: a group of machines, a workload, or what watches over those. */
export interface Resource {
  noun: Noun;
  name: string;
  /** Undefined for a workload in whatever namespace is current. */
  namespace?: string;
  /** The Cluster or HostedCluster of a group, or its OpenShift infrastructure id. */
  cluster: string;
  fields: Fields;
  /** `given` by a manifest or a command's flags; `told` in prose or by a file that is not shown; or `there` from the start. */
  origin: 'given' | 'told' | 'there';
  /** The step that creates it. */
  at?: number;
  object?: Pasted;
}

export function isGroup({ noun }: Pick<Resource, 'noun'>): boolean {
  return GROUP_KINDS.includes(noun.kind);
}

export function isKubeadmPlane({ noun }: Pick<Resource, 'noun'>): boolean {
  return noun.kind === KUBEADM_PLANE;
}

export function isWorkload({ noun }: Pick<Resource, 'noun'>): boolean {
  return noun.kind === 'Deployment' || noun.kind === 'Job';
}

/** As `oc` takes it on any cluster. */
export function typeOf({ kind, api }: Noun): string {
  const shared = ['Machine', 'MachineSet', 'MachineHealthCheck'].includes(kind);
  return `${kind.toLowerCase()}${shared && api ? `.${api.charAt(0)}` : ''}`;
}

export function titleOfResource({ noun, name }: Resource): string {
  return `${noun.kind} ${name}`;
}

export function apiOf({ noun }: Resource): Api {
  return noun.api ?? 'cluster';
}

export function machineNamespace(group: Resource): string {
  return group.noun.kind === 'NodePool'
    ? controlPlaneNamespace(group.namespace, group.cluster)
    : (group.namespace ?? 'default');
}

/** A command that prints the names of a group's Machines, the oldest first. */
export function machinesCommand(group: Resource, filter: string = ''): string {
  const { noun, name, fields, object } = group;
  const inSet = noun.kind === 'MachineSet' || fields.upgradeType === 'InPlace';
  const above = isKubeadmPlane(group) ? CONTROL_PLANE_NAME_LABEL : DEPLOYMENT_NAME_LABEL;
  const label = noun.api === 'machine' ? MAPI_SET_LABEL : inSet ? SET_NAME_LABEL : above;
  const labelled =
    noun.api !== 'machine' || !object || JSON.stringify(object.spec?.selector ?? {}).includes(`"${label}":"${name}"`);
  const list = `oc get ${typeOf({ kind: 'Machine', api: apiOf(group) })} -n ${machineNamespace(group)} --sort-by=.metadata.creationTimestamp --no-headers`;
  const own =
    labelled && noun.kind !== 'NodePool'
      ? `${list} -l ${label}=${name}`
      : `${list} | grep -E '^${name}(-[a-z0-9]{5,16})?-[a-z0-9]{5} '`;
  return `${own}${filter} | cut -d' ' -f1`;
}
