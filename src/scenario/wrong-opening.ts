import type { Scenario } from './format';

/** Whether a link that names no moment opens this run at its wrong turn. What breaks in a lesson is part of the lesson. */
export function opensAtWrongTurn({ category = 'bug' }: Scenario, steps: readonly { held?: boolean }[]): boolean {
  return category === 'bug' && steps.some(({ held }) => held === false);
}
