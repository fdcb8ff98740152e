import type { Write } from '../../api/object';
import type { StepResult } from '../../scenario/simulate';
import { compareMoments, type Moment } from '../session/moment';
import type { RunContext } from '../worker/context';

/** A moment at which playback lingers. A step stops at each `major` one. */
export interface Beat extends Moment {
  weight: 'major' | 'minor';
}

/** The moment before a step's first write. */
export function startOf({ run, replay }: RunContext, { atMs }: StepResult): Moment {
  const all = replay.countAt(atMs);
  let writeCount = Math.max(replay.countAt(atMs - 1), run.trace.firstWrite);
  while (writeCount < all && (run.trace.writes[writeCount] as Write).actor !== 'user') writeCount++;
  return { atMs, writeCount };
}

export function findBeats(context: RunContext): Beat[] {
  const { trace, endMs } = context.run;
  const beats = trace.writes
    .slice(trace.firstWrite)
    .filter(({ note, actor }): boolean => note?.rule.effect === 'acts' || actor === 'user')
    .map(({ atMs, index }): Beat => ({ atMs, writeCount: index + 1, weight: 'major' }));
  const ends = [{ atMs: 0, writeCount: trace.firstWrite }, context.momentAt(endMs)];
  return [...beats, ...ends.map((end): Beat => ({ ...end, weight: 'major' }))].sort(compareMoments);
}
