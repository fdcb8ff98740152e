import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { drawnMachines, open, settled, soon, test } from '../support/page';
import { sampled } from '../support/seeded';
import { button } from '../support/work';

const fixture = (name: string) => readFileSync(new URL(`../fixtures/tickets/${name}`, import.meta.url), 'utf8');
const verdict = (page: Page) => page.locator('[data-import-verdict]');
const phases = async (page: Page) => (await drawnMachines(page)).map((machine) => machine.split(' ')[1]).sort();

/** A ticket whose scale-down is a script of its author's. */
const WITH_GAP = fixture('06-scale-down-never-ends.md').replace(
  /Then I scaled.*/,
  '❯ ./shrink.sh --token hunter2hunter2',
);

async function paste(page: Page, text: string) {
  await page.getByLabel('Paste a ticket').fill(text);
  await button(page, 'Make a scenario').click();
}

test.beforeEach(({ warm }) => open(warm, '#scenario=rolling-update&view=import'));

test('each ticket gets its verdict, release and suggestion', async ({ warm: page }) => {
  for (const line of sampled(fixture('expected.jsonl').trim().split('\n'), 4)) {
    const wanted = JSON.parse(line);
    await paste(page, fixture(wanted.file));
    await expect(verdict(page), wanted.file).toHaveAttribute('data-import-verdict', wanted.verdict);
    for (const version of Object.values<string>(wanted.versions)) await expect(verdict(page)).toContainText(version);
    if (wanted.similar) await expect(page.locator(`[data-similar=${wanted.similar}]`)).toBeVisible();
  }
});

test('a gap is filled, and the link opens afresh on the machines, at the symptom', async ({ warm: page, browser }) => {
  await paste(page, WITH_GAP);
  await expect(verdict(page)).toContainText('Incomplete');
  const field = page.getByLabel('Commands for: ./shrink.sh');
  await button(page, 'Scale').click();
  await field.fill((await field.inputValue()).replace(/\d+$/, '2'));
  await field.press('Enter');
  await expect(verdict(page)).toContainText('Reproduced');
  await expect(page.locator('[data-comparison][open]').last()).toContainText(
    /In the ticket[^]*Deleting[^]*Here[^]*Deleting/,
  );
  await button(page, 'Open the scenario').click();
  await expect(page.getByRole('heading', { name: 'An imported ticket' })).toBeVisible();
  await settled(page);
  await button(page, 'Copy link').click();

  const fresh = await browser.newPage();
  await open(fresh, await page.getByLabel('Link', { exact: true }).inputValue());
  await soon(() => phases(fresh)).toEqual(['Deleting', 'Deleting', 'Running', 'Running']);
  await expect(fresh.getByText(/symptom: .*2 Running and 2 Deleting/).first()).toBeVisible();
  await fresh.close();
});

test('a todo step is filled in by clicks on the stage', async ({ warm: page }) => {
  await paste(page, WITH_GAP.replace('shrink.sh', 'reduce.sh'));
  await button(page, 'Open the scenario').click();
  await expect(page.locator('[data-todo]')).toContainText('reduce.sh');
  await expect(page.locator('[data-todo]')).not.toContainText('hunter2');
  await button(page, 'Go to this moment').click();
  const fewer = page.getByRole('button', { name: /Scale down/ });
  await fewer.click();
  await fewer.click();
  await expect(page.locator('[data-todo] pre')).toContainText(/\n/);
  await button(page, 'Use what I did').click();
  await expect(page.locator('[data-todo]')).toHaveCount(0);
  await expect(page.locator('[data-expectation]')).toHaveAttribute('data-held', 'false');
  await expect(page.locator('[data-verdict=unknown]')).toHaveCount(0);
});

test("a similar bug opens on the ticket's release", async ({ warm: page }) => {
  await paste(page, fixture('09-gpu-machines-recycled.txt'));
  await page.locator('[data-similar=slow-machines-deleted-for-ever]').getByRole('button').click();
  await expect(page.getByRole('heading', { name: 'Slow machines are deleted for ever' })).toBeVisible();
  await expect(page.getByRole('button', { name: /OpenShift 4\.17\.9/ }).first()).toBeVisible();
});
