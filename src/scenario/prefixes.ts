import { comesToRest, constantsOf, startKeyOf } from '../cluster/checkpoints';
import type { World } from '../cluster/world';
import { imageOf, isOpaque, reachableFrom } from '../engine/copy';
import { memoized } from '../engine/memo';
import type { ShellState } from '../shell/shell';
import type { Plan } from './resolve';
import type { StepResult } from './results';

/** Past this, a copy costs too much memory to keep one for each step. */
const MOST_WRITES = 5_000;
const MOST_KEPT = 32;

/** A run between two of its steps, before any action. */
export interface Prefix {
  world: World;
  shell: ShellState;
  /** Of all the steps so far. */
  results: StepResult[];
}

/**
 * Only a second run can tell the program's own functions and constants from the closures and the state of a run: they
 * are what the two runs share. So the first that comes by only notes what it has.
 */
type Known = { seen: WeakSet<object> } | { atMs: number; copy: () => Prefix } | 'not copyable';

/** For each number of steps, a text that is equal for the runs that begin alike. */
const keysOf = memoized(({ settings, files, env, steps }: Plan): readonly string[] => {
  let key = JSON.stringify([startKeyOf(settings), settings.timing, settings.settleMs, files, env]);
  return [key, ...steps.map((step) => (key += JSON.stringify(step)))];
});

/** Checkpoints between the steps of a scenario, for its many runs that differ only later on. */
export class Prefixes {
  private readonly known = new Map<string, Known>();

  /** A copy of the longest prefix of the plan that ends before `beforeMs`. */
  resume(plan: Plan, beforeMs: number): Prefix | undefined {
    for (const key of keysOf(plan).toReversed()) {
      const known = this.known.get(key);
      if (typeof known === 'object' && 'copy' in known && known.atMs < beforeMs) return known.copy();
    }
    return undefined;
  }

  /** Call it between two steps, while no other script has a timer. */
  offer(plan: Plan, prefix: Prefix): void {
    const { world, results } = prefix;
    const key = keysOf(plan)[results.length] ?? '';
    const known = this.known.get(key);
    if (known && (known === 'not copyable' || 'copy' in known)) return;
    if (!known && this.known.size >= MOST_KEPT) this.known.clear();
    const isSmall = world.engine.trace.writes.length <= MOST_WRITES;
    this.known.set(key, isSmall && comesToRest(world) ? checkpointOf(prefix, known?.seen) : 'not copyable');
  }
}

function checkpointOf(prefix: Prefix, seen: WeakSet<object> | undefined): Known {
  const constants = constantsOf(prefix.world);
  if (!seen) return { seen: new WeakSet(reachableFrom([prefix], constants)) };
  const shared = { has: (value: object): boolean => constants.has(value) || seen.has(value) };
  if ([...reachableFrom([prefix], shared)].some(isOpaque)) return 'not copyable';
  return { atMs: prefix.world.engine.clock.nowMs, copy: imageOf(prefix, shared) };
}
