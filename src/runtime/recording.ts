import {
  and,
  createMachine,
  type AnyStateMachine,
  type AnyStateNode,
  type AnyTransitionDefinition,
  type EventObject,
} from 'xstate';
import type { Transition } from '../engine/trace';
import { mapValues, type Chart, type ChartContext } from './chart';
import { eventOf, guardOf, leafOf, lineageOf, nodesIn, pathOf } from './structure';
import { verdictAdder } from './visit';

/** A copy of a chart that tells its reconcile of every guard that it tries and every transition that it takes. */
export interface Recording {
  machine: AnyStateMachine;
  initial: string;
  /** By state: the events that it, or a state around it, has a transition for. */
  events: ReadonlyMap<string, ReadonlySet<string>>;
}

type Test = (args: { context: ChartContext<unknown> }, params?: unknown) => boolean;

/** Bounds a loop of eventless transitions, which XState would otherwise follow for ever. */
const MAX_MICROSTEPS = 1_000_000;

/** XState's own `and`, `or` and `not` are functions too, but only XState can work them out. */
function isPlain(guard: unknown): guard is Test {
  return typeof guard === 'function' && !('check' in guard);
}

/** With `transition`, the guard also records that it is taken. */
function recordedGuard(guard: Test, name: string, transition?: Transition, state: string = ''): Test {
  const [onceHeld, onceFailed] = [verdictAdder(name, true), verdictAdder(name, false)];
  return (args, params) => {
    const { reconcile } = args.context;
    reconcile.compared = undefined;
    const held = guard(args, params);
    const { visit, compared } = reconcile;
    visit.guards = (held ? onceHeld : onceFailed)(visit.guards, compared);
    if (held && transition) reconcile.take(transition, state);
    return held;
  };
}

/** With one active state, a transition whose guard holds is taken. So the guard records it, which costs less than an action. */
function recordedTransition(definition: AnyTransitionDefinition, guards: Record<string, unknown>): object {
  const { source, guard, reenter, actions, target: [target] = [] } = definition;
  if (!target) return { guard, actions };
  if (target === source && !reenter)
    throw new Error(`${source.id} leads to itself without "reenter: true", so its entry would not run again`);
  const transition: Transition = { from: pathOf(source), event: eventOf(definition), guard: guardOf(definition) };
  const state = pathOf(leafOf(target));
  const take: Test = ({ context }) => {
    context.reconcile.take(transition, state);
    return true;
  };
  const kept = { reenter, actions, target: `#${target.id}` };
  if (!guard) return { ...kept, guard: take };
  if (!transition.guard)
    throw new Error(`${source.id} has a guard without a name, which cannot be recorded or replaced`);
  const named = guards[transition.guard];
  if (!isPlain(named))
    return { ...kept, guard: and<ChartContext<unknown>, EventObject, [string, Test]>([transition.guard, take]) };
  return { ...kept, guard: recordedGuard(named, transition.guard, transition, state) };
}

function recordedState(node: AnyStateNode, guards: Record<string, unknown>): object {
  if (node.type === 'parallel' || node.type === 'history')
    throw new Error(`${node.id} is a ${node.type} state, which a reconcile's path cannot record`);
  const recorded = (transitions: AnyTransitionDefinition[]): object[] =>
    transitions.map((transition) => recordedTransition(transition, guards));
  return {
    ...node.config,
    states: mapValues<string, AnyStateNode, object>(node.states, (child) => recordedState(child, guards)),
    always: node.always && recorded(node.always),
    on: mapValues(Object.fromEntries(node.transitions), recorded),
    onDone: undefined,
  };
}

function eventsOf(node: AnyStateNode): Set<string> {
  return new Set(lineageOf(node).flatMap(({ transitions }) => [...transitions.keys()]));
}

const recordings = new WeakMap<Chart, Recording>();

/** XState's inspection events are slower, come after the actions, and leave out the guards that failed. */
export function recordingOf(chart: Chart): Recording {
  let recording = recordings.get(chart);
  if (recording) return recording;
  const { root, implementations } = chart;
  const guards = mapValues(implementations.guards, (guard, name) =>
    isPlain(guard) ? recordedGuard(guard, name) : guard,
  );
  // With no context of its own, each actor gets an empty one to fill in.
  const config = {
    ...recordedState(root, implementations.guards),
    context: undefined,
    options: { maxIterations: MAX_MICROSTEPS },
  };
  const machine: AnyStateMachine = createMachine(config);
  const events = new Map(nodesIn(root).map((node) => [pathOf(node), eventsOf(node)]));
  const initial = pathOf(leafOf(root));
  // Frozen, so that a checkpoint does not copy it.
  recording = Object.freeze({ machine: machine.provide({ ...implementations, guards }), initial, events });
  recordings.set(chart, recording);
  return recording;
}
