// Times the built page in headless Chromium. It prints one row a line, as JSON.
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import sirv from 'sirv';
import { bundledScenario } from '../../dist/node/index.js';
import { systemChromium } from '../chromium.js';
import { installProbes } from './probes.js';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {import('./measure').Row} Row */

const FLEET = 'thousand-machine-rollout';
const NAMES = readdirSync(process.env.SCENARIOS ?? 'scenarios').map((file) => file.replace('.yaml', ''));
const PLAYED_MS = 5000;
/** Between the seek and the click. */
const LOOKING_MS = 1000;
const SEEKS = 20;
const BETWEEN_SEEKS_MS = 150;
const GOLDEN_RATIO = 0.618;

/** @type {(name: string) => boolean} */
const isFleet = (name) => bundledScenario(name).category === 'fleet';
/** @type {(values: number[], share: number) => number} */
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
/** @type {(page: Page, name: string, ...args: unknown[]) => Promise<any>} */
const probe = (page, name, ...args) => page.evaluate(([name, args]) => globalThis.probes[name](...args), [name, args]);

/** The page prepares for a click once the pointer has been on the stage.
 * @type {(page: Page, name: string, lookingMs: number) => Promise<number>} */
async function clickHalfway(page, name, lookingMs) {
  await page.getByRole('region', { name: 'Stage' }).hover();
  await probe(page, 'seek', 0.5);
  await page.waitForTimeout(lookingMs);
  return probe(page, 'click');
}

/** @type {(page: Page) => Promise<Row[]>} */
async function clickRows(page) {
  const all = [];
  for (const name of NAMES.filter((one) => !isFleet(one))) {
    await probe(page, 'open', name);
    all.push(await clickHalfway(page, name, LOOKING_MS));
  }
  return [
    { work: 'A click halfway through a lesson or report, to the new picture', amount: quantile(all, 0.5), unit: 'ms' },
  ];
}

/** @type {(page: Page) => Promise<Row[]>} */
async function fleetRows(page) {
  const { playingMs, completeMs } = await probe(page, 'start', FLEET);
  // At this speed most frames have new writes to show.
  await page.getByLabel('Speed').selectOption('4');
  await probe(page, 'seek', 0.4);
  const { frames, pictures } = await probe(page, 'play', PLAYED_MS);
  const seeks = [];
  for (let seek = 1; seek <= SEEKS; seek++) {
    seeks.push(await probe(page, 'seek', (seek * GOLDEN_RATIO) % 1));
    await page.waitForTimeout(BETWEEN_SEEKS_MS);
  }
  const editMs = await clickHalfway(page, FLEET, completeMs);
  const rate = (count) => ({ amount: (count * 1000) / PLAYED_MS, unit: 'a second', moreIsBetter: true });
  return [
    { work: '1,000 machines on the page: playback starts', amount: playingMs, unit: 'ms' },
    { work: '1,000 machines on the page: the run is complete', amount: completeMs / 1000, unit: 's' },
    { work: '1,000 machines on the page: frames', ...rate(frames) },
    { work: '1,000 machines on the page: frames with new writes', ...rate(pictures), goal: 'gain 2' },
    { work: '1,000 machines on the page: a seek', amount: quantile(seeks, 0.5), unit: 'ms', goal: 'gain 2' },
    {
      work: '1,000 machines on the page: a click halfway, to the new picture',
      amount: (100 * editMs) / completeMs,
      unit: '% of the run',
      goal: 'under 5%',
    },
  ];
}

const server = createServer(sirv(fileURLToPath(new URL('../../dist/page', import.meta.url))));
await once(server.listen(0, '127.0.0.1'), 'listening');
const browser = await chromium.launch({ executablePath: systemChromium() });
try {
  for (const measure of [clickRows, fleetRows]) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: 'block' });
    await page.addInitScript(installProbes);
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.locator('html[data-trace-hash] [data-machine]').first().waitFor();
    for (const row of await measure(page)) console.log(JSON.stringify(row));
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
