import { expect, type Page } from '@playwright/test';
import { linkFragment, readLink } from '../../dist/node/index.js';
import { follow, open, playheadMs, settled, soon, test } from '../support/page';
import { button, code, command, draftTexts, editorSettled, heading, quickClicks, retype } from '../support/work';

// What random-turns.spec.ts does not come to.

test.use({ reducedMotion: 'reduce' });

const actionsInAddress = async (page: Page) => (await readLink(page.url())).scenario.actions?.map(({ run }) => run);

test(
  'a mark in a fleet outlasts a reload and another card, while the run is computed',
  { tag: '@thorough' },
  async ({ page }) => {
    const marks = page.locator('[data-panel=editor]').getByText('delete-machine');
    await follow(page, '#scenario=thousand-machine-rollout&at=15000&side=none');
    await soon(() => playheadMs(page)).toBe(15_000);
    await page.getByLabel('Find a machine').fill('pool-01-');
    await page.locator('canvas').press('ArrowRight');
    await button(page, 'Mark for deletion').click();
    await page.reload();
    await page.locator('[data-scenario=rolling-update]').click();
    await expect(heading(page)).toHaveText('A rolling update');
    await page.goBack();
    await expect(heading(page)).toHaveText('A thousand machines');
    await expect(button(page, 'Undo')).toBeEnabled();
    await soon(() => actionsInAddress(page)).toEqual([expect.stringContaining('delete-machine')]);
    await soon(() => playheadMs(page)).toBeGreaterThanOrEqual(15_000);
    await button(page, 'Editor').click();
    await code(page).press('ControlOrMeta+End');
    await expect(marks).toBeVisible();
    await expect(page.locator('html')).not.toHaveAttribute('data-trace-hash');
  },
);

test('three quick clicks add three machines, and a refused command leaves no draft', async ({ warm: page }) => {
  await open(page, await linkFragment({ scenario: { format: 1, title: 'Quick' }, extra: { below: 'terminal' } }));
  const drafts = async () => (await draftTexts(page)).filter((text) => text.includes('title: Quick'));
  await command(page, 'oc get machines --bogus');
  await expect(page.getByRole('log')).toContainText('unknown flag');
  await soon(drafts).toEqual([]);
  await quickClicks(page, 'Scale up demo-worker-us-east-2a', 3);
  await settled(page);
  await heading(page).press('End');
  await expect(page.locator('[data-machine^=demo-worker-us-east-2a]')).toHaveCount(4);
  await soon(drafts).toEqual([expect.stringContaining('--replicas=4')]);
});

test('clear empties the terminal, and is no part of the scenario', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update&below=terminal');
  await command(page, 'echo one; clear');
  await expect(page.getByRole('log').locator('samp')).toHaveText('one');
  await command(page, 'clear');
  await expect(page.getByRole('log').locator('.entry')).toHaveCount(0);
  await command(page, 'clear && echo two');
  await expect(page.getByRole('log').locator('samp')).toHaveText('two');
  await soon(() => actionsInAddress(page)).toEqual(['echo one; clear', 'echo two']);
});

test('a link and an export have the latest text, or say that it is left out', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update&side=editor');
  await retype(page, 'format: 1\ntitle: Just typed\nactions:\n  - { at: 1s, run: oc get absent }\n');
  await button(page, 'Copy link').click();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  expect((await readLink(link)).scenario.title).toBe('Just typed');
  await page.keyboard.press('Escape');
  await expect(button(page, /^line 4: This action failed/)).toBeVisible();

  await retype(page, 'format: 1\ntitle: "Unclosed\nseed: 2\n');
  await button(page, 'Copy link').click();
  const warning = page.getByRole('dialog').getByRole('alert');
  await expect(warning).toContainText(/latest text is left out[^]*line 2: this quote is never closed/);
  await expect(button(page, 'Copied')).toHaveCount(0);
  await button(page, 'Export').click();
  await expect(page.getByLabel('Ticket summary')).toBeVisible();
  await expect(warning).toContainText('latest text is left out');
  await page.keyboard.press('Escape');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('"Unclosed');
});

test('an expectation that is clicked while another is watching goes after it, and says so', async ({ warm: page }) => {
  await open(page, '#scenario=drain-blocked-by-budget&side=editor&at=300000');
  await button(page, 'Expect what is on the stage').click();
  await expect(page.getByRole('group', { name: 'Expectations to add' })).toContainText('watching until 11:00');
  await button(page, '1 Machine API machine is Deleting').click();
  await expect(button(page, 'Undo')).toBeEnabled();
  await button(page, 'Story').click();
  await expect(page.locator('[data-expectation$="is Deleting at 11:00"]')).toHaveAttribute('data-held', 'true');
  await expect(page.locator('[data-expectation="the deleted machine goes"]')).toHaveAttribute('data-held', 'false');
});

