import { SECOND } from '../../engine/duration';
import { AMOUNTS_MS, type Disturbance } from './disturbance';

/** From a whole second, the write that was hit is looked for among this many. */
const MOST_WRITES_AHEAD = 8;

function smaller(disturbance: Disturbance): Disturbance[] {
  return AMOUNTS_MS.filter((amount) => amount < disturbance.amountMs).map((amountMs): Disturbance => ({
    ...disturbance,
    amountMs,
  }));
}

/** The same fault on a whole second, as a person would write it. */
function rounder(disturbance: Disturbance): Disturbance[] {
  const before = disturbance.atMs - (disturbance.atMs % SECOND);
  if (before === disturbance.atMs) return [];
  if (!('nth' in disturbance)) return [before, before + SECOND].map((atMs): Disturbance => ({ ...disturbance, atMs }));
  return Array.from({ length: MOST_WRITES_AHEAD }, (_, index): Disturbance => ({
    ...disturbance,
    atMs: before,
    nth: index + 1,
  }));
}

/** The lists that are one step simpler, the biggest steps first: one fault alone, one fewer, a smaller amount, a rounder time. */
export function simplerThan(disturbances: readonly Disturbance[]): Disturbance[][] {
  const withOneChanged = (change: (one: Disturbance) => Disturbance[]): Disturbance[][] =>
    disturbances.flatMap((one, index) => change(one).map((changed) => disturbances.with(index, changed)));
  return [
    ...(disturbances.length > 1 ? disturbances.map((one): Disturbance[] => [one]) : []),
    ...(disturbances.length > 2 ? disturbances.map((_, index) => disturbances.toSpliced(index, 1)) : []),
    ...withOneChanged(smaller),
    ...withOneChanged(rounder),
  ];
}
