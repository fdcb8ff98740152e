// `npm run bench [PART…]` prints the table in docs/performance.md, or the rows of the parts that are named.
import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import type { Row } from './measure';

const PARTS = new Map(
  Object.entries(import.meta.glob<() => AsyncIterable<Row>>('./parts/*.ts', { import: 'default' })).map(
    ([path, load]) => [basename(path, '.ts'), load],
  ),
);
const NAMES = [...PARTS.keys(), 'page'];

/** Each part gets a process of its own, so that its memory and its compiled code are its own. */
function runApart(name: string): void {
  const script = name === 'page' ? ['scripts/bench/page.js'] : ['--expose-gc', process.argv[1] as string];
  const { status } = spawnSync(process.execPath, script, { stdio: 'inherit', env: { ...process.env, PART: name } });
  if (status !== 0) process.exitCode = 1;
}

const own = PARTS.get(process.env.PART ?? '');
const asked = process.argv.slice(2);
const unknown = asked.find((name): boolean => !NAMES.includes(name));
if (own) {
  for await (const { work, target, measured } of (await own())()) console.log(`| ${work} | ${target} | ${measured} |`);
} else if (unknown) {
  console.error(`There is no part "${unknown}". The parts are: ${NAMES.join(', ')}.`);
  process.exitCode = 2;
} else {
  console.log('| Work | Target | Measured |\n|---|---|---|');
  for (const name of asked.length > 0 ? asked : NAMES) runApart(name);
}
