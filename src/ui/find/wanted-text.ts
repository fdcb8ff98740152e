import type { Step } from '../../scenario/format';

/** What an expectation asks of its script's output; undefined if it asks only for success. */
export function wantedText({ equals, matches }: Step): string | undefined {
  if (equals !== undefined) return equals.trim() || 'no output';
  return matches === undefined ? undefined : `output that matches ${matches}`;
}
