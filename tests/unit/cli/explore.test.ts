import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

// `npm test` builds it first.
const BIN = new URL('../../../dist/node/cli.js', import.meta.url).pathname;
const cli = (args: string[], input?: string) => spawnSync('node', [BIN, ...args], { input, encoding: 'utf8' });

test('search on several threads prints a scenario and a link, and the link fails under run', () => {
  const found = cli('search migration-stuck-paused --variant undisturbed --seed 12 --workers 2'.split(' '));
  expect([found.status, found.stdout]).toEqual([1, expect.stringContaining('--nth 3 --fail')]);
  const run = cli(['run', /^Link: (.*)/m.exec(found.stderr)![1]!]);
  expect([run.status, run.stdout]).toEqual([1, expect.stringContaining('Cluster API is unpaused: BROKE')]);
});

test('an empty shard finds nothing, and a search on no threads is refused', () => {
  const empty = cli(['search', 'old-age-ties-with-mark', '--runs', '0']);
  expect(empty).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('Nothing broke in 0 runs') });
  expect(cli(['search', 'rolling-update', '--workers', '0'])).toMatchObject({ status: 2, stdout: '' });
});
