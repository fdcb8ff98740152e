import type { Scenario } from '../scenario/format';

/** What is explored: one variant of a scenario, the first by default. */
export interface Subject {
  scenario: Scenario;
  variant?: string;
}
