import { afterAll, describe, expect, test } from 'vitest';
import { CONTROLLERS } from '../../../src/controllers/registry';
import { bundledNames, bundledScenario } from '../../../src/scenario/bundled';
import { variantNames } from '../../../src/scenario/resolve';
import type { Run } from '../../../src/scenario/simulate';
import { expectExplained } from '../../support/explained';
import { playOk } from '../../support/play';

describe.each(bundledNames())('%s', (name) => {
  const scenario = bundledScenario(name)!;
  const variants = variantNames(scenario);
  const runs = new Map<string | undefined, Run>();
  const runOf = async (variant?: string) =>
    runs.get(variant) ?? runs.set(variant, await playOk(scenario, variant)).get(variant)!;
  afterAll(() => runs.clear());

  test('has what the gallery shows', () => {
    expect(Object.keys(scenario)).toEqual(expect.arrayContaining(['title', 'summary', 'about', 'category']));
  });

  // The fleets take long, and Playwright runs them.
  test.skipIf(scenario.category === 'fleet').each(variants.length > 0 ? variants : [undefined])(
    'variant %s is ok, has its recorded trace, and explains itself',
    async (variant) => {
      const { trace, steps } = await runOf(variant);
      expect(trace.hash()).toMatchSnapshot();
      expect(steps.some((step) => step.held !== undefined)).toBe(true);
      const notes = [
        ...trace.reconciles.flatMap(({ path }) => path.flatMap((visit) => visit.notes ?? [])),
        ...trace.writes.flatMap(({ note }) => note ?? []),
      ];
      const sentences = new Set(notes.flatMap(({ rule, facts }) => [rule.say(facts), rule.release?.(facts) ?? '']));
      expect([...sentences].filter((sentence) => /undefined|NaN|\[object/.test(sentence))).toEqual([]);
    },
  );

  test.runIf(scenario.category === 'bug')('its cause is found, and told first', async () => {
    const all: Run[] = [];
    for (const variant of variants) all.push(await runOf(variant));
    await expectExplained(scenario, all[0]!, all.slice(1));
  });
});

test('controllers have distinct names', () => {
  expect(new Set(CONTROLLERS.map(({ name }) => name)).size).toBe(CONTROLLERS.length);
});
