import { draw } from '../../../src/explore/search/draw';
import { survey } from '../../../src/explore/search/survey';
import { symptomsUnder } from '../../../src/explore/search/trial';
import { timed, type Row } from '../measure';
import { bundled } from '../workloads';

const RUNS = 300;

/** What one thread of a search does, from a cold start. The fixed variants never fail, so every seed is tried. */
export default async function* (): AsyncIterable<Row> {
  for (const name of ['old-age-ties-with-mark', 'scale-down-deletes-two', 'migration-stuck-paused']) {
    const subject = { scenario: bundled(name), variant: 'fixed' };
    const { baseline, targets } = await survey(subject);
    const { ms } = await timed(async (): Promise<void> => {
      for (let seed = 1; seed <= RUNS; seed++) await symptomsUnder(subject, baseline, draw(targets, seed));
    });
    const rate = { amount: (RUNS * 1000) / ms, unit: 'runs a second', moreIsBetter: true };
    yield { work: `Searching \`${name}\` on one core`, ...rate, goal: 'gain 4' };
  }
}
