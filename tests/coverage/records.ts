import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

export const TESTS = fileURLToPath(new URL('../unit', import.meta.url));
export const RECORDS = fileURLToPath(new URL('../../node_modules/.cache/chart-coverage', import.meta.url));

/** The file that lists what one test file reached when it last ran. */
export function recordOf(testFile: string): string {
  return join(RECORDS, `${relative(TESTS, testFile).replaceAll(/[\\/]/g, '-')}.json`);
}

/** The guards whose answer has changed a run, one a line. */
export const DECISIVE = join(RECORDS, 'decisive-guards.txt');

/** Each test in which a guard held before it had changed any run. */
export const HELD = join(RECORDS, 'held-guards.txt');
