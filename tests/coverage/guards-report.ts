import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { CHARTS } from '../../src/controllers/registry';
import { guardOf, nodesIn, transitionsOf } from '../../src/runtime/structure';
import { INDECISIVE } from './indecisive';
import { DECISIVE, RECORDS } from './records';

export function setup(): void {
  mkdirSync(RECORDS, { recursive: true });
  writeFileSync(DECISIVE, '');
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
  for (const label of rest) console.log(`  ${label}: ${INDECISIVE[label] ?? 'NO REASON IS LISTED'}`);
  if (rest.some((label) => !INDECISIVE[label])) process.exitCode = 1;
}
