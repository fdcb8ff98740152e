import { parseDuration } from '../../engine/duration';
import { sum } from '../../engine/order';
import type { Command } from '../command';
import { Failure } from '../failure';

/** Seconds, unless a unit follows. */
export function intervalMs(command: string, text: string): number {
  const parsed = parseDuration(/^[\d.]+$/.test(text) ? `${text}s` : text);
  if (parsed === undefined) throw new Failure(`${command}: invalid time interval '${text}'`);
  return parsed;
}

export default {
  names: ['sleep'],
  async run(call, words): Promise<void> {
    if (words.length === 0) throw new Failure('sleep: missing operand');
    await call.sleep(sum(words, (word) => intervalMs('sleep', word)));
  },
} satisfies Command;
