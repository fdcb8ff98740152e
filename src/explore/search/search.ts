import { plural } from '../../engine/rule';
import { BadInput } from '../../scenario/problem';
import type * as jobs from '../jobs';
import { seedsOf, type Pool, type Seeds } from '../pool';
import type { Subject } from '../subject';
import { draw } from './draw';
import type { Exhibit, Failure } from './exhibit';
import { simplerThan } from './shrink';
import type { Baseline, Symptom } from './trial';

export const DEFAULT_RUNS = 500;

export interface SearchProgress {
  /** The seeds that have been tried. */
  runs: number;
  /** The failure as it was found, and then each smaller form of it. */
  shrinking: Failure[];
}

export interface SearchResult extends SearchProgress {
  /** The seeds whose runs were given up, in a hot loop or at a limit. */
  abandoned: number[];
  found?: Failure & Exhibit;
  /** Why the scenario does not go as written even with no fault, so that finding nothing shows nothing. */
  obstacle?: string;
}

function isSame(a: Symptom, b: Symptom): boolean {
  return a.type === b.type && a.name === b.name;
}

/** Ever simpler failures with the same symptom, until no simpler one is left. */
async function* shrunk(
  pool: Pool<typeof jobs>,
  subject: Subject,
  baseline: Baseline,
  failure: Failure,
): AsyncIterable<Failure> {
  yield failure;
  const simpler = await pool.first(simplerThan(failure.disturbances), async (thread, disturbances) => {
    const symptoms = await thread.symptomsUnder(subject, baseline, disturbances);
    return symptoms?.some((symptom) => isSame(symptom, failure.symptom)) ? disturbances : undefined;
  });
  if (simpler) yield* shrunk(pool, subject, baseline, { ...failure, disturbances: simpler });
}

/**
 * Looks for faults that break a scenario, and shrinks the failure with the lowest seed.
 * Each seed is one run, the same on every machine.
 */
export async function search(
  pool: Pool<typeof jobs>,
  subject: Subject,
  seeds: Seeds,
  onProgress?: (progress: SearchProgress) => void,
): Promise<SearchResult> {
  const { baseline, unforeseen, limit, obstacle, targets } = await pool.run((thread) => thread.survey(subject));
  if (limit)
    throw new BadInput(`The scenario cannot be searched, since it does not finish even with no fault. ${limit}`);
  let runs = 0;
  const abandoned: number[] = [];
  const attempt = async (thread: typeof jobs, seed: number): Promise<Failure | undefined> => {
    const disturbances = draw(targets, seed);
    const symptoms = await thread.symptomsUnder(subject, baseline, disturbances);
    if (!symptoms) abandoned.push(seed);
    runs++;
    onProgress?.({ runs, shrinking: [] });
    return symptoms?.[0] && { seed, symptom: symptoms[0], disturbances };
  };
  const first: Failure | undefined =
    unforeseen === undefined
      ? await pool.first(targets.length > 0 ? seedsOf(seeds) : [], attempt)
      : { seed: seeds.first, symptom: { type: 'expectation', name: unforeseen }, disturbances: [] };
  abandoned.sort((a, b) => a - b);
  if (!first) return { runs, shrinking: [], abandoned, obstacle };

  // Other threads may have got further, which must not show in the result.
  runs = first.seed - seeds.first + 1;
  let [smallest, shrinking]: [Failure, Failure[]] = [first, []];
  for await (smallest of shrunk(pool, subject, baseline, first)) {
    shrinking = [...shrinking, smallest];
    onProgress?.({ runs, shrinking });
  }
  const found = { ...smallest, ...(await pool.run((thread) => thread.exhibit(subject, smallest))) };
  return { runs, shrinking, abandoned: abandoned.filter((seed) => seed < first.seed), found };
}

/** What came of a search, in a sentence or two. */
export function conclusionOf({ runs, found, abandoned, obstacle }: SearchResult, { first, count }: Seeds): string {
  const givenUp =
    abandoned.length > 0
      ? ` ${plural(abandoned.length, 'run')} went on too long to be judged, the first with seed ${abandoned[0]}.`
      : '';
  if (obstacle)
    return `Unknown: nothing broke, but the scenario does not go as written even with no fault. ${obstacle}`;
  if (!found && runs === 0 && count > 0)
    return 'There is nothing to disturb: no controller writes anything after the setup steps.';
  if (!found) return `Nothing broke in ${plural(runs, 'run')}, from seed ${first}.${givenUp}`;
  const { seed, symptom, disturbances } = found;
  if (disturbances.length === 0) return `"${symptom.name}" breaks with no fault at all.`;
  const effect = symptom.type === 'finding' ? `gives a new ${symptom.name} finding` : `breaks "${symptom.name}"`;
  return `Seed ${seed} ${effect}. Actions needed: ${disturbances.length}.${givenUp}`;
}
