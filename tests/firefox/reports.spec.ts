import { expect } from '@playwright/test';
import { open, scenarios } from '../support/page';
import { test } from './firefox';

const REPORTS = [
  'rollout-complete-too-early',
  'deleted-set-machine-returns',
  'delete-annotation-ignored',
  'failed-machines-never-scaled-down',
  'inplace-pool-stuck-at-zero',
];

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
