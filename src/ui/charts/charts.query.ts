import { parseKey, type Key } from '../../api/key';
import type { ReconcileRecord } from '../../api/object';
import { citationOf, comparisonOf, describeWrite, switchesOf, titleOf } from '../../cluster/why/reason';
import { decisionsOf, matters } from '../../cluster/why/records';
import type { Trigger, Visit } from '../../engine/trace';
import type { Moment } from '../session/moment';
import { indexRecords } from '../why/records';
import type { RunContext } from '../worker/context';
import { pathsTo } from './drawing';
import { arrowId, type ChartChoice, type ChartMoment, type LitPath, type PathStep } from './lit-path';

/** A reconcile can loop over thousands of objects, so only the steps around the playhead are listed. */
const MAX_STEPS = 60;

const TRIGGERS: Record<Trigger, string> = {
  watch: 'Woken by a change',
  timer: 'Woken by its own timer',
  retry: 'Trying again after an error',
  resync: 'A periodic resync',
  start: 'The controller has just started',
  step: 'Run by sim step',
  parent: 'Driven by its controller',
};

interface ChartRecords {
  passes: ReconcileRecord[];
  /** The switches that each state read anywhere in this run. */
  switches: Record<string, string[]>;
}

function indexCharts({ run }: RunContext): Map<string, ChartRecords> {
  const charts = new Map<string, ChartRecords>();
  for (const pass of run.trace.passes.toSorted((a, b) => a.startMs - b.startMs)) {
    const chart = charts.get(pass.chart) ?? { passes: [], switches: {} };
    charts.set(pass.chart, chart);
    chart.passes.push(pass);
    for (const { state, switches } of pass.path)
      if (switches) chart.switches[state] = [...new Set([...(chart.switches[state] ?? []), ...Object.keys(switches)])];
  }
  return charts;
}

/** The reconcile behind the last decision about the selection, or else behind the write at the playhead or the last change. */
function actingPass(context: RunContext, moment: Moment, selection: Key | undefined): ReconcileRecord | undefined {
  const about = selection && context.cached(indexRecords).decisionsAbout(selection, moment.atMs).at(-1);
  if (about) return about.pass;
  const { writes } = context.run.trace;
  for (let index = moment.writeCount - 1; index >= 0; index--) {
    const { pass, note, actor, atMs } = writes[index] ?? {};
    if (pass && pass.controller === actor && (atMs === moment.atMs || note?.rule.effect === 'acts')) return pass;
  }
  return writes.findLast(({ pass, index }) => pass && index < moment.writeCount)?.pass;
}

/** A folded reconcile counts from its last repeat, once the playhead is past that. */
function lastPass(passes: ReconcileRecord[], atMs: number): ReconcileRecord | undefined {
  const begun = ({ startMs, lastStartMs }: ReconcileRecord): number => (lastStartMs <= atMs ? lastStartMs : startMs);
  let last: ReconcileRecord | undefined;
  for (const pass of passes) if (pass.startMs <= atMs && (!last || begun(pass) >= begun(last))) last = pass;
  return last;
}

function stepOf(visit: Visit, atMs: number): PathStep {
  return {
    state: visit.state,
    reached: visit.atMs <= atMs,
    failed: visit.exit?.event === 'failed',
    comparisons: (visit.guards ?? []).map(comparisonOf),
    switches: switchesOf(visit.switches),
    notes: (visit.notes ?? []).map((note) => ({ text: note.rule.say(note.facts), citation: citationOf(note) })),
  };
}

function light({ run }: RunContext, pass: ReconcileRecord, atMs: number): LitPath {
  const { path, cause, trigger } = pass;
  const current = Math.max(
    0,
    path.findLastIndex((visit) => visit.atMs <= atMs),
  );
  const arrows: LitPath['arrows'] = {};
  for (const [index, { state, exit, guards = [] }] of path.entries()) {
    if (!exit) continue;
    // A guard that failed belongs to the state, or to one around it.
    for (const { name: guard, held } of index < current ? guards : [])
      if (!held)
        for (const from of ['', ...pathsTo(state)]) arrows[arrowId({ from, event: exit.event, guard })] ??= 'refused';
    const taken = arrowId(exit);
    if (arrows[taken] !== 'taken') arrows[taken] = index < current ? 'taken' : 'ahead';
  }
  const first = Math.max(0, Math.min(current - MAX_STEPS / 2, path.length - MAX_STEPS));
  const reached = decisionsOf(pass).filter(({ visit }) => visit.atMs <= atMs);
  const decisive =
    reached.findLast(({ note }) => note.rule.effect === 'acts') ?? reached.findLast(({ note }) => matters(note));
  // The closing writes look the same in every reconcile, so the view goes to where its guards last sent it.
  const until = decisive ? path.indexOf(decisive.visit) : Math.min(current, path.length - 2);
  const lastChoice = path[until]?.guards ? -1 : path.slice(0, until).findLastIndex(({ guards }) => guards);
  const state = path[current]?.state ?? '';
  return {
    name: parseKey(pass.key).name,
    startMs: pass.startMs,
    repeats: pass.count,
    woken:
      trigger === 'watch' && cause
        ? `Woken by a write. ${titleOf(run.world.model, cause.actor)}: ${describeWrite(cause)}`
        : `${TRIGGERS[trigger]}.`,
    decision: decisive?.note.rule.say(decisive.note.facts),
    error: pass.error,
    state,
    focus: path[lastChoice < 0 ? until : lastChoice + 1]?.state ?? state,
    visited: [...new Set(path.slice(0, current + 1).flatMap((visit) => pathsTo(visit.state)))],
    arrows,
    steps: path.slice(first, first + MAX_STEPS).map((visit) => stepOf(visit, atMs)),
    current: current - first,
    stepsBefore: first,
    stepsAfter: Math.max(0, path.length - first - MAX_STEPS),
  };
}

export function chartAt(context: RunContext, moment: Moment, { chart, selection, pinned }: ChartChoice): ChartMoment {
  const charts = context.cached(indexCharts);
  const acting = chart ? undefined : actingPass(context, moment, selection);
  const id = chart ?? acting?.chart;
  const { passes = [], switches = {} } = charts.get(id ?? '') ?? {};
  const own = passes.filter(({ key }) => key === selection);
  const pass = passes[pinned ?? -1] ?? acting ?? lastPass(own, moment.atMs) ?? lastPass(passes, moment.atMs);
  const number = pass ? passes.indexOf(pass) : -1;
  const neighbour = (other: number): ChartMoment['next'] => {
    const found = passes[other];
    return found && found.endMs >= 0 ? { number: other, endMs: found.endMs } : undefined;
  };
  return {
    chart: id,
    running: [...charts.keys()],
    switches,
    path: pass && light(context, pass, moment.atMs),
    previous: neighbour(number - 1),
    next: neighbour(
      Math.max(
        number + 1,
        passes.findIndex(({ endMs }) => endMs >= 0),
      ),
    ),
  };
}
