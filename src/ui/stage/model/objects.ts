import { CONTROL_PLANE_LABEL } from '../../../api/cluster-api/names';
import type { Machine, MachineDeployment, MachineSet } from '../../../api/cluster-api/types';
import { keyFor, type Key } from '../../../api/key';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../../../api/kinds/cluster-api';
import { NodePools } from '../../../api/kinds/hypershift';
import { MapiMachines, MapiMachineSets } from '../../../api/kinds/machine-api';
import { MAPI_GROUP, MAPI_ROLE_LABEL } from '../../../api/machine-api/names';
import type { MapiMachine, MapiMachineSet } from '../../../api/machine-api/types';
import { groupOf, labelOf, type KubeObject } from '../../../api/object';

// The stage treats the two machine APIs alike wherever it can.

export type AnyMachine = Machine | MapiMachine;
export type AnySet = MachineSet | MapiMachineSet;
export type Scalable = AnySet | MachineDeployment;

export const MACHINE_IDS = [MapiMachines.id, CapiMachines.id];
export const SET_IDS = [MapiMachineSets.id, CapiMachineSets.id];
export const GROUP_IDS = [...SET_IDS, MachineDeployments.id, NodePools.id];

export function isMapi(object: KubeObject): object is MapiMachine & MapiMachineSet {
  return object.apiVersion.startsWith(`${MAPI_GROUP}/`);
}

/** Such as `machinesets.cluster.x-k8s.io`, for the kinds that the stage has boxes and tiles for. */
export function resourceOf({ apiVersion, kind }: KubeObject): string {
  return `${kind.toLowerCase()}s.${groupOf(apiVersion)}`;
}

export function stageKey(object: KubeObject): Key {
  return keyFor({ id: resourceOf(object) }, object.metadata.namespace, object.metadata.name);
}

export function ownerUid(object: KubeObject, kind: string): string | undefined {
  return object.metadata.ownerReferences?.find((owner): boolean => owner.kind === kind)?.uid;
}

/** The set's delete policy, if it goes by age. */
export function agePolicyOf(set: AnySet): string | undefined {
  const policy = isMapi(set) ? set.spec?.deletePolicy : (set as MachineSet).spec?.deletion?.order;
  return policy && policy !== 'Random' ? policy : undefined;
}

export function isControlPlane(machine: KubeObject): boolean {
  return (
    labelOf(machine, MAPI_ROLE_LABEL) === 'master' ||
    labelOf(machine, CONTROL_PLANE_LABEL) !== undefined ||
    labelOf(machine, 'node-role.kubernetes.io/master') !== undefined
  );
}
