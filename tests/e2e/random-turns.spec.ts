import { expect, type Page } from '@playwright/test';
import fc from 'fast-check';
import { linkFragment, readLink, simulate } from '../../dist/node/index.js';
import { open, playheadMs, settled, soon, test, traceHash } from '../support/page';
import { THOROUGH } from '../support/seeded';
import { button, code, command, draftTexts, editorSettled, heading, quickClicks } from '../support/work';

// A user takes random turns, often without waiting for the page, and a model says what must be left of the work.
// RANDOM_TURNS=SEEDSxTURNS takes more, and RANDOM_TURNS=SEEDSxTURNS+FIRST starts at another seed.
const [seeds, turnCount, firstSeed = 1] = (process.env.RANDOM_TURNS ?? (THOROUGH ? '3x22' : '1x6'))
  .split(/[x+]/)
  .map(Number);

const SCENARIO = {
  env: { START: 'x' },
  format: 1,
  title: 'Mine',
  cluster: 'cluster-api',
  settle: '5m',
  steps: [
    { setup: true, run: 'sim new machineset web --replicas 1 | oc create -f -' },
    { name: 'web stays', expect: 'oc get machineset web -o name', throughout: '5m' },
  ],
  variants: { first: { title: 'My notes' }, second: { seed: 2 } },
};

/** One step of the history. */
interface Work {
  /** What was typed, and how much of it the scenario has. */
  notes: string[];
  read: number;
  broken: boolean;
  /** `+` for a click, and else the command. */
  actions: string[];
  variant: string;
}

class User {
  history: Work[] = [{ notes: [], read: 0, broken: false, actions: [], variant: 'first' }];
  index = 0;
  private serial = 0;

  constructor(readonly page: Page) {}

  get work() {
    return this.history[this.index];
  }

  add(changes: Partial<Work>) {
    const work = { ...this.work, ...changes };
    this.history = [...this.history.slice(0, ++this.index), work.broken ? work : { ...work, read: work.notes.length }];
  }

  fresh() {
    return `N${++this.serial}x`;
  }
}

/** A page's own keys do nothing while a field has the focus. */
async function press(page: Page, key: string) {
  await heading(page).press(key);
}

async function toLineEnd(page: Page) {
  await code(page).press('ControlOrMeta+Home');
  await page.keyboard.press('End');
}

/** Each returns as soon as the user has acted. `pick` is a random number. */
const CHANGES = {
  async type(user: User) {
    const note = user.fresh();
    await toLineEnd(user.page);
    await user.page.keyboard.insertText(`\n  ${note}: x # about ${note}`);
    user.add({ notes: [...user.work.notes, note] });
  },
  async breakOrMend(user: User) {
    const { page, work } = user;
    await code(page).press('ControlOrMeta+Home');
    await (work.broken ? page.keyboard.press('Delete') : page.keyboard.insertText('@'));
    user.add({ broken: !work.broken });
  },
  async click(user: User, pick: number) {
    const times = 1 + (pick % 3);
    await quickClicks(user.page, 'Scale up web', times);
    for (let click = 0; click < times; click++) user.add({ actions: [...user.work.actions, '+'] });
  },
  async variant(user: User) {
    const variant = user.work.variant === 'first' ? 'second' : 'first';
    await user.page.locator(`[data-variant=${variant}]`).click();
    user.add({ variant });
  },
  async undo(user: User, pick: number) {
    if (user.index === 0) return;
    await (pick % 2 ? button(user.page, 'Undo').click() : code(user.page).press('ControlOrMeta+z'));
    user.index--;
  },
  async redo(user: User) {
    if (user.index === user.history.length - 1) return;
    await button(user.page, 'Redo').click();
    user.index++;
  },
};

/** These may come at once after a change. */
const INTERRUPTIONS = {
  async reload({ page }: User) {
    await page.reload();
  },
  async anotherCardAndBack({ page }: User, pick: number) {
    await page.locator('[data-scenario=delete-policies]').dispatchEvent('click');
    if (pick % 3) await expect(heading(page)).not.toHaveText('Mine');
    if (pick % 3 === 2) await page.reload();
    await page.goBack();
  },
  async dialogAndBack({ page }: User, pick: number) {
    await button(page, pick % 2 ? 'Copy link' : 'Legend').click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await (pick % 3 ? page.goBack() : page.keyboard.press('Escape'));
    await expect(page.getByRole('dialog')).toHaveCount(0);
  },
};

