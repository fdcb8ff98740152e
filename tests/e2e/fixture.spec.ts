import { execFile } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '../../dist/node/playwright.js';

const inRepository = (path: string) => realpathSync(fileURLToPath(new URL(`../../${path}`, import.meta.url)));

test('the fixture opens, seeks, acts, locates machines and follows a click', async ({ playground, page }) => {
  await playground.open(
    'format: 1\nsteps:\n  - { name: six, expect: oc get machines -o name | wc -l, equals: 6, throughout: 1m }',
  );
  expect(await playground.verdicts()).toEqual([{ name: 'six', held: true, actual: '6' }]);
  expect(await playground.act('oc scale machineset demo-worker-us-east-2a --replicas 2')).toContain('scaled');
  await playground.seek('1m');
  await expect(playground.machines({ prefix: 'demo-worker-us-east-2a', phase: 'Provisioned' })).toHaveCount(1);
  expect(await playground.verdicts()).toEqual([{ name: 'six', held: false, actual: '7' }]);
  await expect(playground.act('oc get machine absent')).rejects.toThrow('not found');

  await playground.open('rolling-update', { at: 'end' });
  await playground.machines({ prefix: 'workers' }).first().click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page).toHaveURL(/data=/);
  await playground.seek('end');
  expect(await playground.act('oc get machines -o name')).toContain('workers');
  await expect(page).toHaveURL(/data=/);
});

test(
  'an exported test passes in another project, and fails once it is falsified',
  { tag: '@thorough' },
  async ({ playground, page, launchOptions }) => {
    test.slow();
    await playground.open('#scenario=rolling-update&view=export');
    await page.getByRole('button', { name: 'Playwright test' }).click();
    const exported = await page.getByRole('textbox', { name: 'Playwright test' }).inputValue();

    // As npm would lay it out, without the time that packing and installing take.
    const project = mkdtempSync(join(tmpdir(), 'exported-'));
    for (const path of ['package.json', 'dist'])
      cpSync(inRepository(path), join(project, 'node_modules/machine-playground', path), { recursive: true });
    mkdirSync(join(project, 'node_modules/@playwright'));
    for (const name of [
      '@playwright/test',
      ...Object.keys(JSON.parse(readFileSync(inRepository('package.json'), 'utf8')).dependencies),
    ])
      symlinkSync(inRepository(`node_modules/${name}`), join(project, 'node_modules', name));
    const config = { workers: 1, timeout: 100_000, reporter: 'json', use: { launchOptions } };
    writeFileSync(join(project, 'playwright.config.js'), `module.exports = ${JSON.stringify(config)};`);
    writeFileSync(join(project, 'a.spec.ts'), exported);
    const falsified = exported.replace('"matches": "^(m5', '"matches": "^(absent');
    expect(falsified).not.toBe(exported);
    writeFileSync(join(project, 'b.spec.ts'), falsified);

    const output = await new Promise<string>((resolve) => {
      const { PATH, HOME } = process.env;
      const cli = inRepository('node_modules/@playwright/test/cli.js');
      execFile(process.execPath, [cli, 'test'], { cwd: project, env: { PATH, HOME } }, (_, stdout) => resolve(stdout));
    });
    rmSync(project, { recursive: true });
    const { suites, errors } = JSON.parse(output);
    expect(errors).toEqual([]);
    expect(suites.map(({ specs }) => specs[0].tests[0].results[0])).toMatchObject([
      { status: 'passed' },
      { status: 'failed', error: { message: expect.stringContaining('toMatchObject') } },
    ]);
  },
);
