import { LimitError } from '../engine/budget';
import { MINUTE } from '../engine/duration';
import { addTo } from '../engine/grouping';
import { count, sum } from '../engine/order';
import type { KubeObject, Write } from './object';

/** The log is looked at once in this many writes, so that a write costs next to nothing more. */
export const WRITES_PER_LOOK = 500;
const FIGHT_WRITES = 5000;
/** A slower fight, such as one round in each scan of the autoscaler, costs little, and so runs on. */
const FIGHT_MS = 10 * MINUTE;
const LEAST_ROUNDS = 50;

/** Controllers undo each other's writes as fast as they can, which a real cluster would do for ever. */
export class FightError extends LimitError {
  override message: string;

  constructor(object: KubeObject, writers: readonly string[]) {
    super('writes');
    const { kind, metadata } = object;
    const verb = writers.length === 1 ? 'changes' : 'change';
    this.message = `${writers.join(' and ')} ${verb} ${kind} ${metadata.name} back and forth without end, so the run stops here.`;
  }
}

/** Something other than a fight may be going on, and may end it. */
function isNews({ actor, verb, object }: Write): boolean {
  return actor === 'user' || (verb !== 'update' && object.kind !== 'Event');
}

/** What is left of a version without the fields that count writes or tell the time. */
function stateOf({ object }: Write): string {
  return JSON.stringify(object, (key, value: unknown) => (/Version$|eneration$|Time$|Updated$/.test(key) ? 0 : value));
}

/** Finds a fight in the last writes of the log: they came fast, held no news, and brought one object back to the same state again and again. */
export function fightIn(log: readonly Write[]): FightError | undefined {
  const recent = log.slice(-FIGHT_WRITES);
  if (recent.length < FIGHT_WRITES || recent.findLast(isNews)) return undefined;
  if ((recent.at(-1)?.atMs ?? 0) - (recent[0]?.atMs ?? 0) > FIGHT_MS) return undefined;
  const byObject = new Map<string, Write[]>();
  for (const write of recent) addTo(byObject, write.key, write);
  // One object may flip while thousands of others get somewhere.
  const half = count(recent, ({ object }) => object.kind !== 'Event') / 2;
  const areMost = (series: Write[][]): boolean => sum(series, ({ length }) => length) >= half;
  const busy = [...byObject.values()].filter(({ length }) => length >= LEAST_ROUNDS);
  if (!areMost(busy)) return undefined;
  const flipping = busy.filter((writes) => new Set(writes.map(stateOf)).size * LEAST_ROUNDS <= writes.length);
  if (!areMost(flipping)) return undefined;
  const writes = flipping.sort((a, b) => b.length - a.length)[0];
  return writes?.[0] && new FightError(writes[0].object, [...new Set(writes.map(({ actor }) => actor))].sort());
}
