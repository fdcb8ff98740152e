import { execSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { launch, type Page } from 'puppeteer-core';
import { open, scenarios, test as base } from '../support/page';

const REPORTS = [
  'rollout-complete-too-early',
  'deleted-set-machine-returns',
  'delete-annotation-ignored',
  'failed-machines-never-scaled-down',
  'inplace-pool-stuck-at-zero',
];

function firefoxPath() {
  const onPath = execSync('command -v firefox-esr || command -v firefox || true', { encoding: 'utf8' }).trim();
  const path = process.env.FIREFOX_PATH || onPath;
  if (!path) throw new Error('No Firefox was found. Install firefox-esr, or name one in FIREFOX_PATH.');
  return path;
}

// Playwright needs its own build of Firefox. Puppeteer drives a stock one, over WebDriver BiDi.
const test = base.extend<object, { firefox: Page }>({
  firefox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use, { project }) => {
      const defaultViewport = project.use.viewport;
      const extraPrefsFirefox = { 'ui.prefersReducedMotion': 1 };
      const executablePath = firefoxPath();
      const browser = await launch({ browser: 'firefox', executablePath, defaultViewport, extraPrefsFirefox });
      await use(await browser.newPage());
      await browser.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});

/** Runs in either page. It is falsy until the run is computed, and its end is on the stage. */
function ending() {
  const { traceHash } = document.documentElement.dataset;
  const atEnd = [...document.querySelectorAll('button')].some(({ textContent }) => textContent?.trim() === 'Replay');
  const machines = [...document.querySelectorAll<HTMLElement>('[data-machine]')];
  return (
    traceHash &&
    atEnd &&
    document.querySelector('[data-drawn=true] svg .glyph') && {
      browser: navigator.userAgent.match(/Firefox|Chrome/)?.[0],
      traceHash,
      machines: machines.map(({ dataset }) => `${dataset.api}/${dataset.machine} ${dataset.phase}`).sort(),
    }
  );
}

for (const name of REPORTS) {
  for (const variant of Object.keys(scenarios.find((one) => one.name === name)!.scenario.variants!)) {
    test(`${name}, ${variant} runs in Firefox as in Chromium`, async ({ warm: chromium, firefox, baseURL }, info) => {
      // A playhead past the end opens at the end.
      const link = `#scenario=${name}&variant=${variant}&at=99999999999`;
      await firefox.goto('about:blank');
      await Promise.all([open(chromium, link), firefox.goto(baseURL + link)]);
      const inChromium = await (await chromium.waitForFunction(ending)).jsonValue();
      const inFirefox = await (await firefox.waitForFunction(ending, { timeout: 90_000 })).jsonValue();
      expect(inChromium).toMatchObject({ browser: 'Chrome', traceHash: expect.stringMatching(/^[0-9a-f]{16}$/) });
      expect(inFirefox).toEqual({ ...(inChromium as object), browser: 'Firefox' });
      await firefox.screenshot({ path: `${info.outputPath('firefox')}.png` });
    });
  }
}
