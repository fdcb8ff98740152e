import { countWhile } from '../engine/order';
import type { Write } from './object';
import { Snapshot } from './view';

/** The objects at any point of a finished run, reached by applying or undoing writes from the last point asked for. */
export class Replay {
  private readonly snapshot = new Snapshot();
  private applied = 0;

  constructor(private readonly writes: readonly Write[]) {}

  /** The state after the first `writeCount` writes. It is valid until the next seek. */
  seek(writeCount: number): Snapshot {
    const target = Math.max(0, Math.min(writeCount, this.writes.length));
    while (this.applied < target) this.snapshot.apply(this.writes[this.applied++] as Write);
    while (this.applied > target) this.snapshot.undo(this.writes[--this.applied] as Write);
    return this.snapshot;
  }

  /** How many writes were made at or before `atMs`. */
  countAt(atMs: number): number {
    return countWhile(this.writes, (write): boolean => write.atMs <= atMs);
  }
}
