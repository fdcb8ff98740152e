import { SECOND } from '../../engine/duration';
import type { Note } from '../../engine/rule';
import { compareMoments, type Moment } from '../session/moment';
import type { RunContext } from '../worker/context';
import type { NarratedEvent, NarratedKeyframe } from './keyframe';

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
export function adjustRests(context: RunContext, keyframes: readonly NarratedKeyframe[], opening: Moment): void {
  const timesTold = new Map<string, number>();
  const findingTimes = context.run.trace.findings.slice(0, MOST_FINDINGS).map(({ atMs }) => atMs);
  shareIdleTime(keyframes);
  for (const keyframe of keyframes) {
    const note = keyframe.events.map(noteOf).find(Boolean);
    if (compareMoments(keyframe, opening) < 0) keyframe.share = SETUP_SHARE;
    else if (note) {
      const atFinding = findingTimes.some((atMs) => atMs >= keyframe.atMs && atMs - keyframe.atMs < LEAD_UP_MS);
      const times = atFinding || keyframe.events.length > 1 ? 0 : (timesTold.get(note.rule.id) ?? 0);
      timesTold.set(note.rule.id, Math.min(times + 1, REPEATED_SHARES.length - 1));
      const sentenceMs = times === 0 ? note.rule.say(note.facts).length * SKIMMING_MS_PER_LETTER : 0;
      keyframe.restMs = Math.max(sentenceMs, keyframe.restMs * (REPEATED_SHARES[times] ?? 1));
    }
  }
  leaveTimeToRead(context, keyframes);
}

function noteOf(event: NarratedEvent): Note | undefined {
  return event.type === 'wait' ? event.note : event.type === 'write' ? event.write.note : undefined;
}

/** Bookkeeping cuts one idle stretch into many. Each later piece takes less time, so that the whole stays short. */
function shareIdleTime(keyframes: readonly NarratedKeyframe[]): void {
  let pieces = 0;
  for (const [index, keyframe] of keyframes.entries()) {
    if (keyframe.weight === 'major') pieces = 0;
    if ((keyframes[index + 1]?.atMs ?? 0) - keyframe.atMs > SECOND && ++pieces > 1) keyframe.share = 1 / pieces;
  }
}

/** Rests longer where one step's narration would be replaced by the next before it can be read. */
function leaveTimeToRead({ scenario }: RunContext, keyframes: readonly NarratedKeyframe[]): void {
  let reading: { keyframe: NarratedKeyframe; leftMs: number } | undefined;
  for (const keyframe of keyframes) {
    const say = keyframe.events
      .map((event) => (event.type === 'step' && scenario.steps?.[event.step.index]?.say) || '')
      .join('');
    if (say && reading) reading.keyframe.restMs += Math.max(0, reading.leftMs);
    if (say) reading = { keyframe, leftMs: Math.min(LONGEST_READING_MS, say.length * READING_MS_PER_LETTER) };
    if (reading) reading.leftMs -= keyframe.restMs;
  }
}
