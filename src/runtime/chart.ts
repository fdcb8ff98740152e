import { setup, type AnyStateMachine } from 'xstate';
import type { Facts } from '../engine/rule';
import type { Reconcile } from './reconcile';

/** A guard's answer. With `given`, the values that it compared are recorded too. */
export type Verdict = boolean | { held: boolean; facts: Facts };

export function given(held: boolean, facts: Facts): Verdict {
  return { held, facts };
}

/** `W` is the chart's working data: what one reconcile has read and worked out so far. */
export type Guard<W> = (work: W, reconcile: Reconcile) => Verdict;
export type Action<W> = (work: W, reconcile: Reconcile) => void;

export interface Transition<S extends string = string, G extends string = string> {
  guard?: G;
  target: S;
}

export type Transitions<S extends string = string, G extends string = string> = S | readonly Transition<S, G>[];

/**
 * A flat XState state. One that makes a call in `entry` leaves on `ok`, or on `failed`. If `entry`
 * finds that it has nothing to send, `ok` follows at once. Any other state leaves by `always`, or rests.
 */
export interface State<S extends string = string, G extends string = string, A extends string = string> {
  /** A few words for the drawing. */
  about: string;
  entry?: A;
  always?: Transitions<S, G>;
  on?: Record<string, Transitions<S, G>>;
}

export interface ChartDefinition<W, S extends string, G extends string, A extends string> {
  id: string;
  title: string;
  /** A controller's chart rests here, and leaves on `reconcile`. */
  initial: NoInfer<S>;
  /** Where `failed` leads from a state that does not say. It is `initial` by default. */
  onFailure?: NoInfer<S>;
  guards: Record<G, Guard<W>>;
  actions: Record<A, Action<W>>;
  states: Record<S, State<NoInfer<S>, NoInfer<G>, NoInfer<A>>>;
}

/** The structure of a chart: what the page draws, and what coverage is counted against. */
export interface ChartShape {
  id: string;
  title: string;
  initial: string;
  onFailure: string;
  states: Record<string, State>;
}

/** What the XState machine calls back into. */
export interface ChartHost<W> {
  enter(state: string, action: Action<W> | undefined): void;
  test(name: string, guard: Guard<W>): boolean;
}

export interface Chart<W> extends ChartShape {
  machine: AnyStateMachine;
  /** Ties the chart to its working data for the type checker; never set. */
  work?: W;
}

/** Bounds a loop of eventless transitions, which XState would otherwise follow for ever. */
const MAX_MICROSTEPS = 1_000_000;

export function transitionsOf(transitions: Transitions | undefined): readonly Transition[] {
  return typeof transitions === 'string' ? [{ target: transitions }] : (transitions ?? []);
}

/** Builds the XState machine. Its guards and entry actions report to the host, which records the path. */
export function defineChart<W, S extends string, G extends string, A extends string>(
  definition: ChartDefinition<W, S, G, A>,
): Chart<W> {
  const { id, title, initial, onFailure = initial } = definition;
  const states: Record<string, State> = definition.states;
  const actions: Record<string, Action<W>> = definition.actions;
  // Every event carries its host, and an eventless transition sees the event before it. Only the start has none.
  type Args = { event: { host?: ChartHost<W> } };
  const guards = mapValues<Guard<W>, ({ event }: Args) => boolean>(
    definition.guards,
    (guard, name) =>
      ({ event }: Args): boolean =>
        event.host?.test(name, guard) ?? false,
  );
  // A transition to the same state runs its entry again: that is how a chart loops over calls.
  const reentering = (transitions: Transitions | undefined): object[] =>
    transitionsOf(transitions).map((transition): object => ({ ...transition, reenter: true }));
  const machine = setup({ guards } as never).createMachine({
    id,
    initial,
    options: { maxIterations: MAX_MICROSTEPS },
    on: { failed: { target: `.${onFailure}` } },
    states: mapValues(states, ({ about, entry, always, on = {} }, name): object => ({
      description: about,
      entry: ({ event }: Args): void => event.host?.enter(name, entry ? actions[entry] : undefined),
      ...(always && { always: reentering(always) }),
      on: mapValues(on, reentering),
    })),
  } as never);
  return { id, title, initial, onFailure, states, machine: machine as unknown as AnyStateMachine };
}

function mapValues<From, To>(
  record: Record<string, From>,
  convert: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]): [string, To] => [key, convert(value, key)]));
}
