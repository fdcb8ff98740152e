import { MEBIBYTE } from '../api/quantity';
import { BadInput } from './problem';

const MOST_MEBIBYTES = 32;

/** The longest scenario text, the most that a link may unpack to, and the most that one import takes. */
export const MAX_SCENARIO_BYTES = MOST_MEBIBYTES * MEBIBYTE;

export const SIZE_LIMIT = `the limit of ${MOST_MEBIBYTES} MB`;

/** Throws `BadInput`. `subject` begins the message, as in `The scenario is`. */
export function requireWithinLimit(bytes: number, subject: string, advice: string = ''): void {
  if (bytes > MAX_SCENARIO_BYTES) throw new BadInput(`${subject} larger than ${SIZE_LIMIT}. ${advice}`.trim());
}
