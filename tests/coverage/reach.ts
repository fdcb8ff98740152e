import type { PassRecord } from '../../src/api/object';
import { CHARTS } from '../../src/controllers/registry';
import { transitionsOf, type ChartShape, type State } from '../../src/runtime/chart';
import { SWITCHES } from '../../src/versions/registry';
import type { Position } from '../../src/versions/switch';

function transitionName(chart: string, from: string, to: string, event?: string, guard?: string): string {
  return `${chart}: ${from}${event ? ` on ${event}` : ''}${guard ? ` if ${guard}` : ''} -> ${to}`;
}

export function positionName(which: string, position: Position): string {
  return `${which}: ${position}`;
}

function transitionsFrom(chart: ChartShape, from: string, { always, on = {} }: State): string[] {
  return [[undefined, always] as const, ...Object.entries(on)].flatMap(([event, choices]) =>
    transitionsOf(choices).map(({ guard, target }) => transitionName(chart.id, from, target, event, guard)),
  );
}

/** Every transition that a chart declares, which is every arrow that the page draws. */
export function allTransitions(): string[] {
  return CHARTS.flatMap((chart) =>
    Object.entries(chart.states).flatMap(([from, state]) => transitionsFrom(chart, from, state)),
  );
}

export function allPositions(): string[] {
  return SWITCHES.flatMap(({ name, positions }) => positions.map(({ value }) => positionName(name, value)));
}

/** Guards are tried in order, so if one held it was the last. */
export function transitionsTaken({ chart, path }: PassRecord): string[] {
  return path.slice(1).map((next, index) => {
    const { state, event, guards } = path[index];
    const last = guards?.at(-1);
    return transitionName(chart, state, next.state, event, last?.held ? last.name : undefined);
  });
}
