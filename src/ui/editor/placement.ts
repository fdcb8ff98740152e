import { formatDuration } from '../../engine/duration';
import type { Scenario, Step } from '../../scenario/format';
import { BadInput } from '../../scenario/problem';
import { durationMs } from '../../scenario/resolve';
import { simulate, type Run, type StepResult } from '../../scenario/simulate';
import { clockText } from '../kit/clock-text';

const LAST_SLEEP = /(?<=^|[;\n]\s*)sleep +[\d.a-z]+\s*$/;

/** Ways to put `added` among the steps, so that it is tested at `atMs` or soon after. The best comes first. */
function placements({ steps = [] }: Scenario, run: Run, atMs: number, added: Step): Step[][] {
  const pause = (lengthMs: number, only: string[] | undefined): Step[] =>
    lengthMs > 0 ? [{ run: `sleep ${formatDuration(lengthMs)}`, ...(only && { only }) }] : [];
  const running = run.steps.find(({ endMs }) => endMs > atMs);
  const step = running && steps[running.index];
  if (!running || !step) return [[...steps, ...pause(atMs - (run.steps.at(-1)?.endMs ?? 0), added.only), added]];
  const after = steps.toSpliced(running.index + 1, 0, added);
  if (atMs === running.atMs) return [steps.toSpliced(running.index, 0, added), after];
  // A pause before an expectation would move the time that it watches.
  if (step.run === undefined) return [after];
  const [, slept] = LAST_SLEEP.exec(step.run)?.[0].trim().split(/ +/) ?? [];
  const restMs = running.endMs - atMs;
  const firstMs = slept ? durationMs(/\d$/.test(slept) ? `${slept}s` : slept) - restMs : -1;
  if (firstMs < 0) return [after];
  const shortened = { ...step, run: step.run.replace(LAST_SLEEP, `sleep ${formatDuration(firstMs)}`) };
  return [steps.toSpliced(running.index, 1, shortened, added, ...pause(restMs, step.only)), after];
}

/** Each verdict, with the time at which its expectation began. */
function verdicts(steps: readonly StepResult[]): string {
  return steps.flatMap(({ held, atMs }) => (held === undefined ? [] : `${held} ${atMs}`)).join();
}

/**
 * Adds an expectation that holds at `atMs`, or else at the end of the step that is under way. A placement is taken only
 * if it leaves the trace and the other expectations as they were.
 */
export async function placeExpectation(scenario: Scenario, run: Run, atMs: number, fact: Step): Promise<Scenario> {
  const { variant } = run.plan;
  if (run.partial) throw new BadInput('An expectation can be added once the whole run is computed.');
  // A script wakes before some writes of its millisecond, which `within` waits for.
  const added = { ...fact, within: '1s', ...(variant !== undefined && { only: [variant] }) };
  for (const steps of placements(scenario, run, atMs, added)) {
    const tried = await simulate({ ...scenario, steps }, variant);
    const own = tried.steps.find(({ index }) => steps[index] === added);
    const others = tried.steps.filter((step) => step !== own);
    const unchanged = tried.trace.hash() === run.trace.hash() && verdicts(others) === verdicts(run.steps);
    if (!own?.held || !unchanged || tried.limit) continue;
    const name = `${fact.name} at ${clockText(own.atMs)}`;
    if (steps.some((step) => step.name === name)) throw new BadInput('The scenario already expects that.');
    return { ...scenario, steps: steps.with(own.index, { ...added, name }) };
  }
  const endMs = run.steps.find((step) => step.endMs > atMs)?.endMs ?? run.endMs;
  throw new BadInput(
    `A step is under way until ${clockText(endMs)}, and by then this no longer holds. Splitting that step would change what it does or checks, so choose a moment outside it.`,
  );
}
