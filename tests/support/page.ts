import { readdirSync, readFileSync } from 'node:fs';
import { test as base, expect, type Page } from '@playwright/test';
import { parseScenario } from '../../dist/node/index.js';

const SCENARIOS = new URL('../../scenarios/', import.meta.url);

/** Every file in scenarios/, read afresh. */
export const scenarios = readdirSync(SCENARIOS)
  .filter((file) => file.endsWith('.yaml'))
  .map((file) => ({
    name: file.slice(0, -5),
    scenario: parseScenario(readFileSync(new URL(file, SCENARIOS), 'utf8')),
  }));

/** `warm` is one page for all of a worker's tests, so that the simulator loads once. Any uncaught error fails the test. */
export const test = base.extend<{ warm: Page }, { shared: Page }>({
  shared: [
    async ({ browser }, use, { project }) => {
      const { baseURL, viewport, serviceWorkers } = project.use;
      const context = await browser.newContext({ baseURL, viewport, serviceWorkers, reducedMotion: 'reduce' });
      await use(await context.newPage());
      await context.close();
    },
    { scope: 'worker' },
  ],
  warm: ({ shared }, use) => withoutErrors(shared, use),
  page: ({ page }, use) => withoutErrors(page, use),
});

async function withoutErrors(page: Page, use: (page: Page) => Promise<void>) {
  const errors: string[] = [];
  const record = (error: Error) => errors.push(error.message);
  page.on('pageerror', record);
  await use(page);
  page.off('pageerror', record);
  expect(errors).toEqual([]);
}

/** Opens a link, and waits until its run is computed and every lazy part has loaded. */
export async function open(page: Page, link: string) {
  await follow(page, link);
  await settled(page);
}

export async function follow(page: Page, link: string) {
  if (page.url() !== 'about:blank' && link.startsWith('#')) {
    // The page drops the trace hash as it hears of the change, so a wait cannot see the one before.
    await page.evaluate(async (hash) => {
      history.replaceState(null, '', '#');
      const heard = new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
      location.hash = hash;
      await heard;
    }, link);
  } else await page.goto(link);
}

export async function settled(page: Page) {
  await page.waitForFunction(
    () => document.documentElement.dataset.traceHash && !document.querySelector('[data-loading]'),
  );
}

export async function traceHash(page: Page) {
  await settled(page);
  return page.locator('html').getAttribute('data-trace-hash');
}

export async function playheadMs(page: Page) {
  return Number(await page.locator('html').getAttribute('data-playhead'));
}

/** As `group/name phase`, sorted. */
export function drawnMachines(page: Page) {
  return page
    .locator('[data-machine]')
    .evaluateAll((tiles) => tiles.map(({ dataset }) => `${dataset.api}/${dataset.machine} ${dataset.phase}`).sort());
}

/** The Machines that a run under Node has at a time, in the form of `drawnMachines`. */
export function machinesOf(run: any, atMs = Infinity) {
  const machines = new Map<string, string>();
  for (const { key, verb, object } of run.trace.writes.filter(
    (write) => write.object.kind === 'Machine' && write.atMs <= atMs,
  )) {
    if (verb === 'delete') machines.delete(key);
    else machines.set(key, `${object.apiVersion.split('/')[0]}/${object.metadata.name} ${object.status?.phase ?? ''}`);
  }
  return [...machines.values()].sort();
}

/** Polls every few milliseconds: the default's pauses would add up over all the scenarios. */
export function soon<T>(read: () => Promise<T>) {
  return expect.poll(read, { intervals: [15] });
}
