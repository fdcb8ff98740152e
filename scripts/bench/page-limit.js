// Opens one very large run on the built page. It reads the work's name and its link's fragment, as JSON.
import { execFileSync } from 'node:child_process';
import { json } from 'node:stream/consumers';
import { printRows, probe, seekMs } from './browser.js';

/** @typedef {import('@playwright/test').Page} Page */

const SAMPLE_MS = 500;
const MEGABYTE = 1e6;

/** Samples the resident memory of the process that runs the page and its worker. Gives how to stop, and get its peak.
 * @type {(page: Page) => Promise<() => number>} */
async function watchMemory(page) {
  const devtools = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  let peakKib = 0;
  const sample = () => {
    const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
    peakKib = Math.max(peakKib, ...sizes.trim().split(/\s+/).map(Number));
  };
  const timer = setInterval(sample, SAMPLE_MS).unref();
  return () => {
    clearInterval(timer);
    sample();
    return (peakKib * 1024) / MEGABYTE;
  };
}

const { work, fragment } = await json(process.stdin);
await printRows(async (page) => {
  const peakMegabytes = await watchMemory(page);
  const { completeMs, silenceMs } = await probe(page, 'compute', fragment);
  if ((await page.locator('[data-held=false], [data-verdict=unknown]').count()) > 0)
    throw new Error(`"${work}" is not ok.`);
  const jumpMs = await seekMs(page);
  await page.getByRole('button', { name: 'Timeline', exact: true }).click();
  await page.locator('[data-lane]').first().waitFor();
  return [
    { work: `${work}, on the page`, amount: completeMs / 1000, unit: 's' },
    { work: `${work}, on the page: longest without progress`, amount: silenceMs / 1000, unit: 's' },
    { work: `${work}, on the page: a seek`, amount: jumpMs, unit: 'ms' },
    { work: `${work}, on the page: memory`, amount: peakMegabytes(), unit: 'MB', goal: 'under 2,000 MB' },
  ];
});
