import { expect, test } from 'vitest';
import { Replay } from '../../../src/api/replay';
import { bundledScenario } from '../../../src/scenario/bundled';
import { simulate } from '../../../src/scenario/simulate';
import { arrange } from '../../../src/ui/stage/scene/arrange';
import { fitted, widthOf } from '../../../src/ui/stage/scene/text';
import { playOk } from '../../support/play';
import { createCapi, stageAtEnd, stagesOf } from '../../support/stage';

const VIEWPORTS = [
  { width: 1300, height: 330 },
  { width: 900, height: 400 },
  { width: 620, height: 300 },
  { width: 343 },
];

const inside = (a, b) =>
  a.x >= b.x - 1 && a.y >= b.y - 1 && a.x + a.width <= b.x + b.width + 1 && a.y + a.height <= b.y + b.height + 1;
const overlap = (a, b) =>
  a.x < b.x + b.width - 1 && b.x < a.x + a.width - 1 && a.y < b.y + b.height - 1 && b.y < a.y + a.height - 1;

/** What is wrong with a drawing of the model, in words. */
function flaws(model, viewport) {
  const scene = arrange(model, { ...viewport, textScale: 1, interactive: true }, 0);
  const solid = [
    ...scene.glyphs.filter(({ layer }) => layer === 'box' || layer === 'tile'),
    ...scene.controls,
  ] as any[];
  const clashing = (a, b) => overlap(a, b) && !(a.layer === 'box' && inside(b, a));
  return [
    ...solid
      .filter((glyph) => !inside(glyph, { x: 0, y: 0, ...scene }))
      .map(({ name, id }) => `${name ?? id} is cut off`),
    ...solid.flatMap((a, index) =>
      solid
        .slice(index + 1)
        .filter((b) => clashing(a, b))
        .map((b) => `${a.name ?? a.id} overlaps ${b.name ?? b.id}`),
    ),
    ...(new Set(scene.glyphs.map(({ id }) => id)).size < scene.glyphs.length ? ['an id is used twice'] : []),
  ].map((flaw) => `${flaw} at ${viewport.width} px, write ${model.writeCount}`);
}

function drawnNames(model) {
  const { glyphs } = arrange(model, { width: 1300, height: 330, textScale: 1, interactive: true }, 0);
  return glyphs.flatMap(({ tile }) => (tile ? [tile.name] : [])).sort();
}

/** Between them, these have every kind of box. */
const SCENARIOS = [
  'rolling-update',
  'deleted-set-machine-returns',
  'replace-or-in-place',
  'inplace-pool-stuck-at-zero',
  'drain-blocked-by-budget',
  'health-check-gives-up',
];

test.each(SCENARIOS)('%s draws every Machine once, with nothing cut off or overlapping', async (name) => {
  const run = await simulate(bundledScenario(name)!);
  const replay = new Replay(run.trace.writes);
  for (const model of stagesOf(run, 6)) {
    const snapshot = replay.seek(model.writeCount);
    const machines = ['machines.machine.openshift.io', 'machines.cluster.x-k8s.io'].flatMap((kind) =>
      snapshot.table('management', kind).all(),
    );
    expect(drawnNames(model)).toEqual(machines.map(({ metadata }) => metadata.name).sort());
    expect(VIEWPORTS.flatMap((viewport) => flaws(model, viewport))).toEqual([]);
  }
});

test.each([
  [1, 40],
  [5, 4],
  [14, 2],
])('%i deployments of %i fit a laptop without scrolling', async (groups, replicas) => {
  const steps = Array.from({ length: groups }, (_, index) =>
    createCapi('MachineDeployment', `${'long-'.repeat(8)}${index}`, replicas),
  );
  const model = stageAtEnd(await playOk({ cluster: 'cluster-api', steps }));
  const { height, scale } = arrange(model, { width: 1300, height: 400, textScale: 1, interactive: true }, 0);
  expect(height * scale).toBeCloseTo(400);
  expect(drawnNames(model)).toHaveLength(groups * replicas);
  expect(VIEWPORTS.flatMap((viewport) => flaws(model, viewport))).toEqual([]);
});

test('5,000 machines in 250 groups fit beside a panel', async () => {
  const steps = [createCapi('MachineDeployment', 'web', 20)];
  const one = stageAtEnd(await playOk({ cluster: 'cluster-api', steps }));
  const json = JSON.stringify(one.groups.find(({ quiet }) => !quiet));
  const groups = Array.from({ length: 250 }, (_, copy) => JSON.parse(json.replace(/"(u?id)":"/g, `"$1":"${copy}/`)));
  const model = { ...one, groups, machineCount: 5000 };
  const { glyphs, height, scale } = arrange(model, { width: 825, height: 355, textScale: 1, interactive: false }, 0);
  expect(height * scale).toBeCloseTo(355);
  const boxes = glyphs.filter(({ layer, key }) => layer === 'box' && key);
  const tiles = glyphs.filter(({ tile }) => tile);
  expect(boxes.map((box) => tiles.filter((tile) => inside(tile, box)).length)).toEqual(Array(250).fill(20));
});

test('a long name keeps its end', () => {
  const font = { size: 14 };
  const short = fitted('a-very-long-cluster-name-worker-us-east-2c', font, 160, 'middle');
  expect(short).toMatch(/^a-v.*….*east-2c$/);
  expect(widthOf(short, font)).toBeLessThanOrEqual(160);
});
