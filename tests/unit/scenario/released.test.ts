import { expect, test } from 'vitest';
import { readLink } from '../../../src/scenario/link';
import { parseScenario } from '../../../src/scenario/parse';
import { fixture, playOk } from '../../support/play';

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
