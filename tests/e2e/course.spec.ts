import { expect, type Page } from '@playwright/test';
import { open, settled, soon, test } from '../support/page';
import { button, command, heading } from '../support/work';

// Which command does which task is tested in unit/scenario/tasks.test.ts.

const ticks = (page: Page) =>
  soon(() => page.locator('[data-task-done]').evaluateAll((rows) => rows.map((row) => row.dataset.taskDone).join()));

test('a question keeps its answer back, and a right guess and a tick outlast a variant and a reload', async ({
  warm: page,
}) => {
  await open(page, '#scenario=delete-annotation-ignored&at=5710000');
  await button(page, 'Play').click();
  await expect(page.getByRole('region', { name: 'Predict' })).toBeVisible();
  const workspace = page.locator('.heading, .workspace');
  const told = async () => (await workspace.allInnerTexts()).join();
  await soon(told).toMatch(/^marked$/m);
  expect(await told()).not.toMatch(/ignored|picks the oldest|other machine goes/);
  await expect(page.locator('.scrubber .alarm')).toHaveCount(0);

  await button(page, 'The older one').click();
  await heading(page).press('End');
  const answer = page.getByRole('region', { name: 'Answer' });
  await expect(answer).toContainText('You were right');
  await soon(told).toMatch(/mark ignored[^]*picks the oldest/);
  await expect(page.locator('.scrubber .alarm')).toHaveCount(2);

  await page.locator('[data-variant=workaround]').click();
  await expect(answer).toContainText(/You were right[^]*That was in “As reported”. In this run: The marked one/);
  await ticks(page).toBe('true');
  await button(page, 'Undo').click();
  await page.reload();
  await settled(page);
  await ticks(page).toBe('true');
  await heading(page).press('End');
  await expect(answer).toContainText('You were right');
});

test(
  'a task is ticked by clicks, and not by talk of it; the expectations stay true',
  { tag: '@thorough' },
  async ({ warm: page }) => {
    await open(page, '#scenario=rolling-update&side=story&below=terminal');
    await command(page, 'echo delete machine; oc delete machines --all --dry-run=client');
    await expect(page.getByRole('log')).toContainText('(dry run)');
    await button(page, 'Scale up workers').click();
    await button(page, 'Scale up workers').click();
    await ticks(page).toBe('true,false');
    await heading(page).press('End');
    await expect(page.locator('[data-machine]')).toHaveCount(5);
    await expect(page.locator('[data-held=true]')).toHaveCount(3);
    await page.locator('[data-machine]').first().click();
    await button(page, 'Delete').click();
    await button(page, 'Story').click();
    await ticks(page).toBe('true,true');
  },
);

test('a variant ticks only its own task, and "Show me" goes to the variant that a task needs', async ({
  warm: page,
}) => {
  await open(page, '#scenario=health-check-gives-up&variant=unlimited&side=story');
  await ticks(page).toBe('false,true');
  await expect(page.locator('[data-task-done=false]')).toContainText('Needs the variant “maxUnhealthy 40%”');
  await button(page, 'Show me').click();
  await ticks(page).toBe('true,true');
});

test('the Why panel counts as asking why', async ({ warm: page }) => {
  await open(page, '#scenario=rollout-complete-too-early&side=why');
  await page.getByRole('button', { name: /^workers .*NodePool$/ }).click();
  await expect(page.locator('[data-summary]')).toBeVisible();
  await button(page, 'Story').click();
  await ticks(page).toBe('false,true,false');
});
