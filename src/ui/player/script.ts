import type { Scenario } from '../../scenario/format';
import { compareMoments, type Moment } from '../session/moment';
import type { RunSummary } from '../worker/summary';

/** The narration in force at a moment, and all that came before it since the page's opening. */
export function sayAt({ steps = [] }: Scenario, run: RunSummary, moment: Moment): { say: string; earlier: string } {
  const said = run.steps
    .map(({ index, start }) => ({ start, ...steps[index] }))
    .filter(({ start, say }): boolean => !!say && compareMoments(start, moment) <= 0);
  const latest = said.at(-1);
  // Steps that take no time begin together, and are told together.
  const current = said.filter(
    ({ start, setup }): boolean => !!latest && compareMoments(start, latest.start) === 0 && setup === latest.setup,
  );
  const earlier = said.filter((step): boolean => !current.includes(step) && !step.setup);
  const joined = (some: typeof said): string => some.map(({ say }) => say?.trim()).join(' ');
  return { say: joined(current), earlier: joined(earlier) };
}
