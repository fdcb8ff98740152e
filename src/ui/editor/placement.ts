import { formatDuration } from '../../engine/duration';
import type { Scenario, Step } from '../../scenario/format';
import { BadInput } from '../../scenario/problem';
import { durationMs } from '../../scenario/resolve';
import { simulate, type Run } from '../../scenario/simulate';
import { clockText } from '../kit/clock-text';

const LAST_SLEEP = /(?<=^|[;\n]\s*)sleep +[\d.a-z]+\s*$/;

/** Ways to put `added` among the steps, so that it is tested at `atMs` or soon after. The best comes first. */
function placements({ steps = [] }: Scenario, run: Run, atMs: number, added: Step): Step[][] {
  const pause = (lengthMs: number, only: string[] | undefined): Step[] =>
    lengthMs > 0 ? [{ run: `sleep ${formatDuration(lengthMs)}`, ...(only && { only }) }] : [];
  const running = run.steps.find(({ endMs }): boolean => endMs > atMs);
  const step = running && steps[running.index];
  if (!running || !step) return [[...steps, ...pause(atMs - (run.steps.at(-1)?.endMs ?? 0), added.only), added]];
  const before = steps.toSpliced(running.index, 0, ...pause(atMs - running.atMs, added.only), added);
  const after = steps.toSpliced(running.index + 1, 0, added);
  if (step.run === undefined) return step.within ? [before, after] : [after];
  if (atMs === running.atMs) return [before, after];
  const [, slept] = LAST_SLEEP.exec(step.run)?.[0].trim().split(/ +/) ?? [];
  const restMs = running.endMs - atMs;
  const firstMs = slept ? durationMs(/\d$/.test(slept) ? `${slept}s` : slept) - restMs : -1;
  if (firstMs < 0) return [after];
  const shortened = { ...step, run: step.run.replace(LAST_SLEEP, `sleep ${formatDuration(firstMs)}`) };
  return [steps.toSpliced(running.index, 1, shortened, added, ...pause(restMs, step.only)), after];
}

/** Adds an expectation that holds at `atMs`. A placement is taken only if it leaves the trace and the other verdicts as they were. */
export async function placeExpectation(scenario: Scenario, run: Run, atMs: number, fact: Step): Promise<Scenario> {
  const { variant } = run.plan;
  const name = `${fact.name} at ${clockText(atMs)}`;
  if (scenario.steps?.some((step): boolean => step.name === name))
    throw new BadInput('The scenario already expects that.');
  // A script wakes before some writes of its millisecond, which `within` waits for.
  const added = { ...fact, name, within: '1s', ...(variant !== undefined && { only: [variant] }) };
  for (const steps of placements(scenario, run, atMs, added)) {
    const tried = await simulate({ ...scenario, steps }, variant);
    const unchanged = tried.trace.hash() === run.trace.hash() && tried.broken.join() === run.broken.join();
    if (unchanged && !tried.limit) return { ...scenario, steps };
  }
  throw new BadInput(
    'This moment is inside a step that cannot be split without changing the run. Move the playhead to the end of the step.',
  );
}
