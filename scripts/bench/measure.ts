import type { Scenario } from '../../src/scenario/format';
import { simulate, type Run, type SimulateOptions } from '../../src/scenario/simulate';

export interface Row {
  work: string;
  amount: number;
  unit: string;
  moreIsBetter?: boolean;
  goal?: string;
}

const MEGABYTE = 1e6;

/** A run with its hash, as the page and the command line need it. One that is cut short is no measurement. */
export async function complete(scenario: Scenario, variant?: string, options?: SimulateOptions): Promise<Run> {
  const run = await simulate(scenario, variant, options);
  // A corrected model may give an old file another verdict, which costs as much.
  const failed = run.steps.find(({ held, exitCode }) => held === undefined && exitCode !== 0);
  if (!run.ok && (run.limit || failed || !scenario.category))
    throw new Error(`"${scenario.title}" is not ok: ${run.limit ?? failed?.stderr ?? run.broken.join()}`);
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

/** One run in a fresh process, as a user has it: its time, and the process's peak memory. */
export async function coldRows(
  work: string,
  scenario: Scenario,
  goals: [time?: string, memory?: string] = [],
): Promise<Row[]> {
  const { ms } = await timed(() => complete(scenario));
  return [
    { work, amount: ms / 1000, unit: 's', goal: goals[0] },
    { work: `${work}: memory`, amount: (process.resourceUsage().maxRSS * 1024) / MEGABYTE, unit: 'MB', goal: goals[1] },
  ];
}
