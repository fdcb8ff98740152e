import { MEBIBYTE } from '../api/quantity';
import { BadInput } from './problem';

// Quick refusals of input, before anything parses it.

const MOST_MEBIBYTES = 32;

/** The longest scenario text, the most that a link may unpack to, and the most that one import takes. */
export const MAX_SCENARIO_BYTES = MOST_MEBIBYTES * MEBIBYTE;

export const SIZE_LIMIT = `the limit of ${MOST_MEBIBYTES} MB`;

/** Throws `BadInput`. `subject` begins the message, as in `The scenario is`. */
export function requireWithinLimit(bytes: number, subject: string, advice: string = ''): void {
  if (bytes > MAX_SCENARIO_BYTES) throw new BadInput(`${subject} larger than ${SIZE_LIMIT}. ${advice}`.trim());
}

/** Throws `BadInput` for what was not UTF-8 text before it was decoded as such. */
export function requireText(text: string, subject: string): void {
  const head = text.slice(0, 1000);
  // A terminal's log may have a stray NUL. UTF-16 and archives are full of those, or of bytes that decode to nothing.
  if (!head.includes('\0') || head.split(/[\0\uFFFD]/).length - 1 <= head.length / 100) return;
  throw new BadInput(
    `${subject} is not UTF-8 text. Unpack it if it is an archive. If Windows PowerShell wrote it, it is UTF-16: save it as UTF-8.`,
  );
}
