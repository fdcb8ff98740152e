import type { Keyframe } from '../player/keyframe';
import { compareMoments } from '../session/moment';
import type { RunSummary } from '../worker/summary';

/** A run whose playback also stops at, and lasts through, another run's keyframes. */
export function widened(run: RunSummary, more: Keyframe[]): RunSummary {
  const keyframes = [...run.keyframes];
  const weights = new Map(run.keyframes.map(({ atMs, weight }) => [atMs, weight]));
  for (const keyframe of more) {
    if (weights.get(keyframe.atMs) === 'major' || weights.get(keyframe.atMs) === keyframe.weight) continue;
    weights.set(keyframe.atMs, keyframe.weight);
    keyframes.push(keyframe);
  }
  keyframes.sort(compareMoments);
  const last = keyframes.at(-1) ?? run.end;
  return { ...run, keyframes, end: compareMoments(last, run.end) > 0 ? last : run.end };
}
