import type { ReconcileRecord } from '../../src/api/object';
import { CHARTS } from '../../src/controllers/registry';
import type { Transition } from '../../src/engine/trace';
import { eventOf, guardOf, nodesIn, pathOf, transitionsOf } from '../../src/runtime/structure';
import { SWITCHES } from '../../src/controllers/all-switches';
import type { SwitchValue } from '../../src/versions/switch';

const NODES = new Map(CHARTS.map(({ id, root }) => [id, nodesIn(root)]));

/** A state that a chart uses in two places goes by the first. */
const FIRST_USE = new Map(
  [...NODES].flatMap(([id, nodes]) =>
    nodes.map((node) => [`${id} ${pathOf(node)}`, pathOf(nodes.find(({ config }) => config === node.config)!)]),
  ),
);

function transitionName(chart: string, { from, event, guard }: Transition): string {
  return `${chart}: ${FIRST_USE.get(`${chart} ${from}`)}${event ? ` on ${event}` : ''}${guard ? ` if ${guard}` : ''}`;
}

export function switchValueName(which: string, switchValue: SwitchValue): string {
  return `${which}: ${switchValue}`;
}

/** Every transition but the one that a failed call takes by default. */
export function allTransitions(): string[] {
  const names = [...NODES].flatMap(([id, nodes]) =>
    nodes
      .flatMap(transitionsOf)
      .filter(({ source, eventType }) => source.parent || eventType !== 'failed')
      .map((each) => transitionName(id, { from: pathOf(each.source), event: eventOf(each), guard: guardOf(each) })),
  );
  return [...new Set(names)];
}

export function allSwitchValues(): string[] {
  return SWITCHES.flatMap(({ name, values }) => values.map(({ value }) => switchValueName(name, value)));
}

export function transitionsTaken({ chart, path }: ReconcileRecord): string[] {
  return path.flatMap(({ exit }) => (exit ? [transitionName(chart, exit)] : []));
}
