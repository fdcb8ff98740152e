import { setImmediate } from 'node:timers/promises';
import type { Scenario } from '../../../src/scenario/format';
import type { Run } from '../../../src/scenario/simulate';
import { complete, heapMegabytes, medianOf, timed, type Row } from '../measure';
import { hoursOfAutoscaling, pods, rollout } from '../workloads';

const NOTHING: Scenario = { format: 1, cluster: 'empty', steps: [{ run: 'oc get machines' }] };

const TENFOLD: [work: string, small: Scenario, large: Scenario][] = [
  ['pools, from 5 of 20 machines', rollout(5, 20), rollout(50, 20)],
  ['machines of one pool, from 100', rollout(1, 100), rollout(1, 1000)],
  ['pods, from 1,000', pods(1000), pods(10_000)],
  ['hours of autoscaling, from 5', hoursOfAutoscaling(5), hoursOfAutoscaling(50)],
];

/** The memory is what the finished run adds to the heap. */
async function costOf(scenario: Scenario): Promise<{ ms: number; megabytes: number }> {
  // The last run stays reachable until another takes its place.
  await complete(NOTHING);
  await setImmediate();
  const before = heapMegabytes();
  const { result, ms } = await timed((): Promise<Run> => complete(scenario));
  const megabytes = heapMegabytes() - before;
  if (result.trace.writes.length > 0 && megabytes <= 0) throw new Error('An earlier run was still on the heap.');
  return { ms, megabytes };
}

export default async function* (): AsyncIterable<Row> {
  for (const [work, smallScenario, largeScenario] of TENFOLD) {
    await complete(smallScenario);
    const { megabytes } = await costOf(smallScenario);
    const large = await costOf(largeScenario);
    // Timed last, and with no forced collection, which discards compiled code and would flatter the ratio.
    const ms = await medianOf(5, async (): Promise<number> => (await timed(() => complete(smallScenario))).ms);
    const ratio = { unit: 'times', goal: 'at most 12' };
    yield { work: `Ten times the ${work}: time`, amount: large.ms / ms, ...ratio };
    yield { work: `Ten times the ${work}: memory`, amount: large.megabytes / megabytes, ...ratio };
  }
}
