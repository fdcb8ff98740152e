import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { bundledText } from '../../../src/scenario/bundled';
import { jsonLines } from '../../support/play';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

test('the examples of the guide work as new files, with no other change', async () => {
  const copy = mkdtempSync(join(tmpdir(), 'extending-'));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  const filter = (path: string) => !path.endsWith(join('src', 'ui'));
  for (const part of ['src', 'scenarios', 'package.json'])
    cpSync(join(ROOT, part), join(copy, part), { recursive: true, filter });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));

  cpSync(join(ROOT, 'examples/extension'), copy, { recursive: true, force: false, errorOnExist: true });
  const ssr = join(copy, 'src/cli/main.ts');
  await build({ root: copy, configFile: false, logLevel: 'error', build: { ssr, target: 'node20' } });

  const withProvider = bundledText('empty-group-learns-its-size')!.replace('provider aws', 'provider aws-cached');
  writeFileSync(join(copy, 'provider.yaml'), `${withProvider}\nswitches: { cachedAwsProvider: true }\n`);
  const run = (...args: string[]) =>
    jsonLines(execFileSync('node', ['dist/main.js', 'run', '--json', ...args], { cwd: copy, encoding: 'utf8' }));

  const [today, provided] = run('failed-machine-reaped', 'provider.yaml');
  expect([today.ok, today.steps.at(-1).held, provided.ok]).toEqual([true, false, true]);
  const [reaped] = run('failed-machine-reaped', '--variant', 'reaper', '--then', 'oc logs mapi-reaper');
  expect(reaped.ok).toBe(true);
  expect(reaped.steps.at(-1).stdout).toMatch(/less than ten minutes old[^]*so it deletes it/);
});
