import { expect } from '@playwright/test';
import { simulate } from '../../dist/node/index.js';
import { drawnMachines, machinesOf, open, playheadMs, scenarios, soon, test, traceHash } from '../support/page';

/** Above this, the stage is a canvas. */
const MOST_TILES = 300;

for (const { name, scenario } of scenarios) {
  for (const variant of scenario.variants ? Object.keys(scenario.variants) : [undefined]) {
    test(`${name}${variant ? `, ${variant}` : ''} plays as it runs under Node`, async ({ warm: page }) => {
      const link = `#scenario=${name}${variant ? `&variant=${variant}` : ''}&side=story`;
      const [run] = await Promise.all([simulate(scenario, variant), open(page, link)]);
      expect(await traceHash(page)).toBe(run.trace.hash());

      const openedMs = await playheadMs(page);
      await page.getByLabel('Speed').selectOption('16');
      await page.getByRole('button', { name: 'Play', exact: true }).click();
      await soon(() => playheadMs(page)).toBeGreaterThan(openedMs);
      await page.keyboard.press('End');
      expect(await playheadMs(page)).toBe(run.endMs);

      const machines = machinesOf(run);
      if (machines.length <= MOST_TILES) await soon(() => drawnMachines(page)).toEqual(machines);
      else await expect(page.getByRole('region', { name: 'Stage' }).locator('canvas')).toBeVisible();

      const verdicts = run.steps
        .filter(({ held }) => held !== undefined)
        .map(({ name, command, held }) => `${name ?? command.trim()}: ${held}`);
      const shown = () =>
        page
          .locator('[data-expectation]')
          .evaluateAll((rows) => rows.map(({ dataset }) => `${dataset.expectation}: ${dataset.held}`));
      await soon(shown).toEqual(verdicts);
    });
  }
}