const OTHERS = {
  async command(user: User) {
    const line = `echo ${user.fresh()}`;
    await command(user.page, line);
    await expect(user.page.getByRole('log')).toContainText(line);
    user.add({ actions: [...user.work.actions, line] });
  },
  async mistype(user: User) {
    const flag = `--${user.fresh()}`;
    await command(user.page, `oc get machines ${flag}`);
    await expect(user.page.getByRole('log')).toContainText(`unknown flag: ${flag}`);
  },
  async playAndReload({ page }: User) {
    await press(page, 'Home');
    const startMs = await playheadMs(page);
    await page.getByLabel('Speed').selectOption('16');
    await press(page, 'Space');
    await soon(() => playheadMs(page)).toBeGreaterThan(startMs + 1000);
    const seenMs = await playheadMs(page);
    await page.reload();
    await settled(page);
    expect(await playheadMs(page)).toBeGreaterThanOrEqual(seenMs);
  },
  async seek({ page }: User, pick: number) {
    await press(page, ['Home', 'ArrowRight', 'Shift+ArrowRight', 'End'][pick % 4]);
  },
  async lookAtResult({ page, work }: User, pick: number) {
    const drafts = await draftTexts(page);
    await button(page, 'Which releases?').click();
    await page.getByRole('dialog').locator('td button').first().click();
    await expect(page.locator('[data-result]')).toBeVisible();
    if (pick % 2) await page.reload();
    await expectAddressToOpenWhatIsShown(page);
    await expectText(page, work);
    expect(await draftTexts(page)).toEqual(drafts);
    const ways = [
      () => page.goBack(),
      () => button(page, 'Undo').click(),
      () => button(page, 'Back to your scenario').click(),
      async () => {
        await quickClicks(page, 'Scale up web', 1);
        await expect(page.locator('[data-result]')).toHaveCount(0);
        await page.goBack();
        await expect(page.locator('[data-result]')).toBeVisible();
        await page.goBack();
      },
    ];
    await ways[(pick >> 1) % ways.length]();
    await expect(page.locator('[data-result]')).toHaveCount(0);
  },
  async secondTab(user: User) {
    const { page } = user;
    const second = await page.context().newPage();
    await open(second, page.url());
    expect([await traceHash(second), await playheadMs(second)]).toEqual([
      await traceHash(page),
      await playheadMs(page),
    ]);
    const note = user.fresh();
    await toLineEnd(second);
    await second.keyboard.insertText(` # ${note}`);
    await second.close();
    await soon(async () => (await draftTexts(page)).join()).toContain(note);
  },
};

async function expectAddressToOpenWhatIsShown(page: Page) {
  await editorSettled(page);
  if (await button(page, 'Pause').isVisible()) await press(page, 'Space');
  const inAddress = async () => {
    const { playheadMs: atMs, traceHash: hash } = await readLink(page.url());
    return atMs === (await playheadMs(page)) && hash === (await traceHash(page));
  };
  await soon(inAddress).toBe(true);
  const { scenario, variant } = await readLink(page.url());
  expect((await simulate(scenario, variant)).trace.hash()).toBe(await traceHash(page));
}

const notesIn = (text: string) => [...text.matchAll(/(N\d+x): x # about \1/g)].map(([, note]) => note).reverse();

async function expectText(page: Page, { notes, broken }: Work) {
  await code(page).press('ControlOrMeta+Home');
  const inEditor = async () => {
    const text = await code(page).innerText();
    return { notes: notesIn(text), broken: text.startsWith('@') };
  };
  await soon(inEditor).toEqual({ notes, broken });
}

async function expectNothingLost({ page, work, index, history }: User) {
  await expect(heading(page)).toHaveText('Mine');
  await expectText(page, work);
  await editorSettled(page);
  await expect(page.locator('[data-editor]')).toHaveAttribute('data-editor', work.broken ? 'stale' : 'current');
  const linked = async () => {
    const { scenario, variant = 'first' } = await readLink(page.url());
    return {
      read: Object.keys(scenario.env ?? {}).length - 1,
      actions: (scenario.actions ?? []).map(({ run }) => (run.startsWith('oc scale') ? '+' : run)),
      variant,
      title: scenario.variants?.first.title,
    };
  };
  await soon(linked).toEqual({ read: work.read, actions: work.actions, variant: work.variant, title: 'My notes' });
  await expectAddressToOpenWhatIsShown(page);
  const enabled = (name: string) => button(page, name).and(page.locator(':enabled'));
  await expect(enabled('Undo')).toHaveCount(Number(index > 0));
  await expect(enabled('Redo')).toHaveCount(Number(index < history.length - 1));

  if (work.notes.length + work.actions.length === 0 && !work.broken) return;
  const holdsWork = (text: string) =>
    notesIn(text).join() === work.notes.join() &&
    (work.broken ? text.startsWith('@') : text.split(/run: ["']?(?:oc scale|echo)/).length - 1 === work.actions.length);
  await soon(async () => (await draftTexts(page)).some(holdsWork)).toBe(true);
}

const ALL = { ...CHANGES, ...INTERRUPTIONS, ...OTHERS };
const oneOf = (turns: object) => fc.constantFrom(...Object.keys(turns));
const turn = fc.record({
  names: fc.oneof(
    { weight: 4, arbitrary: fc.tuple(oneOf(CHANGES)) },
    { weight: 3, arbitrary: fc.tuple(oneOf(CHANGES), oneOf(INTERRUPTIONS)) },
    {
      weight: 1,
      arbitrary: fc.tuple(fc.constantFrom('type', 'breakOrMend'), fc.constantFrom('click', 'variant', 'undo')),
    },
    { weight: 4, arbitrary: fc.tuple(oneOf(OTHERS)) },
  ),
  pick: fc.nat(23),
});

test.use({ reducedMotion: 'reduce' });

for (let seed = firstSeed; seed < firstSeed + seeds; seed++) {
  test(`random turns lose no work, and the address opens what is shown: seed ${seed}`, async ({ page }) => {
    test.setTimeout(60_000 + turnCount * 15_000);
    await open(page, await linkFragment({ scenario: SCENARIO, extra: { side: 'editor', below: 'terminal' } }));
    const user = new User(page);
    for (const { names, pick } of fc.sample(turn, { seed, numRuns: turnCount, unbiased: true })) {
      await test.step(`${names.join(', then ')} (${pick})`, async () => {
        if (process.env.RANDOM_TURNS) console.log(seed, ...names, pick);
        for (const name of names) await ALL[name](user, pick);
        await expectNothingLost(user);
      });
    }
  });
}
