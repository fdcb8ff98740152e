import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { bundledScenario } from '../../../src/scenario/bundled';
import { simulate } from '../../../src/scenario/simulate';
import { chartAt } from '../../../src/ui/charts/charts.query';
import { drawCharts } from '../../../src/ui/charts/layout';
import { afterWrite } from '../../../src/ui/session/moment';
import { Axis } from '../../../src/ui/timeline/axis';
import { writeDetail } from '../../../src/ui/timeline/change.query';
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
      ({ note, pass, actor }) => note?.rule.effect === 'acts' && pass?.controller === actor,
    );
    expect(acts.length).toBeGreaterThan(20);
    for (const write of acts) {
      const { chart, path } = chartAt(context, afterWrite(write), {});
      const { arrows } = drawings.find(({ id }) => id === chart)!;
      expect(chart).toBe(write.pass!.chart);
      expect(path!.steps[path!.current]!.notes.map(({ citation }) => citation.rule)).toContain(write.note!.rule.id);
      const lit = Object.keys(path!.arrows).filter((id) => path!.arrows[id] !== 'refused' && !id.startsWith(' failed'));
      expect(arrows.flatMap(({ lights, transition }) => (transition ? lights : []))).toEqual(
        expect.arrayContaining(lit),
      );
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
