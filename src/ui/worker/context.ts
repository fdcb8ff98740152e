import { Replay } from '../../api/replay';
import type { Snapshot } from '../../api/view';
import type { Scenario } from '../../scenario/format';
import type { Run } from '../../scenario/simulate';
import type { Moment } from '../session/moment';

/**
 * A run, as every query gets it. It never leaves the worker. A partial run's trace goes on growing past `run.endMs`,
 * and each longer part of it that is shown gets a new context.
 */
export class RunContext {
  readonly replay: Replay;
  private readonly cache = new Map<unknown, unknown>();

  /** `runs` holds the latest run of every session, by `Session.slot`. */
  constructor(
    readonly scenario: Scenario,
    readonly run: Run,
    readonly runs: ReadonlyMap<number, RunContext> = new Map(),
  ) {
    this.replay = new Replay(run.trace.writes);
  }

  /** The objects at a moment. They are valid until the next call. */
  objectsAt({ writeCount }: Moment): Snapshot {
    return this.replay.seek(writeCount);
  }

  /** After every write of that millisecond. */
  momentAt(atMs: number): Moment {
    return { atMs, writeCount: this.replay.countAt(atMs) };
  }

  /** Calls `build` once for this run. The function itself is the key, so declare it at the top of its module. */
  cached<T>(build: (context: RunContext) => T): T {
    if (!this.cache.has(build)) this.cache.set(build, build(this));
    return this.cache.get(build) as T;
  }
}
