import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { expect, type Page } from '@playwright/test';
import { drawnMachines, open, settled, soon, test, traceHash } from '../support/page';

const WORKERS = 'demo-worker-us-east-2a';
const linkTo = (scenario: object) =>
  `#data=${deflateRawSync(JSON.stringify({ format: 1, ...scenario })).toString('base64url')}`;
const stageOf = (page: Page) => page.getByRole('region', { name: 'Stage' });
const workers = (page: Page) => stageOf(page).locator(`[data-machine^="${WORKERS}"]`);

async function toEnd(page: Page) {
  await page.keyboard.press('End');
  await settled(page);
}

/** Presses a button, and goes to the end of the run that follows from it. */
async function press(page: Page, name: string | RegExp) {
  const before = await traceHash(page);
  await stageOf(page).getByRole('button', { name, exact: true }).click();
  await soon(() => traceHash(page)).not.toBe(before);
  await toEnd(page);
}

test('scaling, marking and deleting need no typing, and tiles can be selected by keyboard', async ({ warm: page }) => {
  await open(page, linkTo({ title: 'Buttons' }));
  await press(page, `Scale up ${WORKERS}`);
  await expect(workers(page).and(page.locator('[data-phase=Running]'))).toHaveCount(2);
  const kept = (await workers(page).first().getAttribute('data-machine'))!;
  await workers(page).last().press('Enter');
  await expect(workers(page).last()).toHaveAttribute('aria-pressed', 'true');
  await press(page, 'Mark for deletion');
  await expect(workers(page).last()).toHaveAccessibleName(/Running.*marked/);
  await press(page, `Scale down ${WORKERS}`);
  await expect(workers(page)).toHaveCount(1);
  await expect(workers(page)).toHaveAttribute('data-machine', kept);
  await workers(page).click();
  await press(page, 'Delete');
  await expect(workers(page)).toHaveCount(1);
  await expect(workers(page)).not.toHaveAttribute('data-machine', kept);
});

test('load waits beside the groups, and a fault is shown until it is cleared', async ({ warm: page }) => {
  await open(page, linkTo({ steps: [{ run: 'sim fail launch --instance-type m5.large --reason quota' }] }));
  await toEnd(page);
  for (let click = 0; click < 4; click++) await press(page, 'Add load');
  await expect(stageOf(page).getByRole('img', { name: /7 pods on machines, 5 pods waiting/ })).toBeVisible();
  await expect(stageOf(page).getByRole('img', { name: /^Faults: .*m5\.large/ })).toBeVisible();
  await stageOf(page).getByRole('button', { name: 'Clear faults' }).click();
  await expect(stageOf(page).getByRole('button', { name: 'Clear faults' })).toBeHidden();
});

test('a Machine and its mirror stand in one column, and migrating moves the authority', async ({ warm: page }) => {
  await open(page, linkTo({ cluster: 'openshift-tech-preview' }));
  const [ruler, mirror] = ['machine.openshift.io', 'cluster.x-k8s.io'].map((api) =>
    workers(page).and(page.locator(`[data-api="${api}"]`)),
  );
  await ruler!.click();
  await press(page, 'Migrate to Cluster API');
  await expect(mirror!).toHaveAccessibleName(/authoritative/);
  await expect(ruler!).toHaveAccessibleName(/paused/);
  const [upper, lower] = [(await ruler!.boundingBox())!, (await mirror!.boundingBox())!];
  expect(lower.x).toBeCloseTo(upper.x, -1);
  expect(lower.y).toBeGreaterThan(upper.y + upper.height);
});

test('a machine that leaves is a ghost at once, and then goes', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await open(page, `${linkTo({ steps: [{ run: `sleep 1; oc scale machineset ${WORKERS} --replicas=0` }] })}&at=0`);
  await expect(workers(page)).toHaveCount(1);
  // An observer cannot miss the ghost, however slow the frames are.
  const machinesBesideGhosts = await page.evaluateHandle(() => {
    const counts: number[] = [];
    const look = () =>
      document.querySelector('.ghost') && counts.push(document.querySelectorAll('[data-machine]').length);
    new MutationObserver(look).observe(document.body, { subtree: true, attributeFilter: ['class'] });
    return counts;
  });
  await page.keyboard.press('End');
  await soon(async () => (await machinesBesideGhosts.jsonValue())[0]).toBe(5);
  await expect(page.locator('.ghost')).toHaveCount(0);
});

test('the stage is saved as SVG and as PNG', async ({ warm: page }) => {
  await open(page, '#scenario=rolling-update');
  const saved = async (format: string) => {
    await stageOf(page).getByRole('button', { name: 'Save the stage as a picture' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: `Save as ${format}` }).click(),
    ]);
    return readFileSync(await download.path());
  };
  const svg = (await saved('SVG')).toString();
  expect(svg.match(/data-phase="Running"/g)).toHaveLength((await drawnMachines(page)).length);
  expect(svg).not.toMatch(/var\(|color-mix|light-dark/);
  expect((await saved('PNG')).subarray(1, 4).toString()).toBe('PNG');
});

test('a fleet is a canvas, with zoom and selection by keyboard', async ({ warm: page }) => {
  await open(
    page,
    `${linkTo({ settle: '10s', steps: [{ run: `oc scale machineset ${WORKERS} --replicas=300; sleep 10` }] })}&at=10000`,
  );
  const canvas = stageOf(page).locator('canvas');
  await canvas.press('ArrowRight');
  await expect(stageOf(page).getByRole('group', { name: `Act on ${WORKERS}`, exact: true })).toBeVisible();
  await canvas.press('ArrowRight');
  await expect(stageOf(page).getByRole('button', { name: 'Mark for deletion' })).toBeVisible();
  await canvas.press('+');
  await expect(canvas).toHaveAttribute('data-zoom', '2');
  await canvas.press('0');
  await expect(canvas).toHaveAttribute('data-zoom', '1');
  await expect(page.locator('[data-census]')).toContainText('305 machines');
  await stageOf(page).getByRole('searchbox').fill('master-1');
  await expect(stageOf(page).getByRole('group', { name: 'Act on demo-master-1' })).toBeVisible();
  await stageOf(page).getByRole('searchbox').pressSequentially('7');
  await expect(stageOf(page).getByText('Nothing has that name')).toBeVisible();
  await expect(stageOf(page).getByRole('group', { name: 'Act on the cluster' })).toBeVisible();
  await expect(stageOf(page).getByRole('button', { name: 'Delete' })).toHaveCount(0);
});
