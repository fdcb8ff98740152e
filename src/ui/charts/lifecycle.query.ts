import type { AnyStateNode } from 'xstate';
import type { Key } from '../../api/key';
import { comparisonOf, type Comparison } from '../../cluster/why/reason';
import { required } from '../../engine/required';
import { guardOf, leafOf, nodesIn, titleOf, transitionsOf } from '../../runtime/structure';
import type { Moment } from '../session/moment';
import type { RunContext } from '../worker/context';
import { chartsOf, lastReconcile, type OwnChart } from './records';

/** The outermost states of an object's chart, and where it stands among them. */
export interface Lifecycle {
  chart: string;
  title: string;
  states: { name: string; about: string; visited: boolean; followsLast: boolean }[];
  current?: string;
  sinceMs?: number;
  /** The guard that led there. */
  because?: Comparison;
}

function outermost(state: string): string {
  return state.split('.')[0] ?? state;
}

function canRest(node: AnyStateNode): boolean {
  return nodesIn(node).some(({ type, always = [] }) => type === 'atomic' && always.every(guardOf));
}

function targetsOf(node: AnyStateNode): string[] {
  return nodesIn(node).flatMap((inner) =>
    transitionsOf(inner).flatMap(({ target = [] }) => target.flatMap(({ path }) => path[0] ?? [])),
  );
}

function lifecycleOf({ chart, lifecycle, reconciles }: OwnChart, atMs: number): Lifecycle {
  const { root } = chart;
  const targeted = targetsOf(root);
  const shown = Object.values<AnyStateNode>(root.states).filter(
    (node) => targeted.includes(node.key) && (!lifecycle || canRest(node)),
  );
  const isShown = (name: string): boolean => shown.some(({ key }) => key === name);
  /** With those that lie beyond a state that is only passed through. */
  const nextTo = (name: string, seen: string[] = []): string[] =>
    targetsOf(required(root.states[name])).flatMap((next) =>
      isShown(next) ? [next] : next === name || seen.includes(next) ? [] : nextTo(next, [...seen, name]),
    );

  const last = lastReconcile(reconciles, atMs);
  const past = lifecycle
    ? [...reconciles.filter((reconcile) => reconcile !== last && reconcile.startMs <= atMs), last]
    : [last];
  const paths = past.flatMap((reconcile) => (reconcile ? [reconcile.path.filter((visit) => visit.atMs <= atMs)] : []));
  const restsIn = paths.map((path) => outermost(path.at(-1)?.state ?? ''));
  const current = restsIn.at(-1) ?? outermost(leafOf(root).path.join('.'));
  const arrival = paths[restsIn.findLastIndex((state) => state !== current) + 1];
  const visited = new Set(paths.flat().map(({ state }) => outermost(state)));
  const guard = lifecycle ? arrival?.flatMap(({ guards = [] }) => guards).findLast(({ held }) => held) : undefined;
  return {
    chart: chart.id,
    title: titleOf(chart),
    states: shown.map(({ key, description = '' }, index) => ({
      name: key,
      about: description,
      visited: visited.has(key),
      followsLast: index > 0 && nextTo(shown[index - 1]?.key ?? key).includes(key),
    })),
    current: isShown(current) ? current : undefined,
    sinceMs: arrival?.at(-1)?.atMs,
    because: guard && comparisonOf(guard),
  };
}

/** An object's lifecycles that have begun. If it has none, the stages of its last reconcile. */
export function lifecyclesAt(context: RunContext, { atMs }: Moment, key: Key): Lifecycle[] {
  return chartsOf(context, key)
    .filter(({ lifecycle, reconciles }, index) => index === 0 || (lifecycle && lastReconcile(reconciles, atMs)))
    .map((own) => lifecycleOf(own, atMs));
}
