import { expose } from 'comlink';
import type { Scenario } from '../../scenario/format';
import { BadInput, type Problem } from '../../scenario/problem';
import { Computations, type Progress } from './computations';
import type { RunSummary } from './summary';

type Functions = Record<string, (...args: unknown[]) => unknown>;

/** Comlink drops an error's own fields, so bad input travels as a value. */
export type Reply<T> = { value: T } | { problems: readonly Problem[] };

const QUERIES = byName(import.meta.glob<Functions>('../**/*.query.ts', { eager: true }));
const TASKS = byName(import.meta.glob<Functions>('../**/*.task.ts', { eager: true }));
const computations = new Computations();

function byName(modules: Record<string, Functions>): (name: string) => Functions[string] {
  const all = Object.values(modules).flatMap((module) => Object.entries(module));
  return (name) => {
    const [found, duplicate] = all.filter(([exported]) => exported === name);
    if (!found || duplicate)
      throw new Error(`The worker has ${found ? 'several functions' : 'no function'} named ${name}.`);
    return found[1];
  };
}

async function reply<T>(work: () => T | Promise<T>): Promise<Reply<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof BadInput) return { problems: error.problems };
    throw error;
  }
}

const api = {
  begin: (id: number, scenario: Scenario, variant: string | undefined): Promise<Reply<void>> =>
    reply(() => computations.begin(id, scenario, variant)),
  advance: (id: number, wallMs: number, untilMs: number): Promise<Reply<Progress>> =>
    reply(() => computations.advance(id, wallMs, untilMs)),
  show: (id: number, slot: number): Promise<Reply<RunSummary>> => reply(() => computations.show(id, slot)),
  prepare: (slot: number, atMs: number): Promise<Reply<boolean>> => reply(() => computations.prepare(slot, atMs)),
  drop: (id: number): void => computations.drop(id),
  release: (slot: number): void => void computations.shown.delete(slot),
  query: (slot: number, name: string, args: unknown[]): Promise<Reply<unknown>> =>
    reply(() => {
      const context = computations.shown.get(slot);
      if (!context) throw new BadInput('Nothing has been simulated yet.');
      return QUERIES(name)(context, ...args);
    }),
  task: (name: string, ...args: unknown[]): Promise<Reply<unknown>> => reply(() => TASKS(name)(...args)),
};

export type WorkerApi = typeof api;

expose(api);
