import type { InfraMachine, InfraTemplate, Machine, MachineDeployment, MachineSet } from '../api/types';
import type { Kind } from '../../../api/kind';
import type { Patch } from '../../../api/merge-patch';
import type { Opened } from '../common/opening';
import type { SurplusFacts } from './rules';

export interface Work extends Opened<MachineSet> {
  deployment: MachineDeployment | undefined;
  template: InfraTemplate | undefined;
  /** As the cache listed them at the start. Status is counted from this list, whatever the reconcile then does. */
  machines: Machine[];
  /** The unhealthy Machines that it has deleted. */
  remediated: Machine[];
  /** Each of the next four is a queue, which one state of the chart works through. */
  orphans: Machine[];
  /** These two are made when a guard first asks. */
  toUpdate?: { machine: Machine; patch: Patch<Machine> }[];
  toMark?: Machine[];
  toDelete: { machine: Machine; facts?: SurplusFacts }[];
  created: number;
  /** The infrastructure object that has been cloned for the Machine about to be created. */
  clone?: { kind: Kind<InfraMachine>; object: InfraMachine };
}

export function wantedOf({ object }: Work): number {
  return object.spec.replicas ?? 0;
}

export function countsOf(work: Work): { set: string; machines: number; wanted: number } {
  return { set: work.object.metadata.name, machines: work.machines.length, wanted: wantedOf(work) };
}
