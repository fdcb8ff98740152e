import { sum } from '../../src/engine/order';
import type { Scenario } from '../../src/scenario/format';
import { simulate, type Run, type SimulateOptions } from '../../src/scenario/simulate';

export interface Row {
  work: string;
  target: string;
  measured: string;
}

const MEGABYTE = 1e6;

/** A run with its hash, as the page and the command line need it. One that goes wrong is no measurement. */
export async function complete(scenario: Scenario, variant?: string, options?: SimulateOptions): Promise<Run> {
  const run = await simulate(scenario, variant, options);
  if (!run.ok) throw new Error(`"${scenario.title}" is not ok: ${run.limit ?? JSON.stringify(run.steps)}`);
  run.trace.hash();
  return run;
}

export async function timed<T>(work: () => Promise<T>): Promise<{ result: T; ms: number }> {
  const startMs = performance.now();
  const result = await work();
  return { result, ms: performance.now() - startMs };
}

/** Of all the process's threads, so it includes compiling and collecting garbage. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function heapMegabytes(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / MEGABYTE;
}

/** Measures `rounds` times, and takes the middle one. */
export async function medianOf(rounds: number, measure: () => Promise<number>): Promise<number> {
  const values: number[] = [];
  while (values.length < rounds) values.push(await measure());
  return values.sort((a, b): number => a - b)[Math.floor(rounds / 2)] as number;
}

export function whole(amount: number): string {
  return Math.round(amount).toLocaleString('en-US');
}

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}

/** How much a run did: its writes, and the transitions that XState took. */
export function effortOf({ trace }: Run): string {
  const transitions = sum(trace.passes, ({ count, path }): number => count * (path.length - 1));
  return `${whole(trace.writes.length)} writes, ${whole(transitions)} transitions`;
}

/** One run in a fresh process, as a user has it. */
export async function coldRow(work: string, target: string, scenario: Scenario): Promise<Row> {
  const { result, ms } = await timed((): Promise<Run> => complete(scenario));
  const peak = (process.resourceUsage().maxRSS * 1024) / MEGABYTE;
  return { work, target, measured: `${seconds(ms)}, ${whole(peak)} MB (${effortOf(result)})` };
}
