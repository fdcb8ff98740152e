import { formatDuration } from '../../engine/duration';
import { countWhile, sum } from '../../engine/order';
import type { Scenario, Step } from '../../scenario/format';
import { durationMs } from '../../scenario/resolve';
import { expectationName } from '../../scenario/expectation-name';
import { Prefixes } from '../../scenario/prefixes';
import { simulate, type Run, type StepResult } from '../../scenario/simulate';
import type { Subject } from '../subject';
import { delayOf, disturbed, type Disturbance } from './disturbance';

/** What went wrong: an expectation that broke, or a check with a finding that the undisturbed run lacks. */
export interface Symptom {
  type: 'expectation' | 'finding';
  name: string;
}

/** What a disturbed run is measured against. */
export interface Baseline {
  /** The checks that have findings with no fault. */
  checks: string[];
  /** The steps that fail with no fault, by index. */
  failedSteps: number[];
  /** How many progress reports the run made. One comes every few thousand events. */
  effort: number;
}

/** A run that takes this many times the effort of the undisturbed one is in a hot loop. */
const RUNAWAY_FACTOR = 20;

const TIMEOUT_EXIT_CODE = 124;

class Runaway extends Error {}

/** The runs of a search are alike up to their first fault. */
const prefixes = new Prefixes();

async function boundedRun(scenario: Scenario, variant: string | undefined, { effort }: Baseline): Promise<Run> {
  let left = (effort + 1) * RUNAWAY_FACTOR;
  const onProgress = (): void => {
    if (--left < 0) throw new Runaway();
  };
  const run = await simulate(scenario, variant, { onProgress, prefixes });
  if (run.limit) throw new Runaway();
  return run;
}

/**
 * Gives expectations more time; a `throughout` gets it beforehand, to come true in.
 * Those that are known to break get none, since it would only move the later steps.
 */
function patient(scenario: Scenario, breaks: readonly string[], slackMs: number): Scenario {
  const steps = scenario.steps?.flatMap((step): Step[] => {
    const { expect, name, within, throughout } = step;
    if (expect === undefined || breaks.includes(expectationName({ name, command: expect }))) return [step];
    const waiting = { ...step, throughout: undefined, within: formatDuration(durationMs(within) + slackMs) };
    return throughout === undefined ? [waiting] : [waiting, step];
  });
  return { ...scenario, steps };
}

/** How long a fault can make the families that took part put off their work. */
function backoffMsIn({ trace, world }: Run): number {
  const actors = new Set(trace.writes.map(({ actor }) => actor));
  const involved = world.model.families.filter(({ controllers }) => controllers.some(({ name }) => actors.has(name)));
  return sum(involved, ({ backoffMs = 0 }) => backoffMs);
}

/** A command that came too early, such as one on a Machine that is not there yet. A wait that ran out may be a real hang. */
function derails({ index, held, exitCode, stderr }: StepResult, { failedSteps }: Baseline): boolean {
  const timedOut = exitCode === TIMEOUT_EXIT_CODE || stderr.includes('timed out');
  return held === undefined && exitCode !== 0 && !timedOut && !failedSteps.includes(index);
}

/** After a step that is derailed, the expectations are no longer about the scenario as it was written. */
function newlyBroken({ steps, plan }: Run, baseline: Baseline): string[] {
  return steps
    .slice(
      0,
      countWhile(steps, (step) => !derails(step, baseline)),
    )
    .filter(({ held }) => held === false)
    .map(expectationName)
    .filter((name) => !plan.breaks.includes(name));
}

/**
 * What the faults break; undefined if the run had to be given up. An expectation must break both as it is
 * written and with the injected delay added, so that slowness alone is no failure.
 */
export async function symptomsUnder(
  subject: Subject,
  baseline: Baseline,
  disturbances: readonly Disturbance[],
): Promise<Symptom[] | undefined> {
  const scenario = disturbed(subject.scenario, disturbances);
  try {
    const run = await boundedRun(scenario, subject.variant, baseline);
    let broken = newlyBroken(run, baseline);
    if (broken.length > 0) {
      const slower = patient(scenario, run.plan.breaks, sum(disturbances, delayOf) + backoffMsIn(run));
      const still = newlyBroken(await boundedRun(slower, subject.variant, baseline), baseline);
      broken = broken.filter((name) => still.includes(name));
    }
    const checks = new Set(run.trace.findings.map(({ check }) => check));
    return [
      ...broken.map((name): Symptom => ({ type: 'expectation', name })),
      ...[...checks]
        .filter((check) => !baseline.checks.includes(check))
        .map((name): Symptom => ({ type: 'finding', name })),
    ];
  } catch (error) {
    if (error instanceof Runaway) return undefined;
    throw error;
  }
}
