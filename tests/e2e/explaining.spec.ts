import { readFileSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import { open, playheadMs, soon, test } from '../support/page';

const BUG = '#scenario=delete-annotation-ignored';

async function tabTo(page: Page, target: Locator) {
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error('Tab never reaches it.');
}

function deleting(page: Page, side: number) {
  return page.locator(`[data-side="${side}"] [data-machine][data-phase=Deleting]`);
}

test('a comparison works by keyboard alone, and can be linked to', async ({ warm: page }) => {
  await open(page, BUG);
  await page.keyboard.press('v');
  const verdict = page.locator('[data-parting]');
  await expect(verdict).toContainText('fails “the marked machine goes”, because they differ in $KEY');
  await tabTo(page, page.getByLabel('Compare with'));
  await page.keyboard.press('ArrowDown');
  await expect(page.locator('[data-culprit]')).toHaveText(['capiHonoursMapiDeleteAnnotation']);
  await tabTo(page, page.getByRole('button', { name: 'Go to where they part' }));
  await page.keyboard.press('Enter');
  await expect(deleting(page, 0)).toHaveCount(1);
  await expect(deleting(page, 1)).toHaveCount(1);
  const going = await Promise.all([0, 1].map((side) => deleting(page, side).getAttribute('data-machine')));
  expect(going[0]).not.toBe(going[1]);
  await expect(page.locator('[data-side="1"] [data-decision]')).toContainText(`deletes ${going[1]}, which is marked`);

  const partedMs = await playheadMs(page);
  await soon(async () => page.url()).toContain(`at=${partedMs}`);
  const link = new URL(page.url()).hash;
  await page.keyboard.press('Home');
  await expect(deleting(page, 1)).toHaveCount(0);
  await page.keyboard.press('v');
  await expect(verdict).toHaveCount(0);
  await open(page, link);
  await expect(deleting(page, 1)).toHaveAttribute('data-machine', going[1]!);
  await expect(page.locator('[data-culprit]')).toHaveCount(1);
});

test('a comparison with something unknown says so, and recovers', async ({ warm: page }) => {
  await open(page, `${BUG}&view=compare&versus=variant:nonsense`);
  await expect(page.getByRole('alert')).toContainText('variant:nonsense');
  await page.getByRole('button', { name: 'Pick another' }).click();
  await expect(page.locator('[data-parting]')).toBeVisible();
});

test('the timeline leads to the finding, its write and its cause', async ({ warm: page }) => {
  await open(page, `${BUG}&below=timeline`);
  await expect(page.locator('[data-lifeline]')).toHaveCount(2);
  const timeline = page.locator('[data-panel=timeline]');
  await timeline.getByRole('button', { name: 'First finding' }).click();
  await timeline.getByRole('button', { name: 'Go to that write' }).click();
  await expect(page.locator('[data-lane=capi-machineset] [data-cause]')).toBeAttached();
  const deletedMs = await playheadMs(page);
  await page.getByRole('slider', { name: 'The writes of You' }).press('ArrowLeft');
  await soon(() => playheadMs(page)).toBeLessThan(deletedMs);
  await page.getByRole('slider', { name: 'The writes of MachineSet controller' }).press('ArrowRight');
  await soon(() => playheadMs(page)).toBe(deletedMs);
  await timeline.getByRole('button', { name: 'Before and after' }).click();
  await expect(page.locator('[data-panel=change] .added').filter({ hasText: 'deletionTimestamp' })).toHaveCount(1);

  await page.locator('[data-lifeline] button').last().click();
  await expect(page.locator('[data-summary]')).toContainText('carries machine.openshift.io/delete-machine');
  const ranking = page.getByRole('table', { name: 'How the candidates ranked' });
  await expect(ranking.locator('tbody tr')).toHaveCount(2);
  await expect(page.locator('[data-rule$=surplus-deleted] a')).toHaveAttribute(
    'href',
    /github.com\/kubernetes-sigs\/cluster-api/,
  );
});

test('Why opens with the cause and leads to its stage, and what would help can be opened', async ({ warm: page }) => {
  const fallback = 'management/machinedeployments.cluster.x-k8s.io/default/fallback';
  await open(page, `#scenario=sold-out-group-blocks-fallback&side=why&at=1240003&select=${fallback}`);
  const summary = page.locator('[data-summary]');
  await expect(summary.locator('p').first()).toContainText('A Machine with no provider ID is no instance at all');
  await expect(summary).toContainText('no m5.xlarge capacity');
  await summary.getByRole('button', { name: 'Update nodes' }).click();
  await expect(
    page.locator('[data-controller=autoscaler] [data-node="updateClusterState.updateNodes"]'),
  ).toBeInViewport();

  await page.getByRole('button', { name: 'Story' }).click();
  await page.getByRole('button', { name: 'What would help?' }).click();
  await expect(page.locator('[data-remedies=done]')).toBeVisible();
  await page.locator('[data-remedy=release]').getByRole('button', { name: 'Autoscaler 1.27' }).click();
  await expect(page.locator('[data-machine^=fallback][data-phase=Running]')).toHaveCount(2);
  await expect(page.locator('[data-remedy=release] button')).toHaveAttribute('aria-current', 'true');
});

test('the statechart follows the acting controller, and any other can be picked', async ({ warm: page }) => {
  await open(page, `${BUG}&side=chart`);
  await page.keyboard.press('f');
  const chart = page.locator('[data-controller]');
  await expect(chart).toHaveAttribute('data-controller', 'capi-machineset');
  await expect(chart).toHaveAttribute('data-state', 'syncReplicas.deleteMachine');
  await expect(chart.locator('[data-node="syncReplicas.deleteMachine"]')).toBeInViewport();
  await expect(chart.locator('[data-node="syncReplicas.scaleUp"]')).toHaveAttribute('data-lit', 'false');
  await expect(chart.locator('[data-node^="getAndAdoptMachines."]')).toHaveCount(0);
  await chart.getByRole('button', { name: 'Stage Get and adopt machines' }).press('Enter');
  await expect(chart.locator('[data-node="getAndAdoptMachines.examineMachines"]')).toBeInViewport();
  await expect(page.locator('[data-guard=tooMany]')).toHaveAttribute('data-held', 'true');
  await expect(page.locator('[data-guard=tooFew]')).toHaveAttribute('data-held', 'false');
  await expect(page.locator('[data-switch=capiHonoursMapiDeleteAnnotation]')).toBeAttached();

  const before = await playheadMs(page);
  await page.getByRole('button', { name: 'Previous reconcile' }).click();
  await soon(() => playheadMs(page)).toBeLessThan(before);
  await expect(chart).toHaveAttribute('data-state', 'idle');
  await page.getByRole('combobox', { name: 'Statechart' }).selectOption('nodepool');
  await expect(chart).toHaveAttribute('data-controller', 'nodepool');

  await page.getByRole('button', { name: 'Open the chart on a page of its own' }).click();
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'XState source' }).click();
  expect(readFileSync(await (await saving).path(), 'utf8')).toMatch(/createMachine\(\{\s+"id": "nodepool"/);
});

test('a selection shows its lifecycle, live, and another run can be laid over a chart', async ({ warm: page }) => {
  await open(page, BUG);
  await page.locator('[data-machine$=jj6vh]').click();
  const lifecycle = page.locator('[data-lifecycle=capi-machine-phase]');
  await expect(lifecycle).toHaveAttribute('data-current', 'Running');
  await page.getByRole('heading', { level: 1 }).press('End');
  await expect(lifecycle).toHaveAttribute('data-current', 'Deleting');
  await lifecycle.getByRole('button').click();
  await expect(page.locator('[data-chart=capi-machine-phase]')).toHaveAttribute('data-state', 'Deleting');

  await page.getByRole('combobox', { name: 'Statechart' }).selectOption('capi-machineset');
  await page.getByLabel('Lay another run over the chart').selectOption('variant:fix');
  await expect(page.locator('[data-overlay] [data-switch=capiHonoursMapiDeleteAnnotation]')).toHaveCount(2);
  await expect(page.locator('[data-node=idle]')).toHaveAttribute('data-share', 'both');
});
