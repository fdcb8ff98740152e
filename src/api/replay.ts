import { countWhile } from '../engine/order';
import { required } from '../engine/required';
import type { Write } from './object';
import { Snapshot } from './view';

/**
 * The objects at any point of a run, reached by applying or undoing writes from the last point asked for.
 * Superseded writes are skipped, so a table's `inCreationOrder` here depends on the seeks so far. Sort to get an order.
 */
export class Replay {
  private readonly snapshot = new Snapshot();
  private applied = 0;
  /** For each write, the index of the one before it and of the one after it to the same key, or -1 and Infinity. */
  private readonly earlier: number[] = [];
  private readonly later: number[] = [];
  private readonly latest = new Map<string, number>();

  constructor(private readonly writes: readonly Write[]) {}

  /** The state after the first `writeCount` writes. It is valid until the next seek. */
  seek(writeCount: number): Snapshot {
    const { writes, snapshot, earlier, later } = this;
    const target = Math.max(0, Math.min(writeCount, writes.length));
    this.link(target);
    // Of one object's writes on the way, only the one next to the target leaves a mark.
    for (let index = this.applied; index < target; index++)
      if (required(later[index]) >= target) snapshot.apply(required(writes[index]));
    for (let index = this.applied - 1; index >= target; index--)
      if (required(earlier[index]) < target) snapshot.undo(required(writes[index]));
    this.applied = target;
    return this.snapshot;
  }

  /** How many writes were made at or before `atMs`. */
  countAt(atMs: number): number {
    return countWhile(this.writes, (write) => write.atMs <= atMs);
  }

  private link(count: number): void {
    const { writes, earlier, later, latest } = this;
    for (let index = earlier.length; index < count; index++) {
      const { key } = required(writes[index]);
      const before = latest.get(key) ?? -1;
      earlier.push(before);
      later.push(Infinity);
      if (before >= 0) later[before] = index;
      latest.set(key, index);
    }
  }
}
