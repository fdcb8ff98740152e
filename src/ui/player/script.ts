import type { Scenario } from '../../scenario/format';
import { compareMoments, type Moment } from '../session/moment';
import type { RunSummary } from '../worker/summary';

interface Said {
  say: string;
  /** All that was said before it, since the opening. */
  earlier: string;
  /** An action changed the cluster before it, so it may no longer be true. */
  overtaken: boolean;
}

/** The narration in force at a moment. */
export function sayAt({ steps = [] }: Scenario, run: RunSummary, moment: Moment): Said {
  const said = run.steps
    .filter(({ index, start }) => !!steps[index]?.say && compareMoments(start, moment) <= 0)
    .map(({ index, start }) => ({ start, ...steps[index] }));
  const latest = said.at(-1);
  // Steps that take no time begin together, and are told together.
  const current = said.filter(
    ({ start, setup }) => !!latest && compareMoments(start, latest.start) === 0 && setup === latest.setup,
  );
  const earlier = said.filter((step) => !current.includes(step) && !step.setup);
  const joined = (some: typeof said): string => some.map(({ say }) => say?.trim()).join(' ');
  const overtaken = run.actions.some(({ atMs, endMs }) => !!latest && atMs <= latest.start.atMs && endMs > atMs);
  return { say: joined(current), earlier: joined(earlier), overtaken };
}
