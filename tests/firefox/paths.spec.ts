import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import type { Page } from 'puppeteer-core';
import { readLink, simulate } from '../../dist/node/index.js';
import { scenarios } from '../support/page';
import { test as base } from './firefox';

/** Each test has a tab of its own, and any uncaught error fails it. */
const test = base.extend<{ tab: Page }>({
  tab: async ({ firefox }, use, info) => {
    const tab = await firefox.browser().newPage();
    const errors: string[] = [];
    tab.on('pageerror', (error) => errors.push(String(error)));
    await use(tab);
    await tab.screenshot({ path: `${info.outputPath('firefox')}.png` });
    await tab.close();
    expect(errors).toEqual([]);
  },
});

const settled = (tab: Page) =>
  tab.waitForFunction(() => document.documentElement.dataset.traceHash && !document.querySelector('[data-loading]'));
const root = (tab: Page) => tab.evaluate(() => ({ ...document.documentElement.dataset }));
const address = (tab: Page) => tab.evaluate(() => location.href);
const count = (tab: Page, selector: string) => expect.poll(async () => (await tab.$$(selector)).length);
const text = (tab: Page, selector: string) =>
  expect.poll(() => tab.evaluate((all) => document.querySelector<HTMLElement>(all)?.innerText ?? '', selector));
const back = (tab: Page) => tab.evaluate(() => history.back());

async function open(tab: Page, link: string) {
  await tab.goto(link);
  await settled(tab);
}

async function reload(tab: Page) {
  await tab.reload();
  await settled(tab);
}

function click(tab: Page, name: string) {
  return tab.locator(`::-p-xpath(//button[@aria-label="${name}" or normalize-space()="${name}"])`).click();
}

async function control(tab: Page, key: 'a' | 'z' | 'Home') {
  await tab.keyboard.down('Control');
  await tab.keyboard.press(key);
  await tab.keyboard.up('Control');
}

test('a click is shared by its link, and its undo outlasts a reload and Back', async ({ tab, baseURL }) => {
  await open(tab, baseURL!);
  const untouched = (await root(tab)).traceHash;
  await tab.keyboard.press('End');
  await click(tab, 'Scale up workers');
  await reload(tab);
  await tab.keyboard.press('End');
  await count(tab, '[data-machine]').toBe(4);

  await click(tab, 'Copy link');
  const link = await (await tab.waitForSelector('dialog input[readonly]'))!.evaluate((field) => field.value);
  const { scenario, variant } = await readLink(link);
  expect((await simulate(scenario, variant)).trace.hash()).toBe((await root(tab)).traceHash);
  await back(tab);
  await count(tab, 'dialog').toBe(0);
  await expect.poll(() => address(tab)).toBe(link);

  await tab.locator('[data-scenario=delete-policies]').click();
  await text(tab, 'h1').not.toBe('A rolling update');
  await back(tab);
  await text(tab, 'h1').toBe('A rolling update');
  await click(tab, 'Undo');
  await expect.poll(async () => (await root(tab)).traceHash).toBe(untouched);
});

test('typed text outlasts an error, a click and a reload, and is a draft in another tab', async ({ tab, baseURL }) => {
  await open(tab, `${baseURL}#scenario=rolling-update&view=new`);
  await click(tab, 'Create and edit');
  await text(tab, '.cm-content').toContain('The MachineSet workers');
  await tab.locator('.cm-content').click();
  await control(tab, 'Home');
  await tab.keyboard.type('# Typed in Firefox\n@');
  await count(tab, '[data-editor=stale]').toBe(1);
  await click(tab, 'Scale up workers');
  await reload(tab);
  await tab.locator('.cm-content').click();
  await control(tab, 'Home');
  for (const key of ['ArrowDown', 'Delete'] as const) await tab.keyboard.press(key);
  await text(tab, '.cm-content').toMatch(/^# Typed in Firefox\nformat: 1[^]*actions:/);
  await control(tab, 'z');
  await text(tab, '.cm-content').toContain('@format');

  const second = await tab.browser().newPage();
  await open(second, `${baseURL}#scenario=delete-policies&view=drafts`);
  await second.locator('dialog .draft').click();
  await text(second, '.cm-content').toContain('# Typed in Firefox');
  await second.close();
});

test('a lesson plays, asks, keeps its moment and its answer through a reload, and ticks a task', async ({
  tab,
  baseURL,
}) => {
  const name = 'delete-annotation-ignored';
  const { predict } = scenarios.find((one) => one.name === name)!.scenario.steps.find((step) => step.predict);
  await open(tab, `${baseURL}#scenario=${name}&from=start`);
  if (!(await tab.$('[aria-label=Predict]'))) await tab.keyboard.press(' ');
  await click(tab, predict.choices.find(({ ifBroken }) => ifBroken).text);
  const askedMs = Number((await root(tab)).playhead);
  await expect.poll(async () => Number((await root(tab)).playhead)).toBeGreaterThan(askedMs);
  await reload(tab);
  expect(Number((await root(tab)).playhead)).toBeGreaterThan(askedMs);
  await tab.keyboard.press('End');
  await text(tab, '[aria-label=Answer]').toContain('You were right');
  await click(tab, 'Show me');
  await count(tab, '[data-task-done=true]').toBe(1);
});

test('the terminal runs a command, and the panels draw', async ({ tab, baseURL }) => {
  await open(tab, `${baseURL}#scenario=rolling-update&below=terminal&side=chart`);
  await tab.locator('[aria-label=Command]').click();
  await tab.keyboard.type('oc get machines -o json | jq ".items | length"\n');
  await text(tab, '[role=log] samp').toBe('3');
  await count(tab, '[data-controller] [data-node]').toBeGreaterThan(3);
  await click(tab, 'Timeline');
  await count(tab, '[data-lifeline]').toBe(6);
});

test('a dump is imported, opens on its machines, and is exported', async ({ tab, baseURL }) => {
  await open(tab, `${baseURL}#scenario=rolling-update&view=import`);
  const dump = readFileSync(new URL('../fixtures/samples/02-must-gather-list.yaml', import.meta.url), 'utf8');
  await tab.locator('#pasted').fill(dump);
  await click(tab, 'Make a scenario');
  await click(tab, 'Open the scenario');
  await text(tab, 'h1').not.toBe('A rolling update');
  await count(tab, '[data-machine]').toBe(4);
  await click(tab, 'Copy link');
  await click(tab, 'Export');
  await expect.poll(() => tab.evaluate(() => document.querySelector('textarea')?.value ?? '')).toContain('sim load');
});

test('a cell of the matrix is looked at, and Back returns to the scenario', async ({ tab, baseURL }) => {
  await open(tab, `${baseURL}#scenario=migration-stuck-paused`);
  const own = (await root(tab)).traceHash;
  await click(tab, 'Which releases?');
  await tab.waitForSelector('[data-matrix=done]', { timeout: 90_000 });
  await tab.locator('dialog td:last-child button').click();
  await count(tab, '[data-result]').toBe(1);
  await reload(tab);
  expect((await root(tab)).traceHash).not.toBe(own);
  await back(tab);
  await expect.poll(async () => (await root(tab)).traceHash).toBe(own);
  await count(tab, '[data-result]').toBe(0);
});
