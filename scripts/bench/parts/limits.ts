import { execFileSync } from 'node:child_process';
import type { Scenario } from '../../../src/scenario/format';
import { coldRows, type Row } from '../measure';
import { hoursOfAutoscaling, pods, rollout } from '../workloads';

export const LARGEST: Record<string, () => Scenario> = {
  'Create and roll 5,000 machines in 250 pools': () => rollout(250, 20),
  'Start and remove 50,000 pods': () => pods(50_000),
  '30 days of hourly autoscaling': () => hoursOfAutoscaling(30 * 24),
};

/** Each has a process of its own, for its peak memory. */
export default async function* (): AsyncIterable<Row> {
  const work = process.env.LARGEST ?? '';
  const scenario = LARGEST[work]?.();
  if (scenario) return yield* await coldRows(work, scenario, [undefined, 'under 2,000 MB']);
  for (const one of Object.keys(LARGEST))
    execFileSync(process.execPath, process.argv.slice(1), { env: { ...process.env, LARGEST: one }, stdio: 'inherit' });
}
