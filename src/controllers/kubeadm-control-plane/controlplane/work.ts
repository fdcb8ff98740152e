import { isTrue, type Condition } from '../../../api/conditions';
import { keyOf, type Key } from '../../../api/key';
import type { Node } from '../../../api/kinds/node';
import { byCreation, isDeleting, nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Ranked } from '../../../engine/rule';
import type { EtcdMember } from '../../../model/etcd';
import type { Found } from '../../cluster-api/api/contract';
import { CapiMachines } from '../../cluster-api/api/kinds';
import type { Machine } from '../../cluster-api/api/types';
import type { PartUpdate } from '../../cluster-api/common/machine-parts';
import type { Opened } from '../../cluster-api/common/opening';
import type { Etcd } from '../api/members';
import type { ControlPlaneMachineSpec, KubeadmControlPlane } from '../api/types';

/** A Machine, and what this reconcile has found out about it. */
export interface Replica {
  machine: Machine;
  name: string;
  node?: Node;
  /** How it differs from the control plane. Empty if it is up to date. */
  differences: string[];
  /** Of its static pods and its etcd member. */
  health: Condition[];
}

/** What the annotations about a remediation hold. */
export interface Remediation {
  machine: string;
  timestamp: string;
  retryCount: number;
}

export interface Work extends Opened<KubeadmControlPlane> {
  /** Its infrastructure template. */
  template: Found | undefined;
  /** Oldest first. Status is counted from this list, whatever the reconcile then does. */
  replicas: Replica[];
  /** The control-plane Machines of its Cluster that are not its own. */
  strangers: Machine[];
  etcd: Etcd;
  /** Each of the next three is a queue, which one stage of the chart works through. */
  toUpdate: (Replica | PartUpdate)[];
  toMark: Replica[];
  toDelete: Replica[];
  /** The one to delete, remediate or let go. */
  going?: Replica;
  /** How a scale-down chose it, and those that chance could have chosen as well. */
  choice?: { ground: string; ranking: Ranked[]; tied: Replica[] };
  /** The Machine about to be created, and what has been made for it. */
  next?: { name: string; parts: Found[] };
  /** What the preflight checks wait for, as its conditions say it. */
  blockers: string[];
  /** The reason and message of the Deleting condition. */
  stage?: { reason: string; message: string };
}

export function machineSpecOf({ spec }: KubeadmControlPlane): ControlPlaneMachineSpec {
  return required(spec.machineTemplate).spec;
}

export function wantedOf({ object }: Work): number {
  return object.spec.replicas ?? 1;
}

export function isInitialized({ object }: Work): boolean {
  return object.status?.initialization?.controlPlaneInitialized === true;
}

export function isLeaving({ machine }: Replica): boolean {
  return isDeleting(machine);
}

export function nodeNameOf({ machine }: Replica): string | undefined {
  return machine.status?.nodeRef?.name;
}

export function memberOf({ etcd }: Work, replica: Replica | undefined): EtcdMember | undefined {
  return replica && etcd.members.find(({ name }) => name === nodeNameOf(replica));
}

export function reports({ health }: Replica, type: string): boolean {
  return isTrue(health, type);
}

export function goingOf({ going }: Work): Replica {
  return required(going);
}

export function keysOf(...replicas: readonly Replica[]): Key[] {
  return replicas.map(({ machine }) => keyOf(CapiMachines, machine));
}

export function byAge(a: Replica, b: Replica): number {
  return byCreation(a.machine, b.machine);
}

/** The Machines that a rollout has yet to delete. */
export function outdatedOf({ replicas }: Work): Replica[] {
  return replicas.filter((replica) => replica.differences.length > 0 && !isLeaving(replica));
}

export function countsOf(work: Work): { plane: string; machines: number; wanted: number; outdated: number } {
  const plane = nameOf(work.object);
  return { plane, machines: work.replicas.length, wanted: wantedOf(work), outdated: outdatedOf(work).length };
}
