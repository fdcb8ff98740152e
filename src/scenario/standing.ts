import type { Scenario } from './format';
import { isSurprise, type Run, type StepResult } from './simulate';

/** Why a run did not go as its scenario is written. Its expectations then say nothing about the release. */
export interface Obstacles {
  /** The steps that failed or are still to be written, and the limit that cut the run short. */
  failed: string[];
  /** The fields and flags that it uses, and that the release does not have. */
  lacking: string[];
}

export function failureText({ command, stderr, todo }: StepResult): string {
  return todo === undefined ? stderr.trim().split('\n')[0] || command : `It is still to be written: ${todo.trim()}`;
}

export function obstaclesOf(scenario: Scenario, { steps, plan, limit, trace }: Run): Obstacles {
  const failed = steps.filter((step) => step.held === undefined && isSurprise(scenario, plan, step)).map(failureText);
  return { failed: limit ? [...failed, limit] : failed, lacking: [...trace.lacking] };
}
