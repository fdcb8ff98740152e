import { readFileSync } from 'node:fs';
import { checkScenario } from '../../src/scenario/parse';
import { simulate } from '../../src/scenario/simulate';

/** Runs a scenario given as an object. A step that is a string is a `run`. */
export function play(scenario: Record<string, any>, variant?: string) {
  const steps = scenario.steps?.map((step) => (typeof step === 'string' ? { run: step } : step));
  return simulate(checkScenario({ format: 1, ...scenario, ...(steps && { steps }) }), variant);
}

/** Like `play`, but throws, with the output of the steps that went wrong, unless the run is ok. */
export async function playOk(scenario: Record<string, any>, variant?: string) {
  const run = await play(scenario, variant);
  if (run.ok) return run;
  const wrong = run.steps.filter((step) => step.exitCode !== 0 || step.held === false);
  const report = wrong.map((step) => `$ ${step.command}\n${step.stdout}${step.stderr}`).join('\n');
  throw new Error(`The run is not ok.\n${run.limit ?? ''}${report}`);
}

/** A file under tests/fixtures. */
export function fixture(path: string) {
  return readFileSync(new URL(`../fixtures/${path}`, import.meta.url), 'utf8');
}

export function jsonLines(text: string) {
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
