import { complete, medianOf, timed, type Row } from '../measure';
import { bundled } from '../workloads';

const REPORTS = [
  'rollout-complete-too-early',
  'deleted-set-machine-returns',
  'delete-annotation-ignored',
  'failed-machines-never-scaled-down',
  'inplace-pool-stuck-at-zero',
];
const WARM_UPS = 10;
const ROUNDS = 9;

export default async function* (): AsyncIterable<Row> {
  const reports = REPORTS.map((name) => ({ name, scenario: bundled(name) }));
  for (let round = 0; round < WARM_UPS; round++) for (const { scenario } of reports) await complete(scenario);
  for (const { name, scenario } of reports) {
    const amount = await medianOf(ROUNDS, async () => (await timed(() => complete(scenario))).ms);
    yield { work: `\`${name}\`, warm`, amount, unit: 'ms', goal: 'gain 2' };
  }
}
