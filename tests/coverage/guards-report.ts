import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { CHARTS } from '../../src/controllers/registry';
import { guardOf, nodesIn, transitionsOf } from '../../src/runtime/structure';
import { INDECISIVE } from './indecisive';
import { DECISIVE, HELD, RECORDS } from './records';

export function setup(): void {
  mkdirSync(RECORDS, { recursive: true });
  // With RESUME set, the files of this run add to what earlier runs found.
  for (const record of [DECISIVE, HELD]) writeFileSync(record, '', { flag: process.env.RESUME ? 'a' : 'w' });
}

export function teardown(): void {
  const decisive = new Set(readFileSync(DECISIVE, 'utf8').split('\n'));
  const used = CHARTS.flatMap(({ id, root }) =>
    nodesIn(root)
      .flatMap(transitionsOf)
      .flatMap((transition) => (guardOf(transition) ? [`${id}: ${guardOf(transition)}`] : [])),
  );
  const all = [...new Set(used)];
  const rest = all.filter((label) => !decisive.has(label));
  console.log(`\nForcing a guard to be false changes a run for ${all.length - rest.length} of ${all.length} guards.`);
  const heldIn = new Map(
    readFileSync(HELD, 'utf8')
      .split('\n')
      .map((line) => [line.split('\t')[0], line.split('\t')[1]]),
  );
  for (const label of rest)
    console.log(
      `  ${label}: ${INDECISIVE[label] ?? `NO REASON IS LISTED. It holds in ${heldIn.get(label) ?? 'no test'}`}`,
    );
  if (rest.some((label) => !INDECISIVE[label])) process.exitCode = 1;
}
