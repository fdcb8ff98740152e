import { expect } from '@playwright/test';
import { checkEverywhere } from '../support/axe';
import { open, playheadMs, soon, test } from '../support/page';

test.use({ viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' });

test('a bug opens at its wrong turn, with all that matters in view, and Play replays the way there', async ({
  page,
}) => {
  await open(page, '#scenario=rollout-complete-too-early');
  const verdict = page.locator('[data-compared]');
  await expect(verdict).toContainText(/Expected[^]*m5.xlarge m5.xlarge[^]*Happened[^]*m5.large m5.xlarge m5.xlarge/);
  await expect(page.locator('[data-narration]')).toContainText('It reports 2 machines, 2 updated and 2 available');
  await expect(page.locator('[data-machine]')).toHaveCount(3);
  const parts = [
    verdict,
    page.locator('[data-wrong-turn=updateStatus] ol'),
    page.getByRole('group', { name: 'Look closer' }),
  ];
  for (const part of [...parts, ...(await page.locator('[data-machine]').all())])
    await expect(part).toBeInViewport({ ratio: 1 });

  const turnMs = await playheadMs(page);
  const play = page.getByRole('button', { name: 'Play', exact: true });
  await page.getByLabel('Speed').selectOption('4');
  await play.click();
  await soon(() => playheadMs(page)).toBeLessThan(turnMs);
  await expect(play).toBeVisible();
  expect(await playheadMs(page)).toBe(turnMs);
  await play.click();
  await soon(() => playheadMs(page)).toBeGreaterThan(turnMs);

  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, '#scenario=delete-annotation-ignored');
  for (const part of [verdict, page.locator('[data-machine$=jj6vh]')]) await expect(part).toBeInViewport({ ratio: 1 });
  await checkEverywhere(page, { leftOut: '#gallery' });

  await open(page, '#scenario=delete-annotation-ignored&at=1000');
  expect(await playheadMs(page)).toBe(1000);
});
