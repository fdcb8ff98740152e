import { expect, test } from 'vitest';
import { CHECKS } from '../../../src/cluster/all-checks';
import { CHARTS, CONTROLLERS } from '../../../src/controllers/registry';
import { bundledNames, bundledScenario } from '../../../src/scenario/bundled';
import { readLink } from '../../../src/scenario/link';
import { parseScenario } from '../../../src/scenario/parse';
import { variantNames } from '../../../src/scenario/resolve';
import { SWITCHES } from '../../../src/controllers/all-switches';
import { fixture, play, playOk } from '../../support/play';

// These files are as a release made them. They must open in every later one, so they are never edited.

test('a scenario file of format 1 opens and runs', async () => {
  expect((await playOk(parseScenario(fixture('released/scenario-1.yaml')))).broken).toEqual([
    'the marked machine goes',
  ]);
});

test('a packed link of format 1 opens whole', async () => {
  const { scenario, variant } = await readLink(fixture('released/link-packed-1.txt'));
  expect(scenario).toEqual(parseScenario(fixture('released/scenario-1.yaml')));
  expect((await playOk(scenario, variant)).broken).toEqual([]);
});

test('a link to a bundled scenario opens', async () => {
  expect(await readLink(fixture('released/link-bundled-1.txt'))).toMatchObject({
    bundled: 'delete-annotation-ignored',
    variant: 'reported',
    playheadMs: 5_710_400,
  });
});

const LINKS = Object.entries<any>(JSON.parse(fixture('released/links-1.json')));

test.each(LINKS)('a link of the kind "%s" reads as it did', async (_, { link, reads }) => {
  const { scenario, bundled, variant, playheadMs, extra } = await readLink(link);
  expect({ ...(bundled ? { bundled } : { scenario }), variant, playheadMs, extra }).toEqual(reads);
  if (bundled) return;
  const { steps, actions } = await play(scenario, variant);
  expect([...steps, ...actions].filter(({ held, exitCode }) => held === undefined && exitCode !== 0)).toEqual([]);
});

test.each(['imported-dump-1.yaml', 'imported-transcript-1.yaml', 'scenario-1.json'])(
  '%s opens and runs',
  async (name) => {
    expect((await playOk(parseScenario(fixture(`released/${name}`)))).steps).not.toEqual([]);
  },
);

test('what a search printed still breaks what it broke', async () => {
  expect((await play(parseScenario(fixture('released/searched-1.yaml')))).broken).toContain('Cluster API is unpaused');
});

test('every name that a link or a script can hold still exists', () => {
  const released = JSON.parse(fixture('released/names-1.json'));
  const today = {
    variants: bundledNames().flatMap((name) => [
      name,
      ...variantNames(bundledScenario(name)!).map((one) => `${name} ${one}`),
    ]),
    switches: SWITCHES.flatMap(({ name, values }) => values.map(({ value }) => `${name} ${value}`)),
    controllers: CONTROLLERS.map(({ name }) => name),
    charts: CHARTS.map(({ id }) => id),
    checks: CHECKS.map(({ name }) => name),
  };
  for (const [sort, names] of Object.entries(today))
    expect(released[sort].filter((name: string) => !names.includes(name))).toEqual([]);
});
