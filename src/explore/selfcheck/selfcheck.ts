import type { Trace } from '../../api/object';
import { formatDuration } from '../../engine/duration';
import type { Scenario } from '../../scenario/format';
import { isSurprise, simulate, type Run } from '../../scenario/simulate';
import { divergences } from './convergence';
import { generateScenario } from './generate';
import { watchInvariants, type Violation } from './invariants';
import { explain } from './known-faults';

export interface Verdict {
  /** Faults of the simulator's own. */
  violations: Violation[];
  /** The upstream faults that kept it from converging. */
  known: string[];
}

/** A progress report comes every few thousand events, and a sound run of this size makes a handful. */
const MOST_PROGRESS_REPORTS = 12;

class Hang extends Error {
  constructor(nowMs: number, { writes, reconciles }: Trace) {
    const lastWrites = new Set(writes.slice(-12).map(({ actor, verb, key }) => `${actor}: ${verb} ${key}`));
    super(
      `at ${formatDuration(nowMs)}, after a reconcile of ${reconciles.at(-1)?.chart}. Last writes: ${[...lastWrites].join('; ')}`,
    );
  }
}

function failedSteps(scenario: Scenario, run: Run): Violation[] {
  if (run.limit) return [{ rule: 'the run stays within its limits', message: run.limit }];
  return run.steps
    .filter((step) => isSurprise(scenario, run.plan, step))
    .map(({ stderr }): Violation => ({ rule: 'each step runs', message: stderr.trim() }));
}

function lostQuorums({ trace }: Run): Violation[] {
  return trace.findings
    .filter(({ check }) => check === 'quorum-lost')
    .map(({ atMs, message }): Violation => ({
      rule: 'etcd keeps its quorum',
      message: `at ${formatDuration(atMs)}: ${message}`,
    }));
}

/** Runs a scenario whose faults all end. A known fault excuses only its own ways of not converging. */
export async function selfCheck(scenario: Scenario): Promise<Verdict> {
  const violations: Violation[] = [];
  let reports = 0;
  try {
    const run = await simulate(scenario, undefined, {
      onProgress(nowMs, trace): void {
        if (++reports > MOST_PROGRESS_REPORTS) throw new Hang(nowMs, trace);
      },
      observe: (world) => watchInvariants(world, (violation) => void violations.push(violation)),
    });
    const { known, unexplained } = explain(divergences(run.world), run.world);
    return { violations: [...violations, ...lostQuorums(run), ...failedSteps(scenario, run), ...unexplained], known };
  } catch (error) {
    if (error instanceof Hang) violations.push({ rule: 'nothing hangs', message: error.message });
    else
      violations.push({ rule: 'nothing crashes', message: (error instanceof Error && error.stack) || String(error) });
    return { violations, known: [] };
  }
}

/** The verdict on the scenario of one seed, as plain data that can pass between threads. */
export async function checkSeed(seed: number, controlPlanes: boolean = false): Promise<Verdict> {
  const { violations, known } = await selfCheck(generateScenario(seed, controlPlanes));
  return { violations: violations.map(({ rule, message }): Violation => ({ rule, message })), known };
}
