import { expect, test } from 'vitest';
import { bundledScenario } from '../../../src/scenario/bundled';
import { simulate } from '../../../src/scenario/simulate';
import { stageModel, stageOffers } from '../../../src/ui/stage/model/stager';
import { cellsOf } from '../../../src/ui/stage/scene/cells';
import { playOk } from '../../support/play';
import { boxesOf, createCapi, createPool, labelsOf, stageAtEnd, stagesOf, tilesOf } from '../../support/stage';

const WORKERS = 'demo-worker-us-east-2a';
const ROLL = `oc patch md web --type=merge -p '{"spec":{"template":{"spec":{"version":"v1.99.0"}}}}'`;
const rollout = () =>
  playOk({ cluster: 'cluster-api', steps: [createCapi('MachineDeployment', 'web', 3), 'sim settle', ROLL] });
const named = (model, name) => boxesOf(model).filter((box) => box.name === name);

test('a rollout goes from one hue to the next, and tiles never change places', async () => {
  const stages = stagesOf(await rollout());
  const seen: string[] = [];
  for (const model of stages) {
    const uids = tilesOf(model).map(({ uid }) => uid);
    seen.push(...uids.filter((uid) => !seen.includes(uid)));
    expect(uids).toEqual(seen.filter((uid) => uids.includes(uid)));
  }
  expect(seen).toHaveLength(6);
  const [before, after] = stages.map((model) => boxesOf(model).slice(1)).findLast((sets) => sets.length === 2)!;
  expect(before).toMatchObject({ hue: 0, wanted: 0, room: 0, tiles: [] });
  expect(after!.tiles.map(({ hue, phase }) => [hue, phase])).toEqual(Array(3).fill([1, 'Running']));
});

test('a moment looks the same from whichever side it is reached', async () => {
  const run = await rollout();
  const forwards = stagesOf(run, 30);
  const backwards = forwards
    .toReversed()
    .map(({ writeCount }) => stageModel(run, { atMs: run.trace.writes[writeCount - 1]!.atMs, writeCount }));
  expect(backwards.reverse()).toEqual(forwards);
});

test('the last write is marked with its cause', async () => {
  const stages = stagesOf(await rollout());
  const created = stages.find(({ change }) => change?.label === 'created' && change.effect.includes('/machines.'))!;
  expect(created.change).toMatchObject({ effect: tilesOf(created)[0]!.key, cause: boxesOf(created)[1]!.key });
  expect(stageAtEnd(await playOk({})).change).toBeUndefined();
});

test('slots show shortfall and surplus', async () => {
  const steps = [
    `oc scale machineset ${WORKERS} --replicas=3`,
    'sim settle',
    `oc scale machineset ${WORKERS} --replicas=1`,
  ];
  const pictures = stagesOf(await playOk({ steps })).map((model) =>
    cellsOf(named(model, WORKERS)[0]!)
      .map(({ tile, slot }) => (!tile ? '_' : slot !== undefined ? 'm' : tile.deleting ? 'x' : '+'))
      .sort()
      .join(''),
  );
  expect(pictures.filter((picture, index) => picture !== pictures[index - 1])).toEqual([
    '__m',
    '_mm',
    'mmm',
    '++m',
    '+mx',
    'mxx',
    'mx',
    'm',
  ]);
});

test.each([
  ['cluster-api', 'cluster.x-k8s.io/delete-machine=', 'marked'],
  ['cluster-api', 'machine.openshift.io/delete-machine=true', 'mark ignored'],
  ['openshift', 'machine.openshift.io/delete-machine=false', 'marked'],
  ['openshift', 'machine.openshift.io/delete-machine=', 'mark ignored'],
  ['openshift', 'cluster.x-k8s.io/delete-machine=true', 'mark ignored'],
])('on %s, %s reads "%s"', async (cluster, annotation, label) => {
  const setup = cluster === 'cluster-api' ? [createCapi('MachineSet', 'web', 1), 'sim settle'] : [];
  const run = await playOk({ cluster, steps: [...setup, `oc annotate machine --all ${annotation}`] });
  expect(tilesOf(stageAtEnd(run))[0]!.flag?.label).toBe(label);
});

