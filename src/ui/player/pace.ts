import { lastIndexUpTo, type Moment } from '../session/moment';
import type { Beat } from './beats';

/** How long playback rests on a beat, at normal speed. */
const DWELL_MS = { major: 1400, minor: 90 };
/** A run with many beats is played faster, so that it lasts no longer than this. */
const LONGEST_MS = 240_000;

/** An idle stretch takes a little longer for each doubling of its length. */
function travelMs(idleMs: number): number {
  return Math.min(2200, 150 * Math.log2(1 + idleMs / 1000));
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
      if (next) position += DWELL_MS[beat.weight] + travelMs(next.atMs - beat.atMs);
    }
    this.length = position;
    this.compression = Math.max(1, position / LONGEST_MS);
  }

  /** Between two beats only the clock moves: the writes there change nothing that is drawn. */
  momentAt(position: number): Moment {
    const index = Math.max(
      0,
      this.arrivals.findLastIndex((arrival): boolean => arrival <= position),
    );
    const { beat, next, departure, arrival } = this.leg(index);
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

  private leg(index: number): { beat: Beat; next: Beat; departure: number; arrival: number } {
    const beat = this.beats[index] ?? { atMs: 0, writeCount: 0, weight: 'minor' };
    const departure = (this.arrivals[index] ?? 0) + DWELL_MS[beat.weight];
    return { beat, next: this.beats[index + 1] ?? beat, departure, arrival: this.arrivals[index + 1] ?? departure };
  }
}
