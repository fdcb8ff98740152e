import { SECOND } from '../../engine/duration';
import { isMachine } from '../noun';
import { ageOf, type Age } from '../shown/age';
import type { Pair } from './compare-tables';
import { Trial, type Hints, type Script, type Written } from './trial';
import type { Tracker } from './tracker';

const MOST_CORRECTIONS = 3;
const CLOSE_ENOUGH_MS = 100 * SECOND;
const OTHER_SEEDS = [2, 3, 4, 5];
/** Bounds the work that other readings cost, by a measure that is the same on every computer. */
const MOST_WRITES_TRIED = 3000;

interface Correction {
  write: Written;
  waitMs: number;
}

/** The objects in an output that the ticket's steps made, with the age that it gives them. */
function madeIn(pairs: readonly Pair[], tracker: Tracker): { name: string; age: Age; bornMs: number }[] {
  return pairs.flatMap(({ theirs, ours, noun }) => {
    const [age, bornMs] = [ageOf(theirs.cells.AGE), tracker.bornMs(noun, ours.name)];
    const made = age && bornMs !== undefined && tracker.isNew(bornMs) && noun.kind !== 'Node' && noun.kind !== 'Pod';
    return made ? [{ name: ours.name, age, bornMs }] : [];
  });
}

/**
 * A ticket seldom says how long its author waited before a command, but the age of what the command made does.
 * Returns the first write that came too early or too late by that measure, with the wait that mends it.
 */
function correction({ observations, writes, tracker }: Trial): Correction | undefined {
  const errors = new Map<Written, number>();
  const seen = new Set<string>();
  for (const { pairs, nominalMs, anchored } of observations) {
    const made = madeIn(pairs, tracker).map((one) => ({ ...one, errorMs: nominalMs - one.age.ms - one.bornMs }));
    // With nothing earlier to measure from, ages only say how far apart these were made.
    const baseMs = anchored
      ? 0
      : (made.toSorted((a, b) => a.bornMs - b.bornMs || b.age.ms - a.age.ms)[0]?.errorMs ?? 0);
    for (const { name, age, bornMs, errorMs } of made) {
      const write = seen.has(name) ? undefined : writes.findLast(({ atMs }) => atMs <= bornMs + SECOND);
      const significantMs = Math.abs(errorMs - baseMs) > CLOSE_ENOUGH_MS + age.precisionMs ? errorMs - baseMs : 0;
      seen.add(name);
      if (write && Math.abs(significantMs) <= Math.abs(errors.get(write) ?? Infinity)) errors.set(write, significantMs);
    }
  }
  const write = writes.find(
    (one) =>
      one.waitedMs !== undefined && errors.get(one) && (one.waitedMs > CLOSE_ENOUGH_MS || (errors.get(one) ?? 0) > 0),
  );
  return write && { write, waitMs: Math.max(SECOND, (write.waitedMs ?? 0) + (errors.get(write) ?? 0)) };
}

/** What the last command made is older here than in the ticket, by about as much as was waited before a later one. */
function overWait({ observations, writes, tracker }: Trial): Correction | undefined {
  for (const { pairs, atMs } of observations) {
    const [youngest] = madeIn(pairs, tracker).sort((a, b) => b.bornMs - a.bornMs);
    const overMs = youngest ? atMs - youngest.bornMs - youngest.age.ms - youngest.age.precisionMs : 0;
    const write = writes.find(
      (one) => one.atMs > (youngest?.bornMs ?? 0) + SECOND && one.atMs <= atMs && (one.waitedMs ?? 0) > CLOSE_ENOUGH_MS,
    );
    if (write?.waitedMs && overMs > CLOSE_ENOUGH_MS && overMs < write.waitedMs + CLOSE_ENOUGH_MS)
      return { write, waitMs: Math.max(SECOND, write.waitedMs - overMs) };
  }
  return undefined;
}

function agrees({ observations }: Trial): boolean {
  return observations.every(({ differences }) => differences.length === 0);
}

/** What the ticket leaves open, and might account for a difference. */
function alternatives({ hints, observations, writes, steps, tracker }: Trial): Hints[] {
  if (steps.some(({ todo }) => todo)) return [];
  const first = observations.find(({ differences }) => differences.length > 0);
  const firstAt = first ? tracker.inventory.steps.indexOf(first.operation.step) : 0;
  const paused = writes.some(
    ({ operation, waitedMs = 0 }, at) =>
      waitedMs > CLOSE_ENOUGH_MS && operation.step.type === 'typed' && writes[at - 1]?.operation.step.type === 'typed',
  );
  // Generated names and random choices decide between machines that a policy ranks alike.
  const removes = tracker.inventory.appearances.some(
    ({ noun, name, row, at }) =>
      isMachine(noun) &&
      (row?.cells.PHASE === 'Deleting' || (at < firstAt && !first?.pairs.some(({ theirs }) => theirs.name === name))),
  );
  const byChance =
    removes && first?.pairs.some(({ noun, ours, theirs }) => isMachine(noun) && ours.name !== theirs.name);
  return [
    ...(paused ? [{ ...hints, waitsMs: new Map(), hasty: true }] : []),
    ...(byChance ? OTHER_SEEDS.map((seed) => ({ ...hints, seed })) : []),
  ];
}

/** Runs trials until the waits fit the ticket's ages. An output that never agrees is then taken where it comes nearest. */
export async function runTrials(script: Script): Promise<Trial> {
  const hints: Hints = { waitsMs: new Map(), looksMs: new Map() };
  let trial = await new Trial(script, hints).run();
  for (let round = 0; round < MOST_CORRECTIONS; round++) {
    const found = overWait(trial) ?? correction(trial);
    if (!found) break;
    hints.waitsMs.set(found.write.operation, found.waitMs);
    trial = await new Trial(script, hints).run();
  }
  if (agrees(trial)) return trial;
  for (const other of alternatives(trial).slice(0, Math.floor(MOST_WRITES_TRIED / trial.writeCount))) {
    const tried = await new Trial(script, other).run();
    if (agrees(tried)) return tried;
  }
  const missed = trial.observations.find(({ nearestMs, atMs }) => nearestMs !== undefined && nearestMs !== atMs);
  if (missed?.nearestMs === undefined) return trial;
  hints.looksMs.set(missed.operation, missed.nearestMs);
  return new Trial(script, hints).run();
}
