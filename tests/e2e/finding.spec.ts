import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { checkEverywhere } from '../support/axe';
import { open, settled, soon, test, traceHash } from '../support/page';

test('the matrix names the fix, and a cell opens its release', async ({ warm: page }) => {
  await open(page, '#scenario=migration-stuck-paused');
  await page.getByRole('button', { name: 'Which releases?' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('[data-matrix=done]')).toBeVisible();
  await expect(dialog.getByRole('status')).toContainText('Affected: OpenShift 4.19.');
  await expect(dialog).toContainText('Fixed in 4.20');
  await expect(dialog.getByRole('link')).toHaveAttribute(
    'href',
    /github.com\/openshift\/cluster-capi-operator\/commit\//,
  );
  await checkEverywhere(page, { only: 'dialog' });

  await dialog.getByRole('button', { name: 'OpenShift 4.19: breaks' }).focus();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'OpenShift 4.20', pressed: true })).toBeVisible();
  await settled(page);
  await expect(page.locator('[data-held=true]')).toHaveCount(1);
  await expect(page.locator('[data-result]')).toBeInViewport();
  await expect(page.getByRole('group', { name: 'Look closer' })).toBeInViewport({ ratio: 1 });
});

test(
  'a release that lacks what the scenario uses gets no verdict, and a nightly gets one',
  { tag: '@thorough' },
  async ({ warm: page }) => {
    await open(page, '#scenario=deleted-set-machine-returns&view=release');
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('combobox', { name: 'OpenShift' }).selectOption('4.14');
    await expect(dialog.getByRole('status')).toContainText('Unknown: authoritativeAPI has no effect');
    await expect(page.locator('[data-verdict=unknown]')).toBeAttached();
    await expect(page.locator('.good:not([data-scenario] *)')).toHaveCount(0);

    const exact = dialog.getByLabel('Patch release or nightly');
    await exact.fill('4.12.30');
    await exact.press('Enter');
    await expect(dialog.getByRole('alert')).toContainText('OpenShift 4.12.30 is older than the model');
    await exact.fill(' registry.ci.openshift.org/ocp/release:4.20.0-0.nightly-2025-06-11-043317');
    await exact.press('Enter');
    await expect(dialog.getByRole('status')).toContainText('3 expectations broken');
    await expect(dialog.getByRole('combobox', { name: 'Autoscaler' })).toContainText('1.32, as the release has it');
  },
);

test('a search is cancelled, then finds a race and offers it', async ({ warm: page }) => {
  await open(page, '#scenario=migration-stuck-paused&variant=fixed&view=search');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Search', exact: true }).dblclick();
  await soon(async () => page.workers().length).toBeGreaterThan(1);
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(dialog).toContainText('Cancelled after');
  await soon(async () => page.workers().length).toBe(1);

  await open(page, '#scenario=migration-stuck-paused&variant=undisturbed&view=search');
  await dialog.getByLabel('First seed').fill('10');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('1 fault is enough to break “Cluster API is unpaused”');
  await checkEverywhere(page, { only: 'dialog' });
  const link = new URL(await dialog.getByLabel('Link').inputValue()).hash;
  const saving = page.waitForEvent('download');
  await dialog.getByRole('button', { name: 'Playwright test' }).click();
  expect(readFileSync(await (await saving).path(), 'utf8')).toContain('sim write machineset-migration');

  await dialog.getByRole('button', { name: 'Open it here' }).click();
  await expect(page.locator('[data-held=false]')).toHaveCount(1);
  expect(link).toContain(`hash=${await traceHash(page)}`);
  await page.getByRole('button', { name: 'Back to your scenario' }).click();
  await expect(page).toHaveURL(/scenario=migration-stuck-paused&variant=undisturbed/);
  await expect(page.getByRole('button', { name: 'Undo' })).toHaveCount(0);
});

test('a known bug is found by its id and opens, and two releases are compared', async ({ page }) => {
  await open(page, '#scenario=rolling-update&view=bugs');
  await page.getByLabel('Search the known bugs').fill('OCPBUGS-70320');
  await page.locator('[data-bug="inplace-pool-stuck-at-zero"]').getByRole('button', { name: /^Run/ }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('An InPlace NodePool never grows');

  await open(page, '#scenario=failed-machines-never-scaled-down&view=changes');
  await page.getByLabel('From OpenShift').selectOption('4.15');
  await expect(page.locator('[data-changes] .callout')).toHaveText([/4\.15 Breaks/, /4\.20 Every expectation holds/]);
  await expect(page.locator('[data-switch="absentStatusIsUnregistered"]')).toContainText('This run reads it');
});
