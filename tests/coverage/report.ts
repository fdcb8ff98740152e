import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { allSwitchValues, allTransitions } from './reach';
import { recordOf, TESTS } from './records';

function report(what: string, all: string[], reached: Set<string>): number {
  const missed = all.filter((name) => !reached.has(name));
  console.log(`\nTests reach ${all.length - missed.length} of ${all.length} ${what}.`);
  for (const name of missed) console.log(`  ${name}`);
  return missed.length;
}

/** Vitest calls this after the last test. A file that did not run this time counts as it last ran. */
export function teardown(): void {
  const records = readdirSync(TESTS, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.test.ts'))
    .map((file) => recordOf(join(TESTS, file)));
  const present = records.filter((record) => existsSync(record));
  const reached = new Set<string>(present.flatMap((record) => JSON.parse(readFileSync(record, 'utf8'))));
  if (present.length < records.length)
    console.log(`${records.length - present.length} of the ${records.length} test files have yet to run.`);
  const missed =
    report('chart transitions', allTransitions(), reached) + report('switch values', allSwitchValues(), reached);
  if (missed > 0) process.exitCode = 1;
}
