import { expect, test } from 'vitest';
import { firstFailure } from '../../../src/explore/search/pool';
import { Search } from '../../../src/explore/search/search';
import { bundledScenario } from '../../../src/scenario/bundled';
import { linkFragment, readLink } from '../../../src/scenario/link';
import { parseScenario, scenarioText } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';

test.each(['scale-down-deletes-two', 'migration-stuck-paused', 'migration-deadlock'])(
  'search finds the fault in %s, and what it prints fails again',
  async (name) => {
    const search = await Search.of(bundledScenario(name)!, 'undisturbed');
    const failure = await search.shrink(
      (await firstFailure([(seed) => search.attempt(seed)], { first: 1, count: 500 }))!,
    );
    expect(failure.disturbances.length).toBeGreaterThanOrEqual(1);
    expect(failure.disturbances.length).toBeLessThanOrEqual(2);
    const { scenario } = await readLink(
      await linkFragment({ scenario: parseScenario(scenarioText(search.scenarioFor(failure))) }),
    );
    const run = await simulate(scenario);
    expect([run.plan.variant, run.ok, run.broken.length > 0]).toEqual(['undisturbed', false, true]);
  },
);

test('the lowest failing seed wins, whichever thread is faster', async () => {
  const thread = (delayMs: number) => async (seed: number) => {
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    return { seed } as any;
  };
  expect((await firstFailure([thread(20), thread(0)], { first: 5, count: 9 }))!.seed).toBe(5);
});
