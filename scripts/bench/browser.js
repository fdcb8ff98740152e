import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import sirv from 'sirv';
import { systemChromium } from '../chromium.js';
import { installProbes } from './probes.js';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {import('./measure').Row} Row */

const SEEKS = 20;
const BETWEEN_SEEKS_MS = 150;
const GOLDEN_RATIO = 0.618;

/** @type {(values: number[]) => number} */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) / 2)];

/** @type {(page: Page, name: string, ...args: unknown[]) => Promise<any>} */
export const probe = (page, name, ...args) =>
  page.evaluate(([name, args]) => globalThis.probes[name](...args), [name, args]);

/** The median of jumps that are spread over the run.
 * @type {(page: Page) => Promise<number>} */
export async function seekMs(page) {
  const seeks = [];
  for (let seek = 1; seek <= SEEKS; seek++) {
    seeks.push(await probe(page, 'seek', (seek * GOLDEN_RATIO) % 1));
    await page.waitForTimeout(BETWEEN_SEEKS_MS);
  }
  return median(seeks);
}

/** Opens the built page in a headless Chromium of its own, and prints one row a line, as JSON.
 * @type {(measure: (page: Page) => Promise<Row[]>) => Promise<void>} */
export async function printRows(measure) {
  const server = createServer(sirv(fileURLToPath(new URL('../../dist/page', import.meta.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await chromium.launch({ executablePath: systemChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: 'block' });
    await page.addInitScript(installProbes);
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.locator('html[data-trace-hash] [data-machine]').first().waitFor();
    for (const row of await measure(page)) console.log(JSON.stringify(row));
  } finally {
    await browser.close();
    server.close();
  }
}
