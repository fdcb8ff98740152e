import type { MachineDeployment, MachineSet } from '../api/types';
import type { Note } from '../../../engine/rule';
import type { Owning } from '../common/owner';
import type { Limits, SetCounts } from './counts';

/** One call to make on a set. */
export interface SetChange {
  set: string;
  replicas?: number;
  /** Under OnDelete. */
  disableCreation?: boolean;
  note: Note;
}

export interface Work extends Owning<MachineDeployment> {
  limits: Limits;
  /** The sets as the cache had them when the reconcile began, oldest first. */
  snapshot: MachineSet[];
  /** The same sets by name, each replaced by the server's reply where the reconcile applied it. */
  latest: Map<string, MachineSet>;
  newSetName?: string;
  /** What the rollout's rules read and adjust; `oldSets` is oldest first. */
  newSet?: SetCounts;
  oldSets: SetCounts[];
  budget: number;
  /** Each of these is a queue, which one state of the chart works through. */
  orphans: MachineSet[];
  /** Its sets that lack the label with its name. */
  unlabelled: MachineSet[];
  changes: SetChange[];
  toDelete: MachineSet[];
}

export function latestNewSet({ latest, newSetName }: Work): MachineSet | undefined {
  return latest.get(newSetName ?? '');
}

export function latestOldSets({ latest, newSetName }: Work): MachineSet[] {
  return [...latest.values()].filter(({ metadata }) => metadata.name !== newSetName);
}
