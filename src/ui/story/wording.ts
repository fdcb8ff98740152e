import type { Step } from '../../scenario/format';
import type { StepSummary } from '../worker/summary';

export function actualText({ held }: StepSummary, { within, throughout }: Step): string {
  if (held) return throughout ? `So it was, for all of ${throughout}.` : 'So it was.';
  return within ? `Not so, even after ${within}.` : throughout ? 'Not so: it stopped being true.' : 'Not so.';
}

/** What an expectation asks of its script's output; undefined if it asks only for success. */
export function wantedText({ equals, matches }: Step): string | undefined {
  if (equals !== undefined) return equals.trim() || 'no output';
  return matches === undefined ? undefined : `output that matches ${matches}`;
}
