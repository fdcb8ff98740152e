import type { Scenario } from '../../../src/scenario/format';
import { complete, heapMegabytes, medianOf, seconds, timed, type Row } from '../measure';
import { hoursOfAutoscaling, pods, rollout } from '../workloads';

const TENFOLD: [work: string, small: Scenario, large: Scenario][] = [
  ['machines: 5 and 50 pools of 20', rollout(5, 20), rollout(50, 20)],
  ['machines: one pool of 100 and of 1,000', rollout(1, 100), rollout(1, 1000)],
  ['pods: 1,000 and 10,000', pods(1000), pods(10_000)],
  ['time: 5 and 50 hours of autoscaling', hoursOfAutoscaling(5), hoursOfAutoscaling(50)],
];

/** The memory is what the finished run holds: the heap with it, less the heap without. */
async function costOf(scenario: Scenario): Promise<{ ms: number; megabytes: number }> {
  const held = [await timed(() => complete(scenario))];
  const withRun = heapMegabytes();
  const ms = held.pop()?.ms ?? NaN;
  return { ms, megabytes: withRun - heapMegabytes() };
}

export default async function* (): AsyncIterable<Row> {
  for (const [work, smallScenario, largeScenario] of TENFOLD) {
    // The small size is measured last and warm, so that compiling cannot flatter the ratio.
    await complete(smallScenario);
    const large = await costOf(largeScenario);
    const { megabytes } = await costOf(smallScenario);
    const ms = await medianOf(3, async (): Promise<number> => (await costOf(smallScenario)).ms);
    const time = `${(large.ms / ms).toFixed(1)} times the time (${seconds(large.ms)})`;
    const memory = `${(large.megabytes / megabytes).toFixed(1)} times the memory (${Math.round(large.megabytes)} MB)`;
    yield { work: `Ten times the ${work}`, target: '13 times', measured: `${time}, ${memory}` };
  }
}
