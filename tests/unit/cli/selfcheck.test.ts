import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { THOROUGH } from '../../support/seeded';

// `npm test` builds it first.
const BIN = new URL('../../../dist/node/cli.js', import.meta.url).pathname;

test.runIf(THOROUGH)('selfcheck shares its seeds among threads, and names the upstream faults that it met', () => {
  const args = [BIN, 'selfcheck', '--seed', '89', '--runs', '2', '--workers', '2'];
  expect(spawnSync('node', args, { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
    stderr: `The upstream fault oversized-group-never-shrinks showed in 1 of the runs, first with seed 90.
0 of 2 runs failed, from seed 89.
`,
  });
});
