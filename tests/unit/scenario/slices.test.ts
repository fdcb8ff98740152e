import { describe, expect, it } from 'vitest';
import { bundledScenario } from '../../../src/scenario/bundled';
import { simulate, startRun } from '../../../src/scenario/simulate';

const scenario = {
  ...bundledScenario('old-age-ties-with-mark')!,
  actions: [{ at: '1s', run: 'sleep 10; oc get nodes' }],
};

describe('a run in slices', () => {
  it('is the same run, and each pause shows whole milliseconds and what is under way', async () => {
    const whole = await simulate(scenario);
    const advance = startRun(scenario);
    const underWay = new Set();
    let run = await advance(() => true);
    for (; run.partial; run = await advance(() => run.world.engine.clock.nowMs > run.endMs)) {
      const { endMs, ok, trace, actions } = run;
      expect(ok).toBe(false);
      expect(trace.writes).toHaveLength(whole.trace.writes.filter(({ atMs }) => atMs <= endMs).length);
      if (endMs >= 1000 && endMs < 11_000) underWay.add(`${actions[0]?.command}: ${actions[0]?.stdout}`);
    }
    expect([...underWay]).toEqual(['sleep 10; oc get nodes: ']);
    expect(run.trace.hash()).toBe(whole.trace.hash());
    expect([run.ok, run.endMs, run.steps, run.actions]).toEqual([whole.ok, whole.endMs, whole.steps, whole.actions]);
  });
});