test(
  'a draft that another tab deleted is not called saved, and its work outlasts a reload',
  { tag: '@thorough' },
  async ({ page, context }) => {
    await open(page, '#scenario=rolling-update&side=editor');
    await retype(page, 'format: 1\ntitle: Doomed # Mine.\n');
    await editorSettled(page);
    await expect(page.getByText('Draft saved')).toBeVisible();
    const second = await context.newPage();
    await second.goto('#scenario=rolling-update&view=drafts');
    await button(second, 'Delete Doomed').click();
    await button(second, 'Delete for good').click();
    await second.close();
    await expect(page.getByText('Its draft was deleted')).toBeVisible();
    await page.reload();
    await expect(code(page)).toContainText('# Mine.');
    await expect(page.getByText('Draft saved')).toHaveCount(0);
    await button(page, 'Save again').click();
    await soon(() => draftTexts(page)).toEqual(['format: 1\ntitle: Doomed # Mine.\n']);
  },
);

test(
  'without storage the page says so, asks before it is left, and keeps the edit in its address',
  { tag: '@thorough' },
  async ({ page }) => {
    await page.addInitScript(() => {
      const denied = () => {
        throw new DOMException('Denied', 'SecurityError');
      };
      for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get: denied });
    });
    await open(page, '#scenario=rolling-update');
    await button(page, 'Scale up workers').click();
    await expect(page.getByRole('alert')).toContainText('gives this page no storage');
    await page.locator('[data-scenario=delete-policies]').click();
    await expect(heading(page)).not.toHaveText('A rolling update');
    await page.goBack();
    await expect(button(page, 'Undo')).toBeEnabled();
    await soon(() => actionsInAddress(page)).toHaveLength(1);
    const asked: string[] = [];
    page.on('dialog', (dialog) => (asked.push(dialog.type()), dialog.accept()));
    await page.reload();
    await page.locator('[data-machine]').first().waitFor();
    expect([asked, await actionsInAddress(page)]).toEqual([
      ['beforeunload'],
      [expect.stringContaining('--replicas=4')],
    ]);
  },
);

test(
  'a scenario that is too large to store is told, and comes back by its address',
  { tag: '@thorough' },
  async ({ page }) => {
    const files = { 'big.txt': 'a line of a large dump\n'.repeat(260_000) };
    await open(page, await linkFragment({ scenario: { format: 1, title: 'Huge', files } }));
    await button(page, 'Scale up demo-worker-us-east-2a').click();
    await expect(page.getByRole('alert')).toContainText('storage is full');
    await soon(() => actionsInAddress(page)).toHaveLength(1);
    page.on('dialog', (dialog) => dialog.accept());
    await page.reload();
    await settled(page);
    await heading(page).press('End');
    await expect(page.locator('[data-machine^=demo-worker-us-east-2a]')).toHaveCount(2);
  },
);

test('Back closes a dialog, and passes over one that was closed', async ({ warm: page }) => {
  await open(page, '#scenario=delete-policies');
  const before = await heading(page).innerText();
  await page.locator('[data-scenario=rolling-update]').click();
  await expect(heading(page)).toHaveText('A rolling update');
  await button(page, 'Copy link').click();
  await page.goBack();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(heading(page)).toHaveText('A rolling update');
  await button(page, 'Legend').click();
  await button(page, 'Close').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.evaluate(() => history.back());
  await expect(heading(page)).toHaveText(before);
});

test("a link's panel goes before its selection, and Space plays after a variant is chosen", async ({ warm: page }) => {
  const link = '#scenario=old-age-ties-with-mark&select=main/machinesets.cluster.x-k8s.io/default/workers';
  await open(page, link);
  await expect(page.locator('[data-panel]')).toHaveAttribute('data-panel', 'why');
  await open(page, `${link}&side=story`);
  await expect(page.locator('[data-panel]')).toHaveAttribute('data-panel', 'story');

  await open(page, '#scenario=migration-stuck-paused');
  const openedMs = await playheadMs(page);
  await page.locator('[data-variant=fixed]').press('Space');
  await page.keyboard.press('Space');
  await soon(() => playheadMs(page)).toBeGreaterThan(openedMs);
  await expect(page.locator('[data-variant=fixed]')).toHaveAttribute('aria-pressed', 'true');
});
