import { keyFor, parseKey, type Key } from '../../api/key';
import { Nodes } from '../../api/kinds/node';
import type { ReconcileRecord } from '../../api/object';
import { CONTROLLERS } from '../../controllers/registry';
import type { Chart } from '../../runtime/chart';
import { indexRecords } from '../why/records';
import type { RunContext } from '../worker/context';

interface ChartRecords {
  reconciles: ReconcileRecord[];
  /** The switches that each state read anywhere in this run. */
  switches: Record<string, string[]>;
}

export function indexCharts({ run }: RunContext): Map<string, ChartRecords> {
  const charts = new Map<string, ChartRecords>();
  for (const reconcile of run.trace.reconciles.toSorted((a, b) => a.startMs - b.startMs)) {
    const chart = charts.get(reconcile.chart) ?? { reconciles: [], switches: {} };
    charts.set(reconcile.chart, chart);
    chart.reconciles.push(reconcile);
    for (const { state, switches } of reconcile.path)
      if (switches) chart.switches[state] = [...new Set([...(chart.switches[state] ?? []), ...Object.keys(switches)])];
  }
  return charts;
}

/** A folded reconcile counts from its last repeat, once the playhead is past that. */
export function lastReconcile(reconciles: ReconcileRecord[], atMs: number): ReconcileRecord | undefined {
  const begun = ({ startMs, lastStartMs }: ReconcileRecord): number => (lastStartMs <= atMs ? lastStartMs : startMs);
  let last: ReconcileRecord | undefined;
  for (const reconcile of reconciles)
    if (reconcile.startMs <= atMs && (!last || begun(reconcile) >= begun(last))) last = reconcile;
  return last;
}

/** A chart, as it runs for one object. */
export interface OwnChart {
  chart: Chart;
  /** It outlasts a reconcile. */
  lifecycle: boolean;
  reconciles: ReconcileRecord[];
}

export function chartNamed(id: string): Chart | undefined {
  return CONTROLLERS.flatMap(({ chart, companions = [] }) => [chart, ...companions]).find((chart) => chart.id === id);
}

/** The charts that run for an object at any time, and the lifecycles of its Node. Lifecycles come first. */
export function chartsOf(context: RunContext, key: Key): OwnChart[] {
  const { model } = context.run.world;
  const object = context.cached(indexRecords).writesTo(key, Infinity).at(-1)?.object;
  const machine = model.machine(parseKey(key).kind, object);
  const node = machine?.nodeName && keyFor(Nodes, undefined, machine.nodeName, machine.nodeServer);
  const own = (chart: Chart, lifecycle: boolean, about: Key | undefined): OwnChart[] => {
    const reconciles =
      context
        .cached(indexCharts)
        .get(chart.id)
        ?.reconciles.filter((reconcile) => reconcile.key === about) ?? [];
    return reconciles.length > 0 ? [{ chart, lifecycle, reconciles }] : [];
  };
  const companions = [...new Set(CONTROLLERS.flatMap(({ companions = [] }) => companions))];
  const isPhase = ({ chart }: OwnChart): number => Number(!!machine && 'Running' in chart.root.states);
  return [
    ...companions.flatMap((chart) => own(chart, true, key)).sort((a, b) => isPhase(b) - isPhase(a)),
    ...companions.flatMap((chart) => own(chart, true, node)),
    ...CONTROLLERS.flatMap(({ chart }) => own(chart, false, key)).sort(
      (a, b) => b.reconciles.length - a.reconciles.length,
    ),
  ];
}
