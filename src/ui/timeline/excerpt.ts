import { countWhile } from '../../engine/order';
import { FOLD_MS } from './axis';
import type { TimelineRows } from './rows';

/** Each level of zoom shows this many times less. */
const FACTOR = 4;
/** Zooming in ends before fewer of the axis's times are shown. */
const FEWEST_TIMES = 40;
/** A run with more idle stretches is one blur, and opens on a part of it that has no more than the second number. */
const FOLDS = { mostWhole: 150, mostInPart: 40 };

/** The times from one to another, both included. */
export type Span = readonly [fromMs: number, toMs: number];

export function deepestZoom(times: readonly number[]): number {
  return Math.max(0, Math.floor(Math.log(times.length / FEWEST_TIMES) / Math.log(FACTOR)));
}

export function openingZoom(times: readonly number[]): number {
  const folds = times.filter((atMs, index) => atMs - (times[index - 1] ?? atMs) >= FOLD_MS).length;
  if (folds <= FOLDS.mostWhole) return 0;
  return Math.min(deepestZoom(times), Math.ceil(Math.log(folds / FOLDS.mostInPart) / Math.log(FACTOR)));
}

/** What a level of zoom shows: a little before `atMs`, and more after it. */
export function spanAround(times: readonly number[], zoom: number, atMs: number): Span {
  const count = Math.ceil(times.length / FACTOR ** zoom);
  const before = countWhile(times, (time) => time <= atMs) - Math.ceil(count / 4);
  const first = Math.max(0, Math.min(before, times.length - count));
  return [times[first] ?? 0, times[first + count - 1] ?? 0];
}

export function isWithin([fromMs, toMs]: Span, atMs: number): boolean {
  return atMs >= fromMs && atMs <= toMs;
}

/** The part of a timeline in a span, without the machines that are not there at the time. */
export function excerptOf(timeline: TimelineRows, span: Span): TimelineRows {
  const [startMs, endMs] = span;
  return {
    ...timeline,
    times: timeline.times.filter((atMs) => isWithin(span, atMs)),
    lanes: timeline.lanes.map((lane) => ({ ...lane, marks: lane.marks.filter(({ atMs }) => isWithin(span, atMs)) })),
    lifelines: timeline.lifelines.flatMap((lifeline) => {
      const stretches = lifeline.stretches.filter(({ fromMs, toMs }) => fromMs <= endMs && toMs >= startMs);
      return stretches.length > 0 ? { ...lifeline, stretches } : [];
    }),
  };
}
