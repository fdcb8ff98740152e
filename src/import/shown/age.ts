import { DAY, HOUR, MINUTE, SECOND } from '../../engine/duration';
import { AGE } from './columns';

/** What an AGE cell says: at least `ms`, and less than `ms + precisionMs`. */
export interface Age {
  ms: number;
  precisionMs: number;
}

const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY, y: 365 * DAY };

/** Below each age, the smallest unit that `humanDuration` prints. */
const PRECISIONS = [
  [10 * MINUTE, SECOND],
  [8 * HOUR, MINUTE],
  [8 * DAY, HOUR],
  [Infinity, DAY],
] as const;

export function ageOf(cell: string | undefined): Age | undefined {
  if (!cell || !AGE.test(cell)) return undefined;
  let ms = 0;
  for (const [, amount, unit = ''] of cell.matchAll(/(\d+)(\D)/g)) ms += Number(amount) * (UNITS[unit] ?? 0);
  return { ms, precisionMs: PRECISIONS.find(([belowMs]) => ms < belowMs)?.[1] ?? DAY };
}
