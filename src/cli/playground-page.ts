import type { Locator, Page } from '@playwright/test';
import { formatDuration, parseDuration } from '../engine/duration';
import type { Finding } from '../engine/trace';
import { expectationName } from '../scenario/expectation-name';
import type { Scenario } from '../scenario/format';
import { linkFragment, readLink, type Link } from '../scenario/link';
import { isLink } from '../scenario/link-text';
import { checkScenario, parseScenario } from '../scenario/parse';
import { simulate, type Run } from '../scenario/simulate';
import { readInput } from './input';
import type { MachineFilter, Playground, Time, Verdict } from './playground';

interface Shown {
  scenario: Scenario;
  run: Run;
}

async function linkOf(given: Scenario | string): Promise<Link> {
  if (typeof given !== 'string') return { scenario: checkScenario(given) };
  if (isLink(given)) return readLink(given);
  return { scenario: /\n|^\s*\{|^format:/.test(given) ? parseScenario(given) : (await readInput(given)).scenario };
}

function millisecondsOf(time: Time, { endMs }: Run): number {
  const atMs = typeof time === 'number' ? Math.round(time) : time === 'end' ? endMs : parseDuration(time);
  if (atMs === undefined || !(atMs >= 0))
    throw new Error(`"${time}" is not a time. Give milliseconds, a duration such as 12m30s, or "end".`);
  return atMs;
}

function cssString(text: string): string {
  return `"${text.replace(/["\\\n]/g, (letter) => `\\${letter.charCodeAt(0).toString(16)} `)}"`;
}

/** Drives the page through its links. Each run is also simulated here, and the page must show the same trace hash. */
export class PlaygroundPage implements Playground {
  private shown: Shown | undefined;

  constructor(
    private readonly page: Page,
    private readonly url: string,
  ) {}

  async open(given: Scenario | string, options: { variant?: string; at?: Time } = {}): Promise<void> {
    const { scenario, variant, playheadMs, extra } = await linkOf(given);
    const run = await simulate(scenario, options.variant ?? variant);
    if (options.at === undefined) await this.show({ scenario, run }, playheadMs, { from: 'start', ...extra });
    else await this.show({ scenario, run }, millisecondsOf(options.at, run));
  }

  async seek(time: Time): Promise<void> {
    const shown = await this.current();
    await this.show(shown, millisecondsOf(time, shown.run));
  }

  async act(script: string): Promise<string> {
    const before = await this.current();
    const actions = [...(before.scenario.actions ?? []), { at: formatDuration(await this.playheadMs()), run: script }];
    const scenario = { ...before.scenario, actions };
    const run = await simulate(scenario, before.run.plan.variant);
    const result = run.actions.find(({ index }) => index === actions.length - 1);
    if (result?.exitCode !== 0) throw new Error(`The action failed: ${script}\n${result?.stderr ?? run.limit}`);
    await this.show({ scenario, run }, result.endMs);
    return result.stdout;
  }

  machines({ name, prefix, api, phase }: MachineFilter = {}): Locator {
    const tests = Object.entries({ 'machine=': name, 'machine^=': prefix || undefined, 'api=': api, 'phase=': phase });
    const selectors = tests.map(([test, value]) => (value === undefined ? '' : `[data-${test}${cssString(value)}]`));
    return this.page.locator(`[data-machine]${selectors.join('')}`);
  }

  async verdicts(): Promise<Verdict[]> {
    const { run } = await this.current();
    return run.steps.flatMap((step): Verdict[] =>
      step.held === undefined ? [] : [{ name: expectationName(step), held: step.held, actual: step.stdout.trim() }],
    );
  }

  async findings(): Promise<Finding[]> {
    const { run } = await this.current();
    return run.trace.findings.map(({ check, atMs, message }): Finding => ({ check, atMs, message }));
  }

  async playheadMs(): Promise<number> {
    return Number(await this.page.locator('html').getAttribute('data-playhead'));
  }

  /** What the page shows, which a test may have changed by clicking. The address bar follows every change. */
  private async current(): Promise<Shown> {
    if (!this.page.url().startsWith(this.url)) throw new Error('Nothing is open. Call playground.open() first.');
    const traceHash = await this.traceHash();
    if (this.shown?.run.trace.hash() === traceHash) return this.shown;
    await this.page.waitForFunction((hash) => location.hash.includes(`hash=${hash}`), traceHash);
    const { scenario, variant } = await readLink(this.page.url());
    return (this.shown = { scenario, run: await simulate(scenario, variant) });
  }

  private async show(shown: Shown, playheadMs?: number, extra?: Link['extra']): Promise<void> {
    const { page } = this;
    const { scenario, run } = shown;
    const traceHash = run.trace.hash();
    const fragment = await linkFragment({ scenario, variant: run.plan.variant, playheadMs, traceHash, extra });
    if (page.url().startsWith(this.url)) {
      // The page drops its trace hash as it hears of the change, so the wait below cannot see the one before.
      await page.evaluate(async (hash) => {
        history.replaceState(null, '', '#');
        const heard = new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
        location.hash = hash;
        await heard;
      }, fragment);
    } else await page.goto(this.url + fragment);
    const found = await this.traceHash();
    if (found !== traceHash)
      throw new Error(`The page's run has the trace hash ${found}, but Node's has ${traceHash}.`);
    this.shown = shown;
  }

  /** Waits until the page's run is computed. */
  private async traceHash(): Promise<string> {
    const found = await this.page.waitForFunction(() => document.documentElement.dataset.traceHash);
    return String(await found.jsonValue());
  }
}
