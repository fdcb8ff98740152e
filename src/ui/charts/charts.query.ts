import { parseKey } from '../../api/key';
import type { ReconcileRecord } from '../../api/object';
import { standsOut } from '../../cluster/why/dated';
import { citationOf, comparisonOf, describeWrite, switchesOf, titleOf } from '../../cluster/why/reason';
import { decisionsOf, matters } from '../../cluster/why/records';
import type { Trigger, Visit } from '../../engine/trace';
import { narratedReconcile } from '../player/narrated';
import { narrate } from '../player/narration.query';
import type { Moment } from '../session/moment';
import type { RunContext } from '../worker/context';
import { pathsTo } from './drawing';
import { arrowId, type ChartChoice, type ChartMoment, type LitPath, type PathStep } from './lit-path';
import { chartsOf, indexCharts, lastReconcile } from './records';

/** A reconcile can loop over thousands of objects, so only the steps around the playhead are listed. */
const MAX_STEPS = 60;

/** The stage in which a controller only writes what it has decided. */
const CLOSING_STAGE = 'patchObject.';

const TRIGGERS: Record<Trigger, string> = {
  watch: 'Woken by a change',
  timer: 'Woken by its own timer',
  retry: 'Trying again after an error',
  resync: 'A periodic resync',
  start: 'The controller has just started',
  step: 'Run by sim step',
  parent: 'Driven by its controller',
};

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

function light(
  { run }: RunContext,
  reconcile: ReconcileRecord,
  atMs: number,
  told: string[],
  lifecycle = false,
): LitPath {
  const { path, cause, trigger } = reconcile;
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
  const reached = decisionsOf(reconcile).filter(({ visit }) => visit.atMs <= atMs);
  const decisive =
    reached.findLast(({ note }) => matters(note) && told.includes(note.rule.say(note.facts))) ??
    reached.findLast(({ note }) => note.rule.effect === 'acts') ??
    reached.find(({ note }) => standsOut(reconcile, note)) ??
    reached.findLast(({ note }) => matters(note));
  // The closing writes look the same in every reconcile, so the view goes to where its guards last sent it.
  const until = decisive ? path.indexOf(decisive.visit) : Math.min(current, path.length - 2);
  const lastChoice = path[until]?.guards ? -1 : path.slice(0, until).findLastIndex(({ guards }) => guards);
  const chosen = lastChoice < 0 ? until : lastChoice + 1;
  const decided = path.findLast(({ state: own }, index) => index <= chosen && !own.startsWith(CLOSING_STAGE));
  const state = path[current]?.state ?? '';
  return {
    name: parseKey(reconcile.key).name,
    startMs: reconcile.startMs,
    repeats: reconcile.count,
    woken:
      trigger === 'watch' && cause
        ? `Woken by a write. ${titleOf(run.world.model, cause.actor)}: ${describeWrite(cause)}`
        : `${TRIGGERS[trigger]}.`,
    decision: decisive?.note.rule.say(decisive.note.facts),
    error: reconcile.error,
    state,
    focus: lifecycle ? state : (decided?.state ?? state),
    visited: [...new Set(path.slice(0, current + 1).flatMap((visit) => pathsTo(visit.state)))],
    arrows,
    steps: path.slice(first, first + MAX_STEPS).map((visit) => stepOf(visit, atMs)),
    current: current - first,
    stepsBefore: first,
    stepsAfter: Math.max(0, path.length - first - MAX_STEPS),
  };
}

export function chartAt(context: RunContext, moment: Moment, choice: ChartChoice): ChartMoment {
  const { chart, selection, pinned, exact = true, turn } = choice;
  const charts = context.cached(indexCharts);
  const selected = selection ? chartsOf(context, selection) : [];
  const own = selected.find((one) => !chart || one.chart.id === chart);
  const atTurn = context.run.trace.reconciles[turn?.reconcile ?? -1];
  const narrated = own ? undefined : (atTurn ?? narratedReconcile(context, moment, exact));
  const id = chart ?? own?.chart.id ?? narrated?.chart;
  const { reconciles: all = [], switches = {} } = charts.get(id ?? '') ?? {};
  const reconciles = own?.reconciles ?? all;
  const reconcile =
    reconciles[pinned ?? -1] ?? (narrated && narrated.chart === id ? narrated : lastReconcile(reconciles, moment.atMs));
  const told = turn?.decision ? [turn.decision] : narrate(context, moment, exact).map(({ text }) => text);
  const path = reconcile && light(context, reconcile, moment.atMs, told, own?.lifecycle);
  const number = reconcile ? reconciles.indexOf(reconcile) : -1;
  const neighbour = (other: number): ChartMoment['next'] => {
    const found = reconciles[other];
    return found && found.endMs >= 0 ? { number: other, endMs: found.endMs } : undefined;
  };
  return {
    chart: id,
    running: [...charts.keys()],
    selected: selected.map((one) => one.chart.id),
    switches,
    path:
      path && reconcile === atTurn
        ? { ...path, focus: turn?.stage ?? path.focus, wrongTurn: turn?.wrong ? turn.stage : undefined }
        : path,
    previous: neighbour(number - 1),
    next: neighbour(
      Math.max(
        number + 1,
        reconciles.findIndex(({ endMs }) => endMs >= 0),
      ),
    ),
  };
}
