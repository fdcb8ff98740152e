import { expect, type Page } from '@playwright/test';
import { simulate } from '../../dist/node/index.js';
import { drawnMachines, machinesOf, open, playheadMs, scenarios, soon, test, traceHash } from '../support/page';

const cases = scenarios.flatMap(({ name, scenario }) =>
  (scenario.variants ? Object.keys(scenario.variants) : [undefined]).map((variant) => ({
    scenario,
    variant,
    title: `${name}${variant ? `, ${variant}` : ''}`,
    link: `#scenario=${name}${variant ? `&variant=${variant}` : ''}&side=story&from=start`,
  })),
);

const verdictsShown = (page: Page) =>
  page
    .locator('[data-expectation]')
    .evaluateAll((rows) => rows.map(({ dataset }) => `${dataset.expectation}: ${dataset.held}`));

async function playThenEnd(page: Page) {
  const openedMs = await playheadMs(page);
  await page.getByLabel('Speed').selectOption('16');
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await soon(() => playheadMs(page)).toBeGreaterThan(openedMs);
  await page.keyboard.press('End');
}

// A fleet takes long, so it goes first, and is simulated only in the page, against its own expectations.
for (const { scenario, variant, title, link } of cases.filter(({ scenario }) => scenario.category === 'fleet')) {
  test(`${title} is computed to its end in the page, and meets its expectations`, async ({ page }) => {
    test.slow();
    await open(page, link);
    const breaks = scenario.variants?.[variant!]?.breaks ?? scenario.breaks ?? [];
    const names = scenario.steps!.filter((step) => step.expect).map((step) => step.name ?? step.expect!.trim());
    expect(await verdictsShown(page)).toEqual(names.map((name) => `${name}: ${!breaks.includes(name)}`));
    await expect(page.getByText('What came before it is shown')).toHaveCount(0);

    await page.getByLabel('Playhead').fill('0.4');
    await expect(page.locator('[data-census]')).toContainText(/\d{3} Running/);
    await playThenEnd(page);
    await expect(page.getByRole('button', { name: 'Replay' })).toBeVisible();
    await expect(page.getByRole('region', { name: 'Stage' })).toHaveAttribute('data-drawn', 'true');
  });
}

for (const { scenario, variant, title, link } of cases.filter(({ scenario }) => scenario.category !== 'fleet')) {
  test(`${title} plays as it runs under Node`, async ({ warm: page }) => {
    const [run] = await Promise.all([simulate(scenario, variant), open(page, link)]);
    expect(await traceHash(page)).toBe(run.trace.hash());

    await playThenEnd(page);
    expect(await playheadMs(page)).toBe(run.endMs);
    await soon(() => drawnMachines(page)).toEqual(machinesOf(run));

    const verdicts = run.steps
      .filter(({ held }) => held !== undefined)
      .map(({ name, command, held }) => `${name ?? command.trim()}: ${held}`);
    await soon(() => verdictsShown(page)).toEqual(verdicts);
  });
}
