import type { Cells, Row } from './table';

// What a row says about how its object fares.

const PASSING =
  /^(?:Provisioning|Provisioned|Deleting|Deleted|Pending|Scaling\w*|Terminating|ContainerCreating)$|SchedulingDisabled|NotReady/;
const LEAVING = /^(?:Deleting|Deleted|Terminating)$|SchedulingDisabled|NotReady/;
const COUNTS = [
  'DESIRED',
  'DESIRED NODES',
  'CURRENT',
  'CURRENT NODES',
  'REPLICAS',
  'READY',
  'AVAILABLE',
  'UPDATED',
  'UP-TO-DATE',
];

export function phaseOf({ PHASE, STATUS }: Cells): string | undefined {
  return PHASE ?? STATUS;
}

/** It is in a phase that normally passes within minutes, or is a ControlPlaneMachineSet that is replacing a master. */
export function isPassing({ cells }: Row): boolean {
  const rolling = cells.STATE === 'Active' && (cells.CURRENT !== cells.DESIRED || cells.UPDATED !== cells.DESIRED);
  return rolling || PASSING.test(phaseOf(cells) ?? '');
}

/** It is in a state that objects are last seen in. */
export function isLeaving({ cells }: Row): boolean {
  return LEAVING.test(phaseOf(cells) ?? '');
}

/** Nothing is wrong with it, and nothing is under way. */
export function isQuiet({ cells }: Row): boolean {
  const counts = COUNTS.filter((header) => header in cells || header === 'READY')
    .map((header) => cells[header])
    .filter((value) => /^\d*$/.test(value ?? ''));
  const even = new Set(counts.map((value) => Number(value ?? 0))).size <= 1 || cells.AUTOSCALING !== undefined;
  return (
    even &&
    /^(?:Running|Ready|)$/.test(phaseOf(cells) ?? '') &&
    cells.UPDATINGVERSION !== 'True' &&
    cells.UPDATINGCONFIG !== 'True'
  );
}

/** The size that a group's row asks for. */
export function sizeOf(cells: Cells): number | undefined {
  const size = cells.DESIRED ?? cells['DESIRED NODES'] ?? cells.REPLICAS ?? cells['CURRENT NODES'] ?? cells.CURRENT;
  return size === undefined ? undefined : Number(size);
}
