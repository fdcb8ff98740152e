import type { Facts } from '../engine/rule';
import type { Chart, ChartContext, Reconcile } from './reconcile';

export type { Chart, ChartContext };

/** A guard's answer. With `given`, the values that it compared are recorded too. */
export type Verdict = boolean | { held: boolean; facts: Facts };

export function given(held: boolean, facts: Facts): Verdict {
  return { held, facts };
}

export type Guard<W> = (work: W, reconcile: Reconcile) => Verdict;
export type Action<W> = (work: W, reconcile: Reconcile) => void;

type Implementation<W, Result> = (args: { context: ChartContext<W> }) => Result;

/** Each keeps the working data that its function asks for, so `setup` refuses one that the chart cannot serve. */
type Implementations<Functions, Result> = {
  [Name in keyof Functions]: Functions[Name] extends (work: infer W, reconcile: Reconcile) => unknown
    ? Implementation<W, Result>
    : never;
};

/** The `types` of `setup`. Beside its own events, a chart gets `ok` or `failed` as the reply to each call. */
export function chartTypes<W, Event extends string = 'reconcile'>(): {
  context?: ChartContext<W>;
  input?: ChartContext<W>;
  events?: { type: Event | 'ok' | 'failed' };
} {
  return {};
}

// XState's graph functions and inspector run a chart with no input. Then no guard holds, and no action does anything.

/** The `guards` of `setup`, from functions of the context's two fields. */
export function guardsOf<Guards extends Record<string, Guard<never>>>(guards: Guards): Implementations<Guards, boolean>;
export function guardsOf<W>(guards: Record<string, Guard<W>>): Record<string, Implementation<W, boolean>> {
  return mapValues(guards, (guard) => ({ context: { work, reconcile } }) => {
    const verdict = reconcile ? guard(work, reconcile) : false;
    if (typeof verdict === 'boolean') return verdict;
    reconcile.compared = verdict.facts;
    return verdict.held;
  });
}

/** The `actions` of `setup`, likewise. */
export function actionsOf<Actions extends Record<string, Action<never>>>(
  actions: Actions,
): Implementations<Actions, void>;
export function actionsOf<W>(actions: Record<string, Action<W>>): Record<string, Implementation<W, void>> {
  return mapValues(actions, (action) => ({ context: { work, reconcile } }) => {
    if (reconcile) action(work, reconcile);
  });
}

export function mapValues<Name extends string, From, To>(
  record: Record<Name, From>,
  convert: (value: From, name: string) => To,
): Record<Name, To> {
  const entries = Object.entries<From>(record).map(([name, value]) => [name, convert(value, name)]);
  return Object.fromEntries(entries);
}
