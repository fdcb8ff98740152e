import { expect, type Page } from '@playwright/test';
import { linkFragment, parseScenario, readLink, simulate } from '../../dist/node/index.js';
import { drawnMachines, machinesOf, open, playheadMs, soon, test, traceHash } from '../support/page';

test.use({ permissions: ['clipboard-read', 'clipboard-write'], contextOptions: { reducedMotion: 'reduce' } });

async function copyLink(page: Page) {
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  await page.keyboard.press('Escape');
  return page.evaluate(() => navigator.clipboard.readText());
}

test('a change made by clicking is shared by its link, and can be undone', async ({ page, browser }) => {
  await open(page, './');
  const untouched = await traceHash(page);
  await page.keyboard.press('End');
  await page.locator('[data-machine]').first().click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await soon(() => traceHash(page)).not.toBe(untouched);
  await page.keyboard.press('End');
  const link = await copyLink(page);

  const { scenario, variant } = await readLink(link);
  const run = await simulate(scenario, variant);
  expect(scenario.actions).toHaveLength(1);
  expect(await traceHash(page)).toBe(run.trace.hash());
  await expect(page).toHaveURL(link);

  const fresh = await browser.newPage();
  await open(fresh, link);
  expect(await traceHash(fresh)).toBe(run.trace.hash());
  expect(await playheadMs(fresh)).toBe(run.endMs);
  await soon(() => drawnMachines(fresh)).toEqual(machinesOf(run));
  await expect(fresh.getByText('differs from the one that was shared')).toHaveCount(0);
  await fresh.close();

  await page.getByRole('button', { name: 'Undo' }).click();
  await soon(() => traceHash(page)).toBe(untouched);
  await expect(page).toHaveURL(/scenario=rolling-update/);
  await page.getByRole('button', { name: 'Redo' }).click();
  await soon(() => traceHash(page)).toBe(run.trace.hash());
});

test('a link copied from a comparison opens that comparison', { tag: '@thorough' }, async ({ page }) => {
  await open(page, '#scenario=delete-annotation-ignored&view=compare');
  expect(await copyLink(page)).toContain('view=compare');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('heading', { name: 'Side by side' })).toBeVisible();
});

test('a damaged link says why, stays in the address bar, and leaves the gallery', async ({ page }) => {
  const whole = await linkFragment({ scenario: { format: 1, title: 'Mine' } });
  const damaged = {
    [whole.slice(0, -9)]: 'cut short',
    '#format=2&scenario=rolling-update': 'format "2"',
    '#scenario=no-such-thing': '"no-such-thing"',
    '#scenario=rolling-update&variant=nope': 'no variant "nope"',
    '#scenario=rolling-update&at=soon': 'playhead "soon"',
    '#%E0%A4%A': 'holds no scenario',
    [await linkFragment({ scenario: { format: 1, steps: [{ within: '5m' }] } })]: 'steps[0].within',
  };
  for (const [fragment, cause] of Object.entries(damaged)) {
    await page.goto(fragment);
    await expect(page.getByRole('alert')).toContainText(cause);
    expect(page.url()).toContain(fragment);
  }
  await page.locator('[data-scenario=rolling-update]').click();
  await expect(page.locator('[data-machine]')).toHaveCount(3);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test(
  'a link on loopback says so, until a public address is set; mangled, it still opens',
  { tag: '@thorough' },
  async ({ page, baseURL }) => {
    await open(page, await linkFragment({ scenario: { format: 1, cluster: 'empty', title: 'Mine' } }));
    await page.getByRole('button', { name: 'Copy link' }).click();
    await expect(page.getByRole('dialog')).toContainText('works only on your computer');
    await page.getByText('Is the playground published somewhere?').click();
    await page.getByLabel('Its public address').fill('example.com/p/');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).not.toContainText('works only on your computer');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await page.reload();
    const link = await copyLink(page);
    expect(link).toMatch(/^https:\/\/example\.com\/p\/#format=1/);

    await page.goto('about:blank');
    await open(page, `${baseURL}${new URL(link).hash.replaceAll('&', '&amp;').replace(/.{40}/g, '$& > ')}).`);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Mine');
    await expect(page.getByRole('alert')).toHaveCount(0);
  },
);

test('a link whose run has changed says so', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update&hash=0123456789abcdef');
  await expect(page.getByText('differs from the one that was shared')).toBeVisible();
});

test('sharing warns of a Secret, and offers the file when the link is too long', async ({ warm: page }) => {
  const noise = Array.from({ length: 900 }, (_, index) => Math.imul(index, 2654435761).toString(36)).join('');
  const secret = `{apiVersion: v1, kind: Secret, metadata: {name: creds}, stringData: {key: "${noise}"}}`;
  const scenario = {
    format: 1,
    cluster: 'empty',
    files: { 's.yaml': secret },
    steps: [{ run: 'oc create -f s.yaml' }],
  };
  await open(page, await linkFragment({ scenario }));
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.getByRole('dialog')).toContainText('holds the data of a Secret: creds');
  await expect(page.getByRole('dialog')).toContainText(`though the simulation does not need it. ${noise.slice(0, 20)}`);
  await expect(page.getByRole('dialog')).toContainText('may cut it short');
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download the scenario file' }).click();
  const chunks = await (await (await saved).createReadStream()).toArray();
  expect(parseScenario(Buffer.concat(chunks).toString())).toMatchObject(scenario);
});

test('text from a link stays text, and the page calls no other origin', async ({ page, baseURL }) => {
  const requested: string[] = [];
  page.on('request', (request) => requested.push(request.url()));
  const text = '<img src=x class=planted> ![picture](/planted.png) [link](javascript:void(0))';
  const scenario = {
    format: 1,
    cluster: 'empty',
    title: text,
    about: text,
    steps: [{ say: text, run: `echo '${text}'` }],
  };
  await open(page, await linkFragment({ scenario, extra: { side: 'story' } }));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(text);
  await expect(page.locator('.lead').first()).toContainText('<img src=x class=planted>');
  await expect(page.locator('main img, [href^=javascript]')).toHaveCount(0);
  expect(requested.filter((url) => !url.startsWith(baseURL!))).toEqual([]);
});
