import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { open, playheadMs, settled, test } from '../support/page';

// These are as a release made them. They must open in every later one, so they are never edited.

const released = (name: string) =>
  JSON.parse(readFileSync(new URL(`../fixtures/released/${name}`, import.meta.url), 'utf8'));
const rival = (page: Page, id: string) => page.getByLabel('Compare with').locator(`option[value="${id}"]:checked`);

/** What only that link puts on the page. */
const MARKS: Record<string, (page: Page) => ReturnType<Page['locator']>> = {
  gallery: (page) => page.locator('[data-panel=story] [data-expectation]'),
  present: (page) => page.getByRole('button', { name: 'Stop presenting' }),
  embed: (page) => page.getByRole('link', { name: 'Open in Machine Playground' }),
  'compare-variant': (page) => rival(page, 'variant:workaround'),
  'compare-release': (page) => rival(page, 'openshift:4.22'),
  'compare-switch': (page) => rival(page, 'mapiAgeRanksBelowMark:false'),
  charts: (page) => page.locator('main.page [data-controller=capi-machineset]'),
  release: (page) => page.getByRole('dialog', { name: 'Release and switches' }),
  chart: (page) => page.locator('main:has([data-panel=timeline]) [data-controller=mapi-machine]'),
  editor: (page) => page.getByRole('textbox', { name: 'Scenario', exact: true }),
  write: (page) => page.locator('[data-panel=change] figure'),
  why: (page) => page.locator('[data-why*="machines.machine.openshift.io"] [data-summary]'),
  click: (page) => page.locator('[data-why]').getByText('gone', { exact: true }),
  terminal: (page) => page.getByRole('log').getByText('configmap/typed created'),
  switches: (page) => page.getByRole('button', { name: /OpenShift 4\.16 with(out)? / }),
  imported: (page) => page.locator('[data-panel=story]').getByText('sim load'),
};

test('a released link of each kind opens its view, at its playhead', async ({ warm: page }) => {
  for (const [kind, { link, reads }] of Object.entries<any>(released('links-1.json'))) {
    await open(page, new URL(link).hash);
    await expect(MARKS[kind](page).first(), kind).toBeAttached();
    // A correction to the model may end a run sooner, and the page then says that it differs.
    const differs = await page.getByText('differs from the one that was shared').count();
    if (reads.playheadMs !== undefined && !differs) expect(await playheadMs(page), kind).toBe(reads.playheadMs);
  }
});

test('a released draft opens with its comments, and so does one that does not parse', async ({ page }) => {
  await page.addInitScript((saved) => void Object.assign(localStorage, saved), released('drafts-1.json'));
  await open(page, '#scenario=old-age-ties-with-mark&view=drafts');
  const code = page.getByRole('textbox', { name: 'Scenario', exact: true });
  await page.getByRole('button', { name: /^A scale-down by one/ }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/^A scale-down by one/);
  await expect(code).toContainText('# My notes');
  await settled(page);

  await page.getByRole('button', { name: 'Drafts' }).click();
  await page.getByRole('button', { name: /^Half typed/ }).click();
  await expect(code).toContainText('- run: [oc get');
  await expect(page.locator('[data-editor=stale]')).toBeVisible();
});
