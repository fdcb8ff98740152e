// `npm run bench [PART…]` prints the table in docs/performance.md, or the rows of the parts that are named.
import { execFileSync } from 'node:child_process';
import { basename, resolve } from 'node:path';
import { prepareBaseline } from './baseline';
import type { Row } from './measure';
import { heading, lineOf } from './table';

/** The commit that is measured beside this one. */
const BASELINE = process.env.BASELINE ?? '5ab19a9';
const PARTS = new Map(
  Object.entries(import.meta.glob<() => AsyncIterable<Row>>('./parts/*.ts', { import: 'default' })).map(
    ([path, load]) => [basename(path, '.ts'), load],
  ),
);
const NAMES = [...PARTS.keys(), 'page'];
/** They take as long as all the rest, so they are run only by name, and on this commit alone. */
const LIMITS = ['limits', 'page-limits'];

/** Each part gets a process of its own, so that its memory and its compiled code are its own. */
function measure(name: string, cwd: string, scenarios: string): Row[] {
  const script = name === 'page' ? ['scripts/bench/page.js'] : ['--expose-gc', '.bench/build/main.mjs'];
  const env = { ...process.env, PART: name, SCENARIOS: scenarios };
  const output = execFileSync(process.execPath, script, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });
  return output
    .trim()
    .split('\n')
    .map((line): Row => JSON.parse(line));
}

function compare(names: string[]): void {
  const baseline = names.some((name) => !LIMITS.includes(name))
    ? prepareBaseline(BASELINE, names.includes('page'))
    : '.';
  const scenarios = resolve(baseline, 'scenarios');
  console.log(heading(BASELINE));
  for (const name of names) {
    const before = LIMITS.includes(name) ? [] : measure(name, baseline, scenarios);
    for (const row of measure(name, '.', scenarios))
      console.log(
        lineOf(
          row,
          before.find(({ work }) => work === row.work),
        ),
      );
  }
}

const own = PARTS.get(process.env.PART ?? '');
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !NAMES.includes(name));
if (own) {
  for await (const row of (await own())()) console.log(JSON.stringify(row));
} else if (unknown) {
  console.error(`There is no part "${unknown}". The parts are: ${NAMES.join(', ')}.`);
  process.exitCode = 2;
} else {
  compare(asked.length > 0 ? asked : NAMES.filter((name) => !LIMITS.includes(name)));
}
