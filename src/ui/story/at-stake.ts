import { expectationName } from '../../scenario/expectation-name';
import type { Session } from '../session/session.svelte';
import type { StepSummary } from '../worker/summary';

const MOST_UNCONTESTED = 3;

/** In a bug, all that breaks in this run, and then in any variant. In a lesson, only what was not meant to break. */
export function atStakeIn({ scenario, run, quiz }: Session): StepSummary[] {
  const expectations = run?.steps.filter(({ held }) => held !== undefined) ?? [];
  if (scenario.category === 'lesson')
    return expectations.filter((step) => !step.held && step.surprise && !quiz.hides(step));
  const named = [scenario, ...Object.values(scenario.variants ?? {})].flatMap(({ breaks = [] }) => breaks);
  const contested = expectations.filter((step) => !step.held || named.includes(expectationName(step)));
  if (contested.length === 0) return expectations.slice(-MOST_UNCONTESTED);
  return quiz.keepsSecret ? contested : contested.sort((a, b) => Number(a.held) - Number(b.held));
}
