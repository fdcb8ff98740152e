import type { Beat } from '../player/beat';
import { compareMoments } from '../session/moment';
import type { RunSummary } from '../worker/summary';

/** A run whose playback also stops at, and lasts through, another run's beats. */
export function widened(run: RunSummary, more: Beat[]): RunSummary {
  const beats = [...run.beats];
  const weights = new Map(run.beats.map(({ atMs, weight }) => [atMs, weight]));
  for (const beat of more) {
    if (weights.get(beat.atMs) === 'major' || weights.get(beat.atMs) === beat.weight) continue;
    weights.set(beat.atMs, beat.weight);
    beats.push(beat);
  }
  beats.sort(compareMoments);
  const last = beats.at(-1) ?? run.end;
  return { ...run, beats, end: compareMoments(last, run.end) > 0 ? last : run.end };
}
