import { bundledNames } from '../../../src/scenario/bundled';
import { complete, effortOf, medianOf, timed, whole, type Row } from '../measure';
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

async function warmMs(name: string): Promise<number> {
  const scenario = bundled(name);
  return medianOf(ROUNDS, async (): Promise<number> => (await timed(() => complete(scenario))).ms);
}

export default async function* (): AsyncIterable<Row> {
  for (let round = 0; round < WARM_UPS; round++) for (const name of REPORTS) await complete(bundled(name));
  for (const name of REPORTS) {
    const effort = effortOf(await complete(bundled(name)));
    yield { work: `\`${name}\`, warm`, target: '100 ms', measured: `${whole(await warmMs(name))} ms (${effort})` };
  }
  const others: { name: string; ms: number }[] = [];
  for (const name of bundledNames()) {
    if (!REPORTS.includes(name) && bundled(name).category !== 'fleet') others.push({ name, ms: await warmMs(name) });
  }
  others.sort((a, b): number => b.ms - a.ms);
  const [slowest, middle] = [others[0], others[Math.floor(others.length / 2)]];
  if (!slowest || !middle) return;
  yield {
    work: `The ${others.length} other lessons and reports, warm`,
    target: '300 ms',
    measured: `median ${whole(middle.ms)} ms; slowest ${whole(slowest.ms)} ms (\`${slowest.name}\`)`,
  };
}
