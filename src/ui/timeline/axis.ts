import { scaleLinear, type ScaleLinear } from 'd3-scale';
import { MINUTE } from '../../engine/duration';

/** Idle time of at least this long is folded. */
export const FOLD_MS = MINUTE;
/** The share of the axis that one fold takes, and that all of them may take. */
const FOLD_SHARE = 0.09;
const ALL_FOLDS_SHARE = 0.35;
/** Room at each end, so that the first and last marks are whole. */
const MARGIN = 0.008;

export interface Fold {
  from: number;
  to: number;
  idleMs: number;
}

/** Lays the times at which something happened along 0 to 1, so that a crowded second and an idle hour both fit. */
export class Axis {
  readonly folds: Fold[] = [];
  readonly times: number[];
  private readonly scale: ScaleLinear<number, number>;

  constructor(times: readonly number[]) {
    this.times = [...new Set(times)].sort((a, b) => a - b);
    const gaps = this.times.slice(1).map((atMs, index) => atMs - (this.times[index] as number));
    const weightOf = (gapMs: number): number => 0.5 + Math.log10(1 + gapMs / 100) ** 2;
    const busy = gaps.filter((gapMs) => gapMs < FOLD_MS);
    const busyWeight = busy.reduce((total, gapMs) => total + weightOf(gapMs), 0);
    const foldCount = gaps.length - busy.length;
    const foldsShare = busy.length > 0 ? Math.min(ALL_FOLDS_SHARE, foldCount * FOLD_SHARE) : 1;
    const places = [MARGIN];
    for (const gapMs of gaps) {
      const from = places.at(-1) as number;
      const share = gapMs < FOLD_MS ? ((1 - foldsShare) * weightOf(gapMs)) / busyWeight : foldsShare / foldCount;
      const to = from + share * (1 - 2 * MARGIN);
      places.push(to);
      if (gapMs >= FOLD_MS) this.folds.push({ from, to, idleMs: gapMs });
    }
    this.scale = scaleLinear(this.times, places).clamp(true);
  }

  placeOf(atMs: number): number {
    return this.times.length > 1 ? this.scale(atMs) : MARGIN;
  }

  timeAt(place: number): number {
    return this.times.length > 1 ? Math.round(this.scale.invert(place)) : (this.times[0] ?? 0);
  }
}

export function percent(place: number): string {
  return `${(place * 100).toFixed(3)}%`;
}
