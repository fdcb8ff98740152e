import { expect, type Page } from '@playwright/test';
import { follow, open, playheadMs, soon, test, traceHash } from '../support/page';

const simulationOf = (page: Page) => page.getByRole('group', { name: 'Simulation' });
const computedMs = async (page: Page) => Number(await page.locator('[data-progress]').getAttribute('data-progress'));

test('a long run plays while it is computed, and Cancel keeps what there is', async ({ warm: page }) => {
  const simulation = simulationOf(page);
  await follow(page, '#scenario=thousand-machine-rollout');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('A thousand machines');
  await expect(simulation).toContainText('step 1 of');
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await soon(() => playheadMs(page)).toBeGreaterThan(0);
  await page.getByRole('button', { name: 'Pause' }).click();

  await simulation.getByRole('button', { name: 'Cancel' }).click();
  await expect(simulation).toContainText('This run is partial');
  const stoppedMs = await computedMs(page);
  await page.keyboard.press('End');
  expect(await playheadMs(page)).toBe(stoppedMs);
  await expect(page.getByRole('region', { name: 'Stage' })).toHaveAttribute('data-drawn', 'true');
  await expect(page.locator('html')).not.toHaveAttribute('data-trace-hash');
  await expect(page).toHaveURL(new RegExp(`at=${stoppedMs}$`));

  await page.getByRole('button', { name: /^Cluster API 1\./ }).click();
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('Unknown: The run has not been computed');
  await page.keyboard.press('Escape');

  await simulation.getByRole('button', { name: 'Compute the rest' }).click();
  await soon(async () => (await page.keyboard.press('End'), playheadMs(page))).toBeGreaterThan(stoppedMs);

  // Another scenario does not wait for this one.
  await open(page, '#scenario=old-age-ties-with-mark');
  await expect(simulation).toHaveCount(0);
});

test('cancelling an edit that has not reached the playhead leaves the run from before', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update&below=terminal');
  const before = await traceHash(page);
  const input = page.getByLabel('Command', { exact: true });
  await input.fill('sim new machinedeployment fleet --replicas 5000 | oc create -f -; sleep 1h');
  await input.press('Enter');
  await simulationOf(page).getByRole('button', { name: 'Cancel' }).click();
  expect(await traceHash(page)).toBe(before);
  await expect(page.getByRole('button', { name: 'Undo' })).toHaveCount(0);
  await expect(input).toHaveValue(/--replicas 5000/);
});
