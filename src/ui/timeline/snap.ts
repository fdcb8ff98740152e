import { compareMoments, type Moment } from '../session/moment';
import type { Mark } from './rows';

/** A mark takes any press this near, which makes it a target of 24 pixels. */
const REACH_PX = 12;

/** The nearest mark in reach. One that acts goes before any bookkeeping. */
export function snap<M extends Pick<Mark, 'atMs' | 'acts'>>(
  marks: readonly M[],
  distancePx: (atMs: number) => number,
): M | undefined {
  const near = marks.filter(({ atMs }) => distancePx(atMs) <= REACH_PX);
  return near.sort((a, b) => Number(b.acts) - Number(a.acts) || distancePx(a.atMs) - distancePx(b.atMs))[0];
}

/** The next mark that acts, or if there is none or with `every`, the next of any sort. */
export function neighbour(marks: readonly Mark[], from: Moment, direction: 1 | -1, every: boolean): Mark | undefined {
  const beyond = marks.filter((mark) => compareMoments(mark, from) * direction > 0);
  if (direction < 0) beyond.reverse();
  return beyond.find(({ acts }) => acts || every) ?? beyond[0];
}
