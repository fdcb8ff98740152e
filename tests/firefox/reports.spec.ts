import { chromium, expect, type Page } from '@playwright/test';
import { systemChromium } from '../../scripts/chromium.js';
import { drawnMachines, open, scenarios, test as base, traceHash } from '../support/page';

const REPORTS = [
  'rollout-complete-too-early',
  'deleted-set-machine-returns',
  'delete-annotation-ignored',
  'failed-machines-never-scaled-down',
  'inplace-pool-stuck-at-zero',
];

const test = base.extend<object, { inChromium: Page }>({
  // Firefox cannot emulate media features, so Playwright's defaults for them are turned off.
  shared: [
    async ({ browser }, use, { project }) => {
      const { baseURL, viewport } = project.use;
      const media = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };
      await use(await browser.newPage({ baseURL, viewport, ...media }));
    },
    { scope: 'worker' },
  ],
  inChromium: [
    async ({ browserName: _ }, use, { project }) => {
      const browser = await chromium.launch({ channel: undefined, executablePath: systemChromium() });
      await use(await browser.newPage({ baseURL: project.use.baseURL }));
      await browser.close();
    },
    { scope: 'worker' },
  ],
});

async function ending(page: Page, link: string) {
  await open(page, link);
  await page.keyboard.press('End');
  await expect(page.getByRole('region', { name: 'Stage' })).toHaveAttribute('data-drawn', 'true');
  const browser = await page.evaluate(() => navigator.userAgent.match(/Firefox|Chrome/)?.[0]);
  return { browser, traceHash: await traceHash(page), machines: await drawnMachines(page) };
}

for (const name of REPORTS) {
  for (const variant of Object.keys(scenarios.find((one) => one.name === name)!.scenario.variants!)) {
    test(`${name}, ${variant} runs in Firefox as in Chromium`, async ({ warm: page, inChromium }, info) => {
      const link = `#scenario=${name}&variant=${variant}`;
      const [firefox, other] = await Promise.all([ending(page, link), ending(inChromium, link)]);
      expect(other).toMatchObject({ browser: 'Chrome', traceHash: expect.stringMatching(/^[0-9a-f]{16}$/) });
      expect(firefox).toEqual({ ...other, browser: 'Firefox' });
      await page.screenshot({ path: info.outputPath('firefox.png') });
    });
  }
}
