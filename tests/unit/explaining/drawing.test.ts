import ELK from 'elkjs';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { charts } from '../../../src/controllers/registry';
import { bundledScenario } from '../../../src/scenario/bundled';
import { simulate } from '../../../src/scenario/simulate';
import { chartAt } from '../../../src/ui/charts/charts.query';
import { levelsIn } from '../../../src/ui/charts/drawing';
import { drawCharts, layLevel } from '../../../src/ui/charts/layout';
import { lifecyclesAt } from '../../../src/ui/charts/lifecycle.query';
import { unfold } from '../../../src/ui/charts/unfold';
import { afterWrite } from '../../../src/ui/session/moment';
import { Axis } from '../../../src/ui/timeline/axis';
import { writeDetail } from '../../../src/ui/timeline/change.query';
import { neighbour, snap } from '../../../src/ui/timeline/snap';
import { timelineRows } from '../../../src/ui/timeline/timeline.query';
import { RunContext } from '../../../src/ui/worker/context';

describe('in a rolling update', () => {
  let context: RunContext;
  beforeAll(async () => {
    const scenario = { ...bundledScenario('rolling-update')!, versions: { capi: '1.11' } };
    context = new RunContext(scenario, await simulate(scenario));
  });

  test('the chart follows each acting controller, and every arrow that it lights is drawn', async () => {
    const drawings = await drawCharts(async (graph) => graph);
    const acts = context.run.trace.writes.filter(
      ({ note, reconcile, actor }) => note?.rule.effect === 'acts' && reconcile?.controller === actor,
    );
    expect(acts.length).toBeGreaterThan(20);
    for (const write of acts) {
      const { chart, path } = chartAt(context, afterWrite(write), {});
      const arrows = levelsIn(drawings.find(({ id }) => id === chart)!.root).flatMap((level) => level.arrows);
      expect(chart).toBe(write.reconcile!.chart);
      expect(path!.steps[path!.current]!.notes.map(({ citation }) => citation.rule)).toContain(write.note!.rule.id);
      const lit = Object.keys(path!.arrows).filter((id) => path!.arrows[id] !== 'refused' && !id.startsWith(' failed'));
      expect(arrows.flatMap(({ lights, transition }) => (transition ? lights : []))).toEqual(
        expect.arrayContaining(lit),
      );
    }
  });

  test('a selected machine’s lifecycle is in the phase that each write gives it', () => {
    const changes = context.run.trace.writes.filter(
      ({ atMs, object, previous }: any) =>
        atMs > 0 && object.kind === 'Machine' && object.status?.phase !== previous?.status?.phase,
    );
    expect(new Set(changes.map(({ object }: any) => object.status.phase)).size).toBeGreaterThan(3);
    for (const write of changes) {
      const { phase } = (write.object as any).status;
      expect(lifecyclesAt(context, afterWrite(write), write.key)[0]).toMatchObject({ current: phase });
      expect(chartAt(context, afterWrite(write), { selection: write.key }).path!.state).toBe(phase);
    }
  });

  test('three lifelines end and three go on', () => {
    const { lifelines } = timelineRows(context);
    expect(lifelines.map(({ hue, stretches }) => `${hue} ${stretches.at(-1)!.phase}`)).toEqual([
      ...Array(3).fill('0 Deleting'),
      ...Array(3).fill('1 Running'),
    ]);
  });

  test('a status that mixes two readings shows the view behind the truth', () => {
    const { index } = context.run.trace.writes.findLast(({ note }) => note?.rule.id.endsWith('status-mixed'))!;
    const { change, stale } = writeDetail(context, index + 1, false)!;
    expect(change.label).toBe('MachineDeployment workers');
    const set = stale!.find(({ label }) => label.startsWith('MachineSet'))!;
    expect(set.lines).toEqual(expect.arrayContaining(['-  replicas: 2', '+  replicas: 3']));
  });
});

test('whichever stages are unfolded, no states overlap, and each arrow joins its two and crosses no other', async () => {
  const elk = new ELK();
  const root = await layLevel(charts['capi-machine'].root, (graph) => elk.layout(graph));
  const stages = levelsIn(root).flatMap(({ states }) => states.flatMap(({ name, inside }) => (inside ? name : [])));
  const meets = (a, b, slack = 0) =>
    a.x < b.x + b.width + slack &&
    b.x < a.x + a.width + slack &&
    a.y < b.y + b.height + slack &&
    b.y < a.y + a.height + slack;
  const between = ([x, y], [x2, y2]) => ({
    x: Math.min(x, x2),
    y: Math.min(y, y2),
    width: Math.abs(x2 - x),
    height: Math.abs(y2 - y),
  });
  const property = fc.property(fc.subarray(stages), (open) => {
    const { states, arrows } = unfold(root, (stage) => open.includes(stage));
    const shut = states.filter((state) => !state.open);
    expect(shut.filter((a) => shut.some((b) => a !== b && meets(a, b)))).toEqual([]);
    for (const { points, transition, start, end } of arrows) {
      const legs = points.slice(1).map((point, index) => between(points[index], point));
      expect(
        legs.filter((leg) => Math.min(leg.width, leg.height) > 1 || shut.some((state) => meets(leg, state, -1.5))),
      ).toEqual([]);
      if (!transition) continue;
      const from = start ?? states.find(({ name }) => name === transition.from);
      const targets = end ? [end] : states.filter(({ name }) => `${transition.to}.`.startsWith(`${name}.`));
      expect(meets(between(points[0], points[0]), from, 2)).toBe(true);
      expect(targets.some((to) => meets(between(points.at(-1)!, points.at(-1)!), to, 2))).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 12, examples: [[stages]] });
});

test('a press snaps to the nearest mark within 12 pixels, and keys go from one that acts to the next', () => {
  const marks = [10, 30, 34, 70].map((atMs, writeCount) => ({ atMs, writeCount, acts: atMs !== 34 }));
  const pressed = (x: number) => snap(marks, (atMs) => Math.abs(atMs - x))?.atMs;
  expect([-3, -2, 21, 35, 45, 57, 82].map(pressed)).toEqual([undefined, 10, 30, 30, 34, undefined, 70]);
  expect([false, true].map((every) => neighbour(marks, marks[1], 1, every)?.atMs)).toEqual([70, 34]);
  expect(neighbour(marks, marks[0], -1, false)).toBeUndefined();
});

test('the axis keeps order, gives each time back, and folds only idle minutes', () => {
  const times = fc.uniqueArray(fc.oneof(fc.nat(2000), fc.nat(10_000_000)), { minLength: 2 });
  const property = fc.property(times, (unsorted) => {
    const axis = new Axis(unsorted);
    const places = axis.times.map((atMs) => axis.placeOf(atMs));
    expect(places.every((place, index) => place > (places[index - 1] ?? 0) && place < 1)).toBe(true);
    expect(places.map((place) => axis.timeAt(place))).toEqual(axis.times);
    expect(axis.folds).toHaveLength(
      axis.times.filter((atMs, index) => atMs - (axis.times[index - 1] ?? atMs) >= 60_000).length,
    );
  });
  fc.assert(property, { seed: 1 });
});
