import type { When } from '../../cluster/why/records';
import { countWhile } from '../../engine/order';
import type { Finding } from '../../engine/trace';
import { expectationName } from '../../scenario/expectation-name';
import type { Run, StepResult } from '../../scenario/simulate';

/** What went wrong in a run: an expectation that broke, or else a finding. */
export type Trouble = When & ({ step: StepResult; finding?: undefined } | { finding: Finding; step?: undefined });

export function momentAt({ trace }: Run, atMs: number): When {
  return { atMs, writeCount: countWhile(trace.writes, (write) => write.atMs <= atMs) };
}

/** The expectations that broke, and then the findings. */
export function troublesOf(run: Run): Trouble[] {
  const broken = run.steps.filter(({ held }) => held === false);
  return [
    ...broken.map((step): Trouble => ({ step, ...momentAt(run, step.decidedAtMs ?? step.endMs) })),
    ...run.trace.findings.map((finding): Trouble => ({ finding, ...momentAt(run, finding.atMs) })),
  ];
}

/** Whether another run gets past a trouble. One that is cut short shows nothing. */
export function isFreeOf(run: Run, { step, finding }: Trouble): boolean {
  if (run.limit) return false;
  if (!step) return !run.trace.findings.some(({ check }) => check === finding.check);
  const same = run.steps.filter(
    (other) => other.held !== undefined && expectationName(other) === expectationName(step),
  );
  return (same.find(({ index }) => index === step.index) ?? same[0])?.held === true;
}
