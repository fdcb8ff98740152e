import { SECOND } from '../../engine/duration';
import { compareMoments, type Moment } from '../session/moment';
import type { RunContext } from '../worker/context';
import type { Happening, ToldBeat } from './beats';

/** The share of its rest that a rule gets the second time it is told, and from then on. */
const REPEATED_SHARES = [1, 0.4, 0.25];
const SETUP_SHARE = 0.03;
const READING_MS_PER_LETTER = 40;
const LONGEST_READING_MS = 8 * SECOND;

/** Hurries through the setup and through what has been told before, and leaves time to read the narration. */
export function adjustRests(context: RunContext, beats: readonly ToldBeat[], opening: Moment): void {
  const timesTold = new Map<string, number>();
  for (const beat of beats) {
    const [only, another] = beat.happenings;
    const rule = only && !another && ruleOf(only);
    if (compareMoments(beat, opening) < 0) beat.share = SETUP_SHARE;
    else if (rule) {
      const times = timesTold.get(rule) ?? 0;
      timesTold.set(rule, Math.min(times + 1, REPEATED_SHARES.length - 1));
      beat.restMs *= REPEATED_SHARES[times] ?? 1;
    }
  }
  leaveTimeToRead(context, beats);
}

function ruleOf(happening: Happening): string | undefined {
  if (happening.type === 'wait') return happening.note.rule.id;
  return happening.type === 'write' ? happening.write.note?.rule.id : undefined;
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
