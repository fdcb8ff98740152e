import type { Group } from '../model/group';

/** What a group's strategy promises during a rollout. */
export interface RolloutRange {
  desired: number;
  /** How many machines it may have beyond those. */
  surge: number;
  /** The fewest available machines that it may leave. */
  floor: number;
}

function amountOf(limit: number | string, desired: number, round: (value: number) => number): number {
  if (typeof limit === 'number') return limit;
  return limit.endsWith('%') ? round((Number(limit.slice(0, -1)) * desired) / 100) || 0 : 0;
}

/** As the APIs document it: a surge rounds up and unavailability down, and if both come to 0, one may be unavailable. */
export function rolloutRangeOf({ rolloutLimits: limits, desired = 0 }: Group): RolloutRange | undefined {
  if (!limits) return undefined;
  const surge = amountOf(limits.maxSurge, desired, Math.ceil);
  const unavailable = amountOf(limits.maxUnavailable, desired, Math.floor) || (surge === 0 && !limits.onDelete ? 1 : 0);
  return { desired, surge, floor: Math.max(0, desired - unavailable) };
}
