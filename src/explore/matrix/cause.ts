import { switchNamed } from '../../controllers/all-switches';
import { required } from '../../engine/required';
import { commitUrl, type SwitchValue } from '../../versions/switch';
import { sinceText } from '../../versions/timeline';
import type * as jobs from '../jobs';
import type { Pool } from '../pool';
import type { Subject } from '../subject';
import type { Outcome } from './outcome';
import { obstacleOf, troublesOf } from './verdict';

/** A switch, at the value that makes a difference. */
export interface Flip {
  name: string;
  to: SwitchValue;
  means: string;
  /** The upstream commit that moved it between the two values, as `owner/name@commit`. */
  commit?: string;
  commitUrl?: string;
  /** The first releases that have that commit, with the patch releases of its backports. */
  since?: string;
}

export function sameOutcome(a: Outcome, b: Outcome): boolean {
  const [first, second] = [a, b].map(({ verdicts }) =>
    obstacleOf(verdicts) ? undefined : troublesOf(verdicts).join('\n'),
  );
  return first === second;
}

function flipOf(name: string, from: Outcome, to: Outcome): Flip {
  const { values = [], changes = [] } = switchNamed(name) ?? {};
  const switchValue = required(to.values.get(name));
  const change =
    changes.findLast((one) => one.to === switchValue) ?? changes.find((one) => one.to === from.values.get(name));
  return {
    name,
    to: switchValue,
    means: values.find(({ value }) => value === switchValue)?.means ?? '',
    commit: change && `${change.repo}@${change.commit}`,
    commitUrl: change && commitUrl(change),
    since: change && sinceText(change),
  };
}

function pairsOf(names: readonly string[]): string[][] {
  return names.flatMap((name, index) => names.slice(index + 1).map((other) => [name, other]));
}

/** The least set of switches that gives `from` the outcome of `to`, when flipped to where `to` has them. Empty if none does. */
export async function causeOf(pool: Pool<typeof jobs>, subject: Subject, from: Outcome, to: Outcome): Promise<Flip[]> {
  const firstThatSuffices = (sets: string[][]): Promise<string[] | undefined> =>
    pool.first(sets, async (thread, names): Promise<string[] | undefined> => {
      const flipped = Object.fromEntries(names.map((name) => [name, required(to.values.get(name))]));
      const setting = { ...from.setting, switches: { ...from.setting.switches, ...flipped } };
      return sameOutcome(await thread.outcomeOf(subject, setting), to) ? names : undefined;
    });
  const flips = (names: readonly string[]): Flip[] => names.map((name) => flipOf(name, from, to));

  const differing = [...from.values.keys()].filter((name) => from.values.get(name) !== to.values.get(name));
  // Admission and the command line read switches outside any reconcile, so the ones that reconciles read are only tried first.
  const read = differing.filter((name) => from.read.has(name) || to.read.has(name));
  const enough = (await firstThatSuffices([read])) ?? (await firstThatSuffices([differing]));
  if (enough?.length === 1) return flips(enough);
  // One switch may do it even where all together do not, since another can undo it.
  const single = await firstThatSuffices((enough ?? read).map((name) => [name]));
  if (single || !enough) return flips(single ?? []);
  let needed = enough;
  for (const name of enough)
    if (needed.length > 2) needed = (await firstThatSuffices([needed.filter((other) => other !== name)])) ?? needed;
  return flips((needed.length > 2 && (await firstThatSuffices(pairsOf(enough)))) || needed);
}
