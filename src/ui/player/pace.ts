import { SECOND } from '../../engine/duration';
import { countWhile } from '../../engine/order';
import { lastIndexUpTo, type Moment } from '../session/moment';
import type { Beat } from './beat';

/** A run with many beats is played faster, so that it lasts no longer than this. */
const LONGEST_MS = 240_000;

function restMs({ restMs = SECOND, share = 1 }: Beat): number {
  return restMs * share;
}

/** An idle stretch takes a little longer for each doubling of its length. */
function travelMs(idleMs: number): number {
  return Math.min(2200, 130 * Math.log2(1 + idleMs / 1000));
}

/**
 * Lays a run's beats out along playback time, called position. Playback rests on each beat and then travels to the
 * next, so one crowded second and a hundred idle minutes both take a few seconds.
 */
export class Pace {
  readonly length: number;
  /** How many times faster than normal the run is played, to fit its beats in. */
  readonly compression: number;
  private readonly arrivals: number[] = [];

  constructor(readonly beats: readonly Beat[]) {
    let position = 0;
    for (const [index, beat] of beats.entries()) {
      this.arrivals.push(position);
      const next = beats[index + 1];
      if (next) position += restMs(beat) + 1 + travelMs(next.atMs - beat.atMs) * (beat.share ?? 1);
    }
    this.length = position;
    this.compression = Math.max(1, position / LONGEST_MS);
  }

  /** Between two beats only the clock moves: the writes there change nothing that is drawn. */
  momentAt(position: number): Moment {
    const { beat, next, departure, arrival } = this.leg(this.indexAt(position));
    const travelled = Math.max(0, position - departure) / Math.max(1, arrival - departure);
    const idleMs = Math.max(0, next.atMs - beat.atMs - 1);
    return { atMs: beat.atMs + Math.floor(idleMs * Math.min(1, travelled)), writeCount: beat.writeCount };
  }

  positionOf(moment: Moment): number {
    const index = Math.max(0, lastIndexUpTo(this.beats, moment));
    const { beat, next, departure, arrival } = this.leg(index);
    if (moment.atMs <= beat.atMs || next.atMs === beat.atMs) return this.arrivals[index] ?? 0;
    return departure + ((arrival - departure - 1) * (moment.atMs - beat.atMs)) / (next.atMs - beat.atMs);
  }

  /** The end of the rest that `position` falls in; in an idle stretch, `position` itself. */
  afterRest(position: number): number {
    return Math.max(position, this.leg(this.indexAt(position)).departure);
  }

  private indexAt(position: number): number {
    return Math.max(0, countWhile(this.arrivals, (arrival): boolean => arrival <= position) - 1);
  }

  private leg(index: number): { beat: Beat; next: Beat; departure: number; arrival: number } {
    const beat = this.beats[index] ?? { atMs: 0, writeCount: 0, weight: 'minor' };
    const departure = (this.arrivals[index] ?? 0) + restMs(beat);
    return { beat, next: this.beats[index + 1] ?? beat, departure, arrival: this.arrivals[index + 1] ?? departure };
  }
}
