import { SECOND } from '../../engine/duration';
import type { Note } from '../../engine/rule';
import { compareMoments, type Moment } from '../session/moment';
import type { RunContext } from '../worker/context';
import type { Happening, ToldBeat } from './beat';

/** The share of its rest that a rule gets the second time it is told, and from then on. */
const REPEATED_SHARES = [1, 0.4, 0.25];
const SETUP_SHARE = 0.03;
/** What leads up to one of the first findings is never hurried. */
const LEAD_UP_MS = 50;
const MOST_FINDINGS = 10;
const SKIMMING_MS_PER_LETTER = 22;
const READING_MS_PER_LETTER = 40;
const LONGEST_READING_MS = 8 * SECOND;

/** Hurries through the setup and through what has been told before, and leaves time to read what is new. */
export function adjustRests(context: RunContext, beats: readonly ToldBeat[], opening: Moment): void {
  const timesTold = new Map<string, number>();
  const findingTimes = context.run.trace.findings.slice(0, MOST_FINDINGS).map(({ atMs }): number => atMs);
  shareIdleTime(beats);
  for (const beat of beats) {
    const note = beat.happenings.map(noteOf).find(Boolean);
    if (compareMoments(beat, opening) < 0) beat.share = SETUP_SHARE;
    else if (note) {
      const atFinding = findingTimes.some((atMs): boolean => atMs >= beat.atMs && atMs - beat.atMs < LEAD_UP_MS);
      const times = atFinding || beat.happenings.length > 1 ? 0 : (timesTold.get(note.rule.id) ?? 0);
      timesTold.set(note.rule.id, Math.min(times + 1, REPEATED_SHARES.length - 1));
      const sentenceMs = times === 0 ? note.rule.say(note.facts).length * SKIMMING_MS_PER_LETTER : 0;
      beat.restMs = Math.max(sentenceMs, beat.restMs * (REPEATED_SHARES[times] ?? 1));
    }
  }
  leaveTimeToRead(context, beats);
}

function noteOf(happening: Happening): Note | undefined {
  return happening.type === 'wait' ? happening.note : happening.type === 'write' ? happening.write.note : undefined;
}

/** Bookkeeping cuts one idle stretch into many. Each later piece takes less time, so that the whole stays short. */
function shareIdleTime(beats: readonly ToldBeat[]): void {
  let pieces = 0;
  for (const [index, beat] of beats.entries()) {
    if (beat.weight === 'major') pieces = 0;
    if ((beats[index + 1]?.atMs ?? 0) - beat.atMs > SECOND && ++pieces > 1) beat.share = 1 / pieces;
  }
}

/** Rests longer where one step's narration would be replaced by the next before it can be read. */
function leaveTimeToRead({ scenario }: RunContext, beats: readonly ToldBeat[]): void {
  let reading: { beat: ToldBeat; leftMs: number } | undefined;
  for (const beat of beats) {
    const say = beat.happenings
      .map((happening): string => (happening.type === 'step' && scenario.steps?.[happening.step.index]?.say) || '')
      .join('');
    if (say && reading) reading.beat.restMs += Math.max(0, reading.leftMs);
    if (say) reading = { beat, leftMs: Math.min(LONGEST_READING_MS, say.length * READING_MS_PER_LETTER) };
    if (reading) reading.leftMs -= beat.restMs;
  }
}
