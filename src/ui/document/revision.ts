import type { Scenario } from '../../scenario/format';
import type { Problem } from '../../scenario/problem';

/** All that decides a run. */
export interface Draft {
  scenario: Scenario;
  variant?: string;
}

/** Text from the editor that is not part of the scenario: it has not been read yet, or it has problems. */
export interface Typed {
  text: string;
  /** The scenario that the text began from. What has changed since is merged in when the text is read. */
  base: Scenario;
  problems?: readonly Problem[];
}

/** One state of the user's work. */
export interface Revision extends Draft {
  /** The last text that was read. The scenario is written out with its comments and layout. */
  text?: string;
  typed?: Typed;
}

export function sameRun(a: Draft, b: Draft): boolean {
  return a.scenario === b.scenario && a.variant === b.variant;
}

/** Names the variant that runs: the one given if the scenario has it, or else the first. */
export function withVariant<Given extends Draft>(draft: Given): Given {
  const names = Object.keys(draft.scenario.variants ?? {});
  return { ...draft, variant: names.find((name) => name === draft.variant) ?? names[0] };
}

/** A revision that a click made shares all but a little with the one before. */
const CLICK_LETTERS = 2000;

/** The revisions nearest to `index` that take about so many letters to store, and the new place of `index`. */
export function nearest(
  revisions: readonly Revision[],
  index: number,
  letters: number,
): { revisions: readonly Revision[]; index: number } {
  const seen = new Set<string | undefined>();
  const fits = ({ text, typed }: Revision): boolean => {
    // A text that was read is also held as a scenario.
    letters -= CLICK_LETTERS + (seen.has(text) ? 0 : 2 * (text?.length ?? 0));
    letters -= seen.has(typed?.text) ? 0 : (typed?.text.length ?? 0);
    seen.add(text).add(typed?.text);
    return letters >= 0;
  };
  const byDistance = [...revisions.entries()].sort(([a], [b]) => Math.abs(a - index) - Math.abs(b - index));
  const kept = [index, ...byDistance.filter(([, revision]) => fits(revision)).map(([place]) => place)];
  const first = Math.min(...kept);
  return { revisions: revisions.slice(first, Math.max(...kept) + 1), index: index - first };
}
