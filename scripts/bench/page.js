// Times the built page in headless Chromium. Alone: `node scripts/bench/page.js [click] [fleet]`, after a build.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import sirv from 'sirv';
import { bundledNames, bundledScenario } from '../../dist/node/index.js';
import { systemChromium } from '../chromium.js';
import { installProbes } from './probes.js';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {{ work: string, target: string, measured: string }} Row */

const PLAYED_MS = 5000;
/** Between the seek and the click. */
const LOOKING_MS = 1000;
const SEEKS = 20;
const BETWEEN_SEEKS_MS = 150;
const GOLDEN_RATIO = 0.618;

/** @type {(name: string) => boolean} */
const isFleet = (name) => bundledScenario(name).category === 'fleet';
/** @type {(value: number) => string} */
const ms = (value) => `${Math.round(value)} ms`;
/** @type {(values: number[], share: number) => number} */
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
/** @type {(page: Page, name: string, ...args: unknown[]) => Promise<any>} */
const probe = (page, name, ...args) => page.evaluate(([name, args]) => globalThis.probes[name](...args), [name, args]);

/** @type {(page: Page) => Promise<string>} */
async function clicks(page) {
  const all = [];
  for (const name of bundledNames().filter((candidate) => !isFleet(candidate))) {
    await probe(page, 'open', name);
    await probe(page, 'seek', 0.5);
    await page.waitForTimeout(LOOKING_MS);
    all.push({ name, tookMs: await probe(page, 'click') });
  }
  all.sort((a, b) => a.tookMs - b.tookMs);
  const [median, slowest] = [all[all.length >> 1], all[all.length - 1]];
  return `median ${ms(median.tookMs)}; slowest ${ms(slowest.tookMs)} (${slowest.name})`;
}

/** @type {(page: Page) => Promise<Row[]>} */
async function clickRows(page) {
  await page.getByRole('region', { name: 'Stage' }).hover();
  const work = 'A click halfway through each scenario but the fleets, to the new picture';
  return [{ work, target: '200 ms', measured: await clicks(page) }];
}

/** The page prepares for a click only once the pointer or the focus has been on the stage.
 * @type {(page: Page) => Promise<Row[]>} */
async function suddenClickRows(page) {
  return [{ work: 'The same click, with no run prepared for it', target: '200 ms', measured: await clicks(page) }];
}

/** @type {(page: Page) => Promise<string>} */
async function playbackOf(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const scriptMs = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ScriptDuration').value * 1000;
  };
  // At this speed most frames have new writes to show.
  await page.getByLabel('Speed').selectOption('4');
  await probe(page, 'seek', 0.4);
  const before = await scriptMs();
  const { frames, pictures } = await probe(page, 'play', PLAYED_MS);
  const perFrameMs = ((await scriptMs()) - before) / frames;
  await devtools.detach();
  const aSecond = (count) => Math.round((count * 1000) / PLAYED_MS);
  return `${aSecond(frames)} frames a second, ${aSecond(pictures)} with new writes; ${perFrameMs.toFixed(1)} ms of script each`;
}

/** @type {(page: Page, name: string) => Promise<Row[]>} */
async function fleetRows(page, name) {
  const { playingMs, completeMs } = await probe(page, 'start', name);
  const playback = await playbackOf(page);
  const seeks = [];
  for (let seek = 1; seek <= SEEKS; seek++) {
    seeks.push(await probe(page, 'seek', (seek * GOLDEN_RATIO) % 1));
    await page.waitForTimeout(BETWEEN_SEEKS_MS);
  }
  return [
    {
      work: `${name}: playback starts`,
      target: '1 s',
      measured: `${ms(playingMs)}; computed after ${(completeMs / 1000).toFixed(1)} s, while playing`,
    },
    { work: `${name}: the stage while playing`, target: '60 frames a second', measured: playback },
    {
      work: `${name}: a seek`,
      target: '50 ms',
      measured: `median ${ms(quantile(seeks, 0.5))}; slowest of ${SEEKS} ${ms(quantile(seeks, 1))}`,
    },
  ];
}

/** @type {(parts?: string[]) => Promise<Row[]>} */
async function measurePage(parts = ['click', 'fleet']) {
  const server = createServer(sirv(fileURLToPath(new URL('../../dist/page', import.meta.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await chromium.launch({ executablePath: systemChromium() });
  const freshPage = async () => {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: 'block' });
    await page.addInitScript(installProbes);
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.locator('html[data-trace-hash] [data-machine]').first().waitFor();
    return page;
  };
  const measures = [
    ...(parts.includes('click') ? [clickRows, suddenClickRows] : []),
    ...(parts.includes('fleet') ? bundledNames().filter(isFleet) : []).map((name) => (page) => fleetRows(page, name)),
  ];
  try {
    const rows = [];
    for (const measure of measures) {
      const page = await freshPage();
      rows.push(...(await measure(page)));
      await page.close();
    }
    return rows;
  } finally {
    await browser.close();
    server.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const parts = process.argv.slice(2);
  for (const { work, target, measured } of await measurePage(parts.length > 0 ? parts : undefined))
    console.log(`| ${work} | ${target} | ${measured} |`);
}
