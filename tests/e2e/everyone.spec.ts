import { readdirSync, readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { checkEverywhere } from '../support/axe';
import { open, playheadMs, scenarios, settled, soon, test } from '../support/page';
import { sampled } from '../support/seeded';

const UI = new URL('../../src/ui/', import.meta.url);
const BUG = 'delete-annotation-ignored';

/** The link parameter of every panel and view that the page registers. */
const parts = readdirSync(UI, { recursive: true, encoding: 'utf8' })
  .filter((file) => /\.(panel|view)\.ts$/.test(file))
  .map((file) => readFileSync(new URL(file, UI), 'utf8'))
  .map((source) => `${/place: '(\w+)'/.exec(source)?.[1] ?? 'view'}=${/id: '([\w-]+)'/.exec(source)![1]}`);

test('the first screen, with its gallery and menu, is accessible', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update');
  await page.getByRole('button', { name: 'More' }).click();
  await checkEverywhere(page, { leftOut: '.shelf ~ .shelf ~ .shelf' });
  await page.keyboard.press('Escape');
});

test('the message for a damaged link is accessible', async ({ page }) => {
  await page.goto('#data=damaged');
  await expect(page.getByRole('alert')).toBeVisible();
  await checkEverywhere(page, { leftOut: '#gallery ul' });
});

// The matrix and the search are checked in finding.spec.ts, once they have a result to show.
for (const part of [
  'side=story',
  ...sampled(
    parts.filter((one) => !['side=story', 'view=matrix', 'view=search'].includes(one)),
    3,
  ),
]) {
  test(`${part} is accessible`, async ({ warm: page }) => {
    await open(page, `#scenario=${BUG}&at=999999999&side=none&${part}`);
    if (part === 'side=why') await page.locator('[data-machine]').first().click();
    await settled(page);
    // The frame around a panel or a dialog is the same for all, and is checked with the story.
    const alone = part !== 'side=story' && (await page.locator('dialog, [data-panel]').count()) > 0;
    await checkEverywhere(page, alone ? { only: 'dialog, [data-panel]' } : { leftOut: '#gallery' });
  });
}

/** Presses Tab until the focus is on an element with this text. */
async function tabTo(page: Page, text: string, key = 'Tab') {
  for (let presses = 0; presses < 80; presses++) {
    await page.keyboard.press(key);
    if (
      await page.evaluate(
        (wanted) =>
          document.activeElement!.matches('a, button') && document.activeElement!.textContent!.includes(wanted),
        text,
      )
    )
      return;
  }
  throw new Error(`Tab never reached "${text}".`);
}

test('a lesson is found, played, answered and finished by keyboard alone', async ({ page }) => {
  const { scenario } = scenarios.find(({ name }) => name === BUG)!;
  const { predict } = scenario.steps.find((step) => step.predict);
  await open(page, './');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard' })).toContainText('Play or pause');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await page.keyboard.press('/');
  await page.keyboard.insertText(scenario.title);
  await tabTo(page, scenario.title);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1, name: scenario.title })).toBeFocused();
  await settled(page);

  for (const key of '++++') await page.keyboard.press(key);
  const question = page.getByRole('region', { name: 'Predict' });
  await tabTo(page, 'From the start');
  await page.keyboard.press('Enter');
  await expect(question).toBeVisible();
  await expect(page.locator('[data-held=false]')).toHaveCount(0);
  const askedMs = await playheadMs(page);
  await tabTo(page, predict.choices.find(({ ifBroken }) => ifBroken).text);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText('You were right');
  expect(await playheadMs(page)).toBeGreaterThan(askedMs);
  await tabTo(page, 'Go on');
  await page.keyboard.press('Enter');

  await page.keyboard.press('End');
  const told = await page.locator('[data-narration]').innerText();
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowRight');
  await soon(() => page.locator('[data-narration]').innerText()).not.toBe(told);

  await expect(page.locator('[data-task-done=true]')).toHaveCount(0);
  await tabTo(page, 'Show me');
  await page.keyboard.press('Enter');
  await expect(page.locator('[data-task-done=true]')).toHaveCount(1);
});

test('a term explains itself, and a name lights up its tile and selects it', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update');
  await page.locator('[data-term=Template]').click();
  await expect(page.locator(':popover-open')).toContainText('from which new Machines are made');
  await page.keyboard.press('Escape');

  const stage = page.getByRole('region', { name: 'Stage' });
  await expect(page.locator('[data-machine]')).toHaveCount(3);
  const unlit = await stage.locator('svg *').count();
  await page.locator('[data-name=workers]').hover();
  await soon(() => stage.locator('svg *').count()).toBeGreaterThan(unlit);
  await page.locator('[data-name=workers]').click();
  await expect(page).toHaveURL(/select=[^&]*workers/);
});
