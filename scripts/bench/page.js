// Times the built page in headless Chromium.
import { readdirSync } from 'node:fs';
import { bundledScenario } from '../../dist/node/index.js';
import { median, printRows, probe, seekMs } from './browser.js';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {import('./measure').Row} Row */

const FLEET = 'thousand-machine-rollout';
const NAMES = readdirSync(process.env.SCENARIOS ?? 'scenarios').map((file) => file.replace('.yaml', ''));
const PLAYED_FROM = 0.4;
const PLAYED_MS = 5000;
const SLOWDOWN = 4;
/** Between the seek and the click. */
const LOOKING_MS = 1000;

/** @type {(name: string) => boolean} */
const isFleet = (name) => bundledScenario(name).category === 'fleet';

/** The display caps the frames at 60 a second, so they are counted again with the main thread slowed down.
 * @type {(page: Page) => Promise<number>} */
async function slowedPictures(page) {
  const devtools = await page.context().newCDPSession(page);
  await probe(page, 'seek', PLAYED_FROM);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  const { pictures } = await probe(page, 'play', PLAYED_MS);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  return pictures;
}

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
  return [{ work: 'A click halfway through a lesson or report, to the new picture', amount: median(all), unit: 'ms' }];
}

/** @type {(page: Page) => Promise<Row[]>} */
async function fleetRows(page) {
  const { playingMs, completeMs } = await probe(page, 'start', FLEET);
  // At this speed most frames have new writes to show.
  await page.getByLabel('Speed').selectOption('4');
  await probe(page, 'seek', PLAYED_FROM);
  const { frames, pictures } = await probe(page, 'play', PLAYED_MS);
  const jumpMs = await seekMs(page);
  const slowed = await slowedPictures(page);
  const editMs = await clickHalfway(page, FLEET, completeMs);
  const rate = (count) => ({ amount: (count * 1000) / PLAYED_MS, unit: 'a second', moreIsBetter: true });
  return [
    { work: '1,000 machines on the page: playback starts', amount: playingMs, unit: 'ms' },
    { work: '1,000 machines on the page: the run is complete', amount: completeMs / 1000, unit: 's' },
    { work: '1,000 machines on the page: frames', ...rate(frames) },
    { work: '1,000 machines on the page: frames with new writes', ...rate(pictures) },
    { work: `1,000 machines on the page: those, on a CPU ${SLOWDOWN} times slower`, ...rate(slowed), goal: 'gain 2' },
    { work: '1,000 machines on the page: a seek', amount: jumpMs, unit: 'ms', goal: 'gain 2' },
    {
      work: '1,000 machines on the page: a click halfway, to the new picture',
      amount: (100 * editMs) / completeMs,
      unit: '% of the run',
      goal: 'under 5%',
    },
  ];
}

for (const measure of [clickRows, fleetRows]) await printRows(measure);
