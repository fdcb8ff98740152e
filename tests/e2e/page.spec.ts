import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { linkFragment, simulate } from '../../dist/node/index.js';
import { open, playheadMs, scenarios, soon, test, traceHash } from '../support/page';

const built = (path: string) => readFileSync(new URL(`../../dist/page/${path}`, import.meta.url));
const home = scenarios.find(({ name }) => name === 'rolling-update')!.scenario;

test('the first paint needs at most 100 kB of script, and no worker', async ({ page, context }) => {
  const scripts = [...String(built('index.html')).matchAll(/"\.\/(assets\/[^"]+\.js)"/g)].map(([, path]) => path);
  expect(scripts).not.toEqual([]);
  expect(scripts.reduce((bytes, path) => bytes + gzipSync(built(path)).length, 0)).toBeLessThanOrEqual(100_000);

  await context.route(/assets\/.*\.js$/, (route) =>
    scripts.some((path) => route.request().url().endsWith(path)) ? route.continue() : undefined,
  );
  await page.goto('./', { waitUntil: 'commit' });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(home.title);
  await expect(page.locator('[data-scenario]')).toHaveCount(scenarios.length);
  await expect(page.locator('html')).not.toHaveAttribute('data-trace-hash');
});

test('the build publishes the schema, and a policy that allows no other origin', () => {
  expect(JSON.parse(String(built('scenario.schema.json'))).required).toEqual(['format']);
  expect(String(built('index.html'))).toContain(`content="default-src 'self';`);
});

test('after one visit it works offline', async ({ browser, baseURL }) => {
  const context = await browser.newContext({ baseURL, serviceWorkers: 'allow' });
  const page = await context.newPage();
  await open(page, './');
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.reload();
  await expect(page.locator('[data-machine]')).toHaveCount(3);
  await page.getByRole('button', { name: 'Terminal' }).click();
  // jq is WebAssembly, and is loaded only now.
  await page.getByLabel('Command').fill(`oc get machines -o json | jq -r '"\\(.items | length * 14) is the answer"'`);
  await page.getByLabel('Command').press('Enter');
  await expect(page.getByRole('log')).toContainText('42 is the answer');
  await context.close();
});

test('the gallery is searched by ticket id, component and symptom', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update');
  const { name, scenario } = scenarios.find(({ scenario }) => scenario.tickets?.length)!;
  const search = page.getByLabel('Search the scenarios');
  for (const query of [
    scenario.tickets[0].toLowerCase(),
    `${scenario.components[0]} ${scenario.summary.split(' ').at(-1)}`,
    scenario.title,
  ]) {
    await search.fill(query);
    await expect(page.locator(`[data-scenario=${name}]`)).toBeVisible();
    expect(await page.locator('[data-scenario]').count()).toBeLessThan(scenarios.length);
  }
  await search.fill('');
});

test('the terminal completes, runs at the playhead, recalls, and keeps a refused command', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update&below=terminal');
  const untouched = await traceHash(page);
  const [prompt, log] = [page.getByLabel('Command', { exact: true }), page.getByRole('log')];
  await prompt.fill('oc get machinedep');
  await prompt.press('Tab');
  await expect(prompt).toHaveValue('oc get machinedeployment ');
  await prompt.fill('FIRST=$(oc get machines -o name | head -1)');
  await prompt.press('Enter');
  await prompt.fill('oc get $FIRST');
  await prompt.press('Enter');
  await expect(log).toContainText(/PHASE[^]*Running/);

  await prompt.fill('oc get machines --bogus');
  await prompt.press('Enter');
  await expect(log).toContainText('unknown flag: --bogus');
  await expect(prompt).toHaveValue('oc get machines --bogus');
  await prompt.press('ArrowUp');
  await prompt.press('ArrowUp');
  await expect(prompt).toHaveValue('oc get $FIRST');
  expect(await traceHash(page)).toBe(untouched);

  const before = await playheadMs(page);
  await prompt.fill('sleep 2m');
  await prompt.press('Enter');
  await soon(() => playheadMs(page)).toBe(before + 120_000);
});

test('the release picker changes the release and flips a switch, as Node does', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update&view=release');
  const untouched = await traceHash(page);
  await page.getByRole('combobox', { name: 'Cluster API' }).selectOption('1.11');
  const older = await simulate({ ...home, versions: { ...home.versions, capi: '1.11' } });
  expect(older.trace.hash()).not.toBe(untouched);
  await soon(() => traceHash(page)).toBe(older.trace.hash());

  const row = page.getByRole('radiogroup').first();
  await row.getByRole('radio', { checked: false }).first().click();
  await expect(row).toContainText('flipped');
  await page.getByRole('button', { name: 'Reset all to the release' }).click();
  await expect(row).not.toContainText('flipped');
});

test(
  "a link's long run can be cancelled, and Back returns to the run before",
  { tag: '@thorough' },
  async ({ page }) => {
    await open(page, './');
    const before = await traceHash(page);
    const steps = [{ run: 'oc scale machineset --all --replicas 1500; sleep 20m; oc delete machine --all' }];
    await page.goto(await linkFragment({ scenario: { format: 1, steps } }));
    const simulation = page.getByRole('group', { name: 'Simulation' });
    await expect(page.getByRole('heading', { level: 1 })).not.toHaveText('A rolling update');
    await simulation.getByRole('button', { name: 'Cancel' }).click();
    await expect(simulation).toContainText('This run is partial');
    await page.goBack();
    await expect(simulation).toHaveCount(0);
    expect(await traceHash(page)).toBe(before);
    await page.keyboard.press('End');
    await expect(page.locator('[data-machine]')).toHaveCount(3);
  },
);

test('the embed snippet opens a bare player, whose tiles fit a frame of 720 px', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update&view=snippet');
  const snippet = await page.getByLabel('HTML').inputValue();
  const host = await page.context().newPage();
  await host.setViewportSize({ width: 736, height: 768 });
  await host.goto('scenario.schema.json');
  await host.evaluate((html) => (document.body.innerHTML = html), snippet);
  const frame = host.frameLocator('iframe');
  await expect(frame.locator('[data-machine]')).toHaveCount(3);
  await expect(frame.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
  await expect(frame.locator('[data-scenario]')).toHaveCount(0);
  const tile = (await frame.locator('[data-machine]').last().boundingBox())!;
  expect(tile.y + tile.height).toBeLessThan((await frame.locator('.theatre > .controls').boundingBox())!.y);
  await host.close();
});
