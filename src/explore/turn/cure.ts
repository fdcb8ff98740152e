import type { Run } from '../../scenario/simulate';
import type { SwitchValue } from '../../versions/switch';
import type { Flips, Trials } from './trials';

const TRIED_ALONE = 5;

export type Flip = [name: string, to: SwitchValue];

/** Switches that give a run another outcome, and the run that shows it. */
export interface Cure {
  flips: Flips;
  run: Run;
}

/** The shortest start of `flips` that passes `test`, where the empty one does not. The `first` so many are tried first. */
async function shortestStart(
  flips: Flip[],
  first: number,
  test: (start: Flip[]) => Promise<boolean>,
): Promise<Flip[] | undefined> {
  let [failing, passing] = [0, Math.min(flips.length, first)];
  while (!(await test(flips.slice(0, passing)))) {
    if (passing >= flips.length) return undefined;
    [failing, passing] = [passing, Math.min(flips.length, passing * 2)];
  }
  while (passing - failing > 1) {
    const middle = Math.floor((failing + passing) / 2);
    if (await test(flips.slice(0, middle))) passing = middle;
    else failing = middle;
  }
  return flips.slice(0, passing);
}

/** A least set of the `suspects`, which come likeliest first, with which a run `passes`. */
export async function leastCure(
  trials: Trials,
  suspects: Flip[],
  passes: (run: Run) => boolean,
): Promise<Cure | undefined> {
  let cure: Cure | undefined;
  const test = async (some: Flip[]): Promise<boolean> => {
    const flips = Object.fromEntries(some);
    const run = await trials.flipped(flips);
    if (!run || !passes(run)) return false;
    if (!cure || some.length < Object.keys(cure.flips).length) cure = { flips, run };
    return true;
  };
  for (const flip of suspects.slice(0, TRIED_ALONE)) if (await test([flip])) return cure;
  const needed: Flip[] = [];
  for (let rest = suspects; rest.length > 0;) {
    const start = await shortestStart(rest, needed.length > 0 ? 1 : 2 * TRIED_ALONE, (some) =>
      test([...needed, ...some]),
    );
    if (!start) break;
    needed.push(...start.slice(-1));
    if (await test(needed)) return cure;
    rest = start.slice(0, -1);
  }
  // One switch may do it even where all together do not, since another can undo it.
  if (!cure) for (const flip of suspects) if (await test([flip])) break;
  return trials.spent && cure && Object.keys(cure.flips).length > 2 ? undefined : cure;
}
