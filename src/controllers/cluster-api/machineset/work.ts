import type { Machine, MachineDeployment, MachineSet } from '../api/types';
import type { Patch } from '../../../api/merge-patch';
import type { PartUpdate } from '../common/machine-parts';
import type { Owning } from '../common/owner';
import type { Found } from '../api/contract';
import type { SurplusFacts } from './rules';
import { annotationOf } from '../../../api/object';
import { REVISION_ANNOTATION } from '../api/names';

export interface Work extends Owning<MachineSet> {
  deployment: MachineDeployment | undefined;
  /** As the cache listed them at the start. Status is counted from this list, whatever the reconcile then does. */
  machines: Machine[];
  /** How many unhealthy Machines it has deleted. */
  remediated: number;
  /** Each of the next five is a queue, which one stage of the chart works through. */
  handedOver: Machine[];
  orphans: Machine[];
  /** These two are made when a guard first asks. */
  toUpdate?: ({ machine: Machine; patch: Patch<Machine> } | PartUpdate)[];
  toMark?: Machine[];
  toDelete: { machine: Machine; facts?: SurplusFacts }[];
  created: number;
  /** The preflight checks that keep it from creating Machines. */
  preflight?: string[];
  /** The Machine about to be created, and what has been cloned for it. */
  next?: { name: string; clones: Found[] };
}

export function wantedOf({ object }: Work): number {
  return object.spec.replicas ?? 0;
}

export function countsOf(work: Work): { set: string; machines: number; wanted: number } {
  return { set: work.object.metadata.name, machines: work.machines.length, wanted: wantedOf(work) };
}

/** The opposite of isCurrentMachineSet. */
export function isOldSet({ deployment, object: set }: Work): boolean {
  return (
    deployment !== undefined && annotationOf(deployment, REVISION_ANNOTATION) !== annotationOf(set, REVISION_ANNOTATION)
  );
}
