import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stageOffers } from '../../../src/ui/stage/model/stager';
import { quoted } from '../../../src/shell/typing';
import { playOk } from '../../support/play';
import { boxesOf, createCapi, createPool, labelsOf, stageAtEnd, tilesOf } from '../../support/stage';
import { sampled } from '../../support/seeded';

/** Presses buttons as the page does: each is an action, with a shell of its own, once the run has settled. */
async function sandbox(scenario, name, api?) {
  let [run, actions] = [await playOk(scenario), [] as object[]];
  const group = () => stageAtEnd(run).groups.find(({ boxes }) => boxes[0]!.name === name);
  const box = () => group()!.boxes.find((one) => !api || one.api === api)!;
  const offered = (key?) => {
    const { cluster, selected } = stageOffers(run, { atMs: run.endMs }, key);
    return selected?.offers ?? cluster;
  };
  return {
    group,
    box,
    offered,
    model: () => stageAtEnd(run),
    tiles: () => tilesOf({ groups: [{ boxes: [box()] }] } as any),
    async press(id, key?) {
      const offer = offered(key).find((one) => one.id === id);
      expect(offer, id).toBeDefined();
      actions = [...actions, { at: `${run.endMs + 1000}ms`, run: offer!.run }];
      run = await playOk({ ...scenario, actions });
      expect(run.actions.at(-1), offer!.run).toMatchObject({ exitCode: 0 });
    },
  };
}

const WORKERS = 'demo-worker-us-east-2a';
const GROUPS = [
  [
    'a MachineDeployment',
    { cluster: 'cluster-api', steps: [createCapi('MachineDeployment', 'web', 1)] },
    'web',
    'roll-out',
  ],
  [
    'a v1beta1 MachineDeployment',
    { cluster: 'cluster-api', versions: { capi: '1.9' }, steps: [createCapi('MachineDeployment', 'web', 1)] },
    'web',
    'roll-out',
  ],
  ['a Cluster API set', { cluster: 'cluster-api', steps: [createCapi('MachineSet', 'web', 1)] }, 'web', 'retype'],
  ['a Machine API set', { cluster: 'openshift' }, WORKERS, 'retype'],
  ['a mirrored set', { cluster: 'openshift-tech-preview' }, WORKERS, 'retype'],
  ['a Replace pool', { cluster: 'hypershift', steps: [createPool('web', 'Replace', 1)] }, 'web', 'roll-out'],
  ['an InPlace pool', { cluster: 'hypershift', steps: [createPool('web', 'InPlace', 1)] }, 'web', 'retype'],
] as const;

describe.each(sampled(GROUPS, 3))('on %s', (_, scenario, name, change) => {
  test('a new type, scaling and the mark work', async () => {
    const { box, tiles, press } = await sandbox(scenario, name);
    const before = tiles()[0]!;
    await press(change, box().key);
    await press('scale-up', box().key);
    expect(tiles().map(({ phase }) => phase)).toEqual(['Running', 'Running']);
    const [first, second] = tiles();
    expect(first!.uid === before.uid).toBe(change === 'retype');
    expect(second!.instanceType).not.toBe(before.instanceType);
    expect(second!.hue).not.toBe(before.hue);
    await press('mark', second!.key);
    await press('scale-down', box().key);
    expect(tiles().map(({ uid }) => uid)).toEqual([first!.uid]);
  });

  test('stopping, breaking and deleting work', async () => {
    const { group, box, tiles, model, press } = await sandbox(scenario, name);
    const { key, uid } = tiles()[0]!;
    await press('stop', key);
    expect(labelsOf(tiles()[0]!)).toEqual(['instance stopped', 'Node Unknown']);
    await press('start', key);
    expect(labelsOf(tiles()[0]!)).toEqual([]);
    await press('break', box().key);
    await press('delete', key);
    expect(model().faults).toHaveLength(1);
    expect(tiles().filter((tile) => tile.uid === uid || tile.phase === 'Running')).toEqual([]);
    await press('clear');
    expect(model().faults).toEqual([]);
    await press('delete', box().key);
    expect(group()).toBeUndefined();
    expect(model().departed).toEqual([name]);
  });
});

test.each(['azure', 'gcp'])('a new type on %s is one that the cloud has', async (platform) => {
  const name = stageAtEnd(await playOk({ platform })).groups[0]!.boxes[0]!.name;
  const { box, tiles, press } = await sandbox({ platform }, name);
  await press('retype', box().key);
  await press('scale-up', box().key);
  expect(tiles().map(({ phase }) => phase)).toEqual(['Running', 'Running']);
  expect(tiles()[1]!.instanceType).not.toBe(tiles()[0]!.instanceType);
});

test('an InPlace pool rolls out on the machines that it has', async () => {
  const { box, tiles, press } = await sandbox(GROUPS[6][1], 'web');
  const before = tiles()[0]!;
  await press('roll-out', box().key);
  expect(tiles()).toMatchObject([{ uid: before.uid, hue: before.hue! + 1 }]);
});

test.each([GROUPS[3], GROUPS[5]])('load comes and goes beside %s', async (_, scenario, name) => {
  const { model, offered, press } = await sandbox(scenario, name);
  const pods = () => model().sides.reduce((total, side) => total + side.placedCount + side.waitingCount, 0);
  await press('add-load');
  const step = pods();
  expect(step).toBeGreaterThan(0);
  await press('add-load');
  expect(pods()).toBe(2 * step);
  await press('remove-load');
  await press('remove-load');
  expect(pods()).toBe(0);
  expect(offered().map(({ id }) => id)).toEqual(['add-load']);
});

test('a set and a Machine migrate there and back, and the buttons follow the authority', async () => {
  const { group, box, tiles, press } = await sandbox(GROUPS[4][1], WORKERS, 'cluster.x-k8s.io');
  const scalable = () => group()!.boxes.map(({ offers }) => offers.some(({ id }) => id === 'scale-up'));
  expect(scalable()).toEqual([true, false]);
  await press('migrate', box().key);
  expect([box().authority, tiles()[0]!.authority, scalable()]).toEqual(['authoritative', 'paused', [false, true]]);
  await press('migrate', tiles()[0]!.key);
  expect(tiles()[0]!.authority).toBe('authoritative');
  await press('migrate', box().key);
  expect(box().authority).toBe('paused');
});

test('what a pool owns cannot be scaled from the stage', async () => {
  const { model } = await sandbox(GROUPS[5][1], 'web');
  expect(boxesOf(model()).map(({ kind, offers }) => [kind, offers.length > 0])).toEqual([
    ['NodePool', true],
    ['MachineDeployment', false],
    ['MachineSet', false],
  ]);
});

test('any text is one word to the shell', async () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(...'a\'"$`\\ ;|&*(){}<>#~!\n') }), {
    seed: 1,
    numRuns: 40,
  });
  const { steps } = await playOk({ cluster: 'empty', steps: words.map((word) => `printf '[%s]' ${quoted(word)}`) });
  expect(steps.map(({ stdout }) => stdout)).toEqual(words.map((word) => `[${word}]`));
});
