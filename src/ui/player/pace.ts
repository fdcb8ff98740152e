import { SECOND } from '../../engine/duration';
import { countWhile } from '../../engine/order';
import { lastIndexUpTo, type Moment } from '../session/moment';
import type { Keyframe } from './keyframe';

/** A run with many keyframes is played faster, so that it lasts no longer than this. */
const LONGEST_MS = 240_000;

function restMs({ restMs = SECOND, share = 1 }: Keyframe): number {
  return restMs * share;
}

/** An idle stretch takes a little longer for each doubling of its length. */
function travelMs(idleMs: number): number {
  return Math.min(2200, 130 * Math.log2(1 + idleMs / 1000));
}

/**
 * Lays a run's keyframes out along playback time, called position. Playback rests on each keyframe and then travels to the
 * next, so one crowded second and a hundred idle minutes both take a few seconds.
 */
export class Pace {
  readonly length: number;
  /** How many times faster than normal the run is played, to fit its keyframes in. */
  readonly compression: number;
  private readonly arrivals: number[] = [];

  constructor(readonly keyframes: readonly Keyframe[]) {
    let position = 0;
    for (const [index, keyframe] of keyframes.entries()) {
      this.arrivals.push(position);
      const next = keyframes[index + 1];
      if (next) position += restMs(keyframe) + 1 + travelMs(next.atMs - keyframe.atMs) * (keyframe.share ?? 1);
    }
    this.length = position;
    this.compression = Math.max(1, position / LONGEST_MS);
  }

  /** Between two keyframes only the clock moves: the writes there change nothing that is drawn. */
  momentAt(position: number): Moment {
    const { keyframe, next, departure, arrival } = this.leg(this.indexAt(position));
    const travelled = Math.max(0, position - departure) / Math.max(1, arrival - departure);
    const idleMs = Math.max(0, next.atMs - keyframe.atMs - 1);
    return { atMs: keyframe.atMs + Math.floor(idleMs * Math.min(1, travelled)), writeCount: keyframe.writeCount };
  }

  positionOf(moment: Moment): number {
    const index = Math.max(0, lastIndexUpTo(this.keyframes, moment));
    const { keyframe, next, departure, arrival } = this.leg(index);
    if (moment.atMs <= keyframe.atMs || next.atMs === keyframe.atMs) return this.arrivals[index] ?? 0;
    return departure + ((arrival - departure - 1) * (moment.atMs - keyframe.atMs)) / (next.atMs - keyframe.atMs);
  }

  /** The end of the rest that `position` falls in; in an idle stretch, `position` itself. */
  afterRest(position: number): number {
    return Math.max(position, this.leg(this.indexAt(position)).departure);
  }

  private indexAt(position: number): number {
    return Math.max(0, countWhile(this.arrivals, (arrival) => arrival <= position) - 1);
  }

  private leg(index: number): { keyframe: Keyframe; next: Keyframe; departure: number; arrival: number } {
    const keyframe = this.keyframes[index] ?? { atMs: 0, writeCount: 0, weight: 'minor' };
    const departure = (this.arrivals[index] ?? 0) + restMs(keyframe);
    return {
      keyframe,
      next: this.keyframes[index + 1] ?? keyframe,
      departure,
      arrival: this.arrivals[index + 1] ?? departure,
    };
  }
}
