import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { importSources, simulate } from '../../dist/node/index.js';
import { drawnMachines, machinesOf, open, soon, test, traceHash } from '../support/page';
import { button, code, heading, retype } from '../support/work';

test.use({ reducedMotion: 'reduce' });
// Some of these start the simulator three times.
test.describe.configure({ timeout: 240_000 });

const fixture = (path: string) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url), 'utf8');

async function expectAccessible(page: Page, part: string) {
  const { violations } = await new AxeBuilder({ page }).include(part).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test('a pasted transcript becomes a link that opens afresh', { tag: '@thorough' }, async ({ warm: page, browser }) => {
  const text = fixture('samples/12-terminal-transcript.txt');
  await open(page, '#scenario=rolling-update&view=import');
  const field = page.getByLabel('Paste a ticket');
  await field.fill('Name:         workers\nNamespace:    default\n');
  await button(page, 'Make a scenario').click();
  await expect(page.getByRole('alert')).toContainText('oc get KIND NAME -o yaml');
  await expect(field).toHaveValue(/workers/);

  await field.fill(text);
  await button(page, 'Make a scenario').click();
  await expect(page.getByRole('region', { name: 'Used' })).toContainText('commands');
  await expectAccessible(page, 'dialog');
  await button(page, 'Open the scenario').click();
  const run = await simulate((await importSources([{ name: 'pasted text', text }])).scenario);
  await soon(() => traceHash(page)).toBe(run.trace.hash());
  await page.keyboard.press('End');
  await button(page, 'Copy link').click();

  const fresh = await browser.newPage();
  await open(fresh, await page.getByLabel('Link', { exact: true }).inputValue());
  expect(await traceHash(fresh)).toBe(run.trace.hash());
  await soon(() => drawnMachines(fresh)).toEqual(machinesOf(run));
  await fresh.close();
});

test('a must-gather folder is sifted, and a dropped scenario opens as it is', async ({ warm: page }, info) => {
  const folder = info.outputPath('must-gather/namespaces/openshift-machine-api');
  mkdirSync(`${folder}/machine.openshift.io`, { recursive: true });
  writeFileSync(`${folder}/machine.openshift.io/all.yaml`, fixture('samples/02-must-gather-list.yaml'));
  writeFileSync(`${folder}/pods.yaml`, 'not: [read');
  await open(page, '#scenario=rolling-update&view=import');
  await page.locator('input[webkitdirectory]').setInputFiles(info.outputPath('must-gather'));
  await expect(page.getByText('1 of its 2 files to read')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Used' })).toContainText('Machine');
  await button(page, 'Remove must-gather').click();
  await button(page, 'Close').click();

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['\uFEFFformat: 1\r\ntitle: <i>Dropped</i> # Kept.\r\n'], 'mine.yaml'));
    return transfer;
  });
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
  await button(page, 'Open the scenario').click();
  await expect(heading(page)).toHaveText('<i>Dropped</i>');
  await expect(code(page)).toContainText('# Kept.');
});

test('a new scenario is edited, broken, mended, and given an expectation by a click', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update&view=new');
  await button(page, 'Create and edit').click();
  await expect(heading(page)).toHaveText('The MachineSet workers');
  const working = await traceHash(page);

  await retype(page, 'format: 1\ntitle: Mine # Kept.\ncluster: ');
  await page.keyboard.type('cluster-a');
  await expect(page.getByRole('option', { name: 'cluster-api' })).toBeVisible();
  await expect(button(page, /^line 3: cluster/)).toBeVisible();
  await expect(page.locator('.cm-lintRange-error')).toHaveText('cluster: cluster-a');
  expect(await traceHash(page)).toBe(working);
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('Mine');

  await retype(page, 'format: 1\ntitle: Endless\nsteps:\n  - run: while true; do :; done\n');
  await expect(page.getByText('passed its limit').first()).toBeVisible();
  await retype(page, 'format: 1\ntitle: Mended # Kept.\n');
  await expect(heading(page)).toHaveText('Mended');
  await button(page, 'Expect what is on the stage').click();
  await expectAccessible(page, '[data-panel=editor]');
  await button(page, '6 Machine API machines are Running').click();
  await expect(code(page)).toContainText(/# Kept[^]*equals: "6"/);
  await button(page, 'Undo').click();
  await expect(code(page)).not.toContainText('equals');

  await retype(page, 'format: [');
  await expect(button(page, /^line 1/)).toBeVisible();
  await open(page, '#scenario=delete-policies&side=editor');
  await expect(code(page)).toContainText('category: lesson');
});

test('oc edit shows a refusal, keeps the text, and applies the change as an action', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update&below=terminal');
  await page.getByLabel('Command', { exact: true }).fill('oc edit machinedeployment workers');
  await page.keyboard.press('Enter');
  const object = page.getByRole('textbox', { name: 'Object' });
  const setReplicas = async (from: string, to: string) => {
    await object
      .locator('.cm-line', { hasText: new RegExp(`^  replicas: ${from}$`) })
      .first()
      .click();
    for (const key of ['End', ...[...from].map(() => 'Backspace')]) await page.keyboard.press(key);
    await page.keyboard.insertText(to);
    await button(page, 'Apply').click();
  };
  await setReplicas('3', 'many');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('replicas');
  await setReplicas('many', '5');
  await expect(page.getByRole('log')).toContainText(/"replicas":5[^]*workers patched/);
});

test(
  'drafts survive a reload and a second tab, and a full storage is told',
  { tag: '@thorough' },
  async ({ page, context }) => {
    await open(page, './#scenario=rolling-update&side=editor');
    await retype(page, 'format: 1\ntitle: First\n');
    await expect(heading(page)).toHaveText('First');
    await expect(page).toHaveURL(/data=/);
    await page.keyboard.insertText('steps: [half typed');

    const second = await context.newPage();
    await open(second, page.url());
    await expect(code(second)).toContainText('half typed');
    await retype(second, 'format: 1\ntitle: Second\nsteps: [also half');
    await page.reload();
    await expect(code(page)).toContainText(/First[^]*half typed/);
    await second.close();

    await button(page, 'Drafts').click();
    await expect(page.getByRole('dialog').locator('li strong')).toHaveText(['Second', 'First']);
    await expectAccessible(page, 'dialog');
    const download = page.waitForEvent('download');
    await button(page, 'Download Second').click();
    expect(readFileSync(await (await download).path(), 'utf8')).toBe('format: 1\ntitle: Second\nsteps: [also half');
    await button(page, 'Close').click();

    await page.evaluate(() => {
      for (let size = 1 << 22; size >= 1; size >>= 1) {
        try {
          localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
        } catch {
          // A smaller one may fit.
        }
      }
    });
    await retype(page, `format: 1\ntitle: Third\nabout: ${'long '.repeat(100)}`);
    await expect(page.getByRole('alert')).toContainText('storage is full');
    await expect(heading(page)).toHaveText('Third');
  },
);

test('a draft that an earlier release saved still opens', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update');
  await page.evaluate((saved) => Object.assign(localStorage, saved) && 0, JSON.parse(fixture('released/draft-1.json')));
  await open(page, '#scenario=rolling-update&view=drafts');
  await button(page, /^The MachineDeployment kept/).click();
  await expect(heading(page)).toHaveText('The MachineDeployment kept');
  await expect(page.locator('[data-machine^=kept]')).toHaveCount(2);
});
