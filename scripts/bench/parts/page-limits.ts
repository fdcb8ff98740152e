import { execFileSync } from 'node:child_process';
import { linkFragment } from '../../../src/scenario/link';
import type { Row } from '../measure';
import { LARGEST } from './limits';

/** The browser's driver cannot be bundled, so it is a program of its own. */
export default async function* (): AsyncIterable<Row> {
  for (const [work, scenario] of Object.entries(LARGEST)) {
    const input = JSON.stringify({ work, fragment: await linkFragment({ scenario: scenario() }) });
    const output = execFileSync(process.execPath, ['scripts/bench/page-limit.js'], { input, encoding: 'utf8' });
    for (const line of output.trim().split('\n')) yield JSON.parse(line);
  }
}
