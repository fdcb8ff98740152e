import { SECOND } from '../../engine/duration';
import { AMOUNTS_MS, type Disturbance } from './disturbance';

function milder(disturbance: Disturbance): Disturbance[] {
  const { atMs, amountMs } = disturbance;
  const smaller = AMOUNTS_MS.filter((amount): boolean => amount < amountMs).map((amount): Disturbance => ({
    ...disturbance,
    amountMs: amount,
  }));
  const onTheSecond = [Math.floor, Math.ceil].map((round): Disturbance => ({
    ...disturbance,
    atMs: round(atMs / SECOND) * SECOND,
  }));
  return [...smaller, ...(atMs % SECOND === 0 ? [] : onTheSecond)];
}

/** The lists that are one step simpler, the biggest steps first: one fault alone, one fewer, a smaller amount, a rounder time. */
export function simplerThan(disturbances: readonly Disturbance[]): Disturbance[][] {
  return [
    ...(disturbances.length > 1 ? disturbances.map((one): Disturbance[] => [one]) : []),
    ...(disturbances.length > 2 ? disturbances.map((_, index): Disturbance[] => disturbances.toSpliced(index, 1)) : []),
    ...disturbances.flatMap((one, index): Disturbance[][] =>
      milder(one).map((mild): Disturbance[] => disturbances.with(index, mild)),
    ),
  ];
}
