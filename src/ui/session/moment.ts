import { countWhile } from '../../engine/order';

/** A point of a run. Several writes can share a millisecond, so it also says how many have been applied. */
export interface Moment {
  atMs: number;
  writeCount: number;
}

export function compareMoments(a: Moment, b: Moment): number {
  return a.atMs - b.atMs || a.writeCount - b.writeCount;
}

/** The moment just after a write. */
export function afterWrite({ atMs, index }: { atMs: number; index: number }): Moment {
  return { atMs, writeCount: index + 1 };
}

/** The index of the last item that is at or before `moment`, in a sorted list; -1 if there is none. */
export function lastIndexUpTo(sorted: readonly Moment[], moment: Moment): number {
  return countWhile(sorted, (item) => compareMoments(item, moment) <= 0) - 1;
}