test('a switch that teaches Cluster API the other key shows on the tile', async () => {
  const steps = [
    createCapi('MachineSet', 'web', 1),
    'sim settle',
    'oc annotate machine --all machine.openshift.io/delete-machine=true',
  ];
  const run = await playOk({ cluster: 'cluster-api', switches: { capiHonoursMapiDeleteAnnotation: true }, steps });
  expect(tilesOf(stageAtEnd(run))[0]!.flag?.label).toBe('marked');
});

test('a hook and the finalizer show while they hold a machine', async () => {
  const hook = 'oc annotate machine --all pre-drain.delete.hook.machine.cluster.x-k8s.io/backup=me';
  const steps = [createCapi('MachineSet', 'web', 1), 'sim settle', hook, 'oc delete machine --all --wait=false'];
  expect(labelsOf(tilesOf(stageAtEnd(await playOk({ cluster: 'cluster-api', steps })))[0]!)).toEqual([
    'pre-drain hook',
    'machine finalizer',
  ]);
});

test('a deleted set keeps its box while its machines remain, and other sets are quiet', async () => {
  const stages = stagesOf(await playOk({ steps: [`oc delete machineset ${WORKERS}`] }));
  expect(named(stages[0], WORKERS)).toMatchObject([{ gone: true, tiles: [{ deleting: false }] }]);
  expect(stages[0]!.groups.map(({ quiet }) => quiet)).toEqual([false, true, true, true]);
  expect(named(stages.at(-1), WORKERS)).toEqual([]);
});

test('a Machine and its mirror share a group, an order and a hue, and one Node', async () => {
  const addLoad = stageOffers(await playOk({}), { atMs: 0 }).cluster[0]!.run;
  const model = stageAtEnd(await playOk({ cluster: 'openshift-tech-preview', steps: [addLoad] }));
  const pairs = model.groups.filter(({ boxes }) => boxes.length === 2);
  expect(pairs).toHaveLength(3);
  for (const { boxes } of pairs) {
    const [ruler, mirror] = boxes.map(({ tiles }) => tiles[0]!);
    expect(ruler).toMatchObject({ api: 'machine.openshift.io', authority: 'authoritative' });
    expect(mirror).toMatchObject({
      api: 'cluster.x-k8s.io',
      authority: 'paused',
      order: ruler!.order,
      hue: ruler!.hue,
      podCount: 0,
    });
  }
  expect(tilesOf(model).flatMap(({ pods }) => pods)).toMatchObject(Array(3).fill({ state: 'running' }));
});

test('a set that is authoritative but was never unpaused says so', async () => {
  const run = await simulate(bundledScenario('migration-stuck-paused')!);
  expect(named(stageAtEnd(run), WORKERS).map((box) => [box.authority, labelsOf(box)])).toEqual([
    ['paused', []],
    ['authoritative', ['still paused']],
  ]);
});

test.each([
  ['1.11', 3, true],
  ['1.10', 2, false],
])('on Cluster API %s with %i replicas, a mixed status and an early finish show: %s', async (capi, replicas, shown) => {
  const retype = `oc patch nodepool web --type=merge -p '{"spec":{"platform":{"aws":{"instanceType":"m5.xlarge"}}}}'`;
  const steps = [createPool('web', 'Replace', replicas), 'sim settle', retype];
  const run = await playOk({ cluster: 'hypershift', versions: { openshift: '4.21', capi }, steps });
  const boxes = stagesOf(run).flatMap(boxesOf);
  const mixed = boxes.filter((box) => box.caveat);
  expect(mixed.length > 0).toBe(shown);
  for (const { counts } of mixed) expect(counts[0]!.reported).toBeLessThan(counts[0]!.actual);
  expect(boxes.flatMap(labelsOf).some((label) => label.startsWith('reports finished'))).toBe(shown);
});
