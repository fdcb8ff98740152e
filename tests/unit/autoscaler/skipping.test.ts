import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Deployments } from '../../../src/api/kinds/workloads';
import { Loop } from '../../../src/controllers/autoscaler/scan/timing';
import { OPENSHIFT_RELEASES } from '../../../src/versions/releases';
import { fixture, jsonLines } from '../../support/play';
import { seeded } from '../../support/seeded';
import { A, B, cluster, MINUTE } from './cluster';
import { replay } from './recording';

/** Runs twice, the second time with a scan on every mark. Returns how many scans each run made. */
function expectSameWithoutSkipping(run: () => { trace: any }) {
  const { end } = Loop.prototype;
  const scans = vi.spyOn(Loop.prototype, 'end');
  try {
    const skipping = run().trace;
    const fewer = scans.mock.calls.length;
    scans.mockImplementation(function (this: Loop, time) {
      end.call(this, time, true);
    });
    const full = run().trace;
    expect(skipping.logs).toEqual(full.logs);
    expect(skipping.badges).toEqual(full.badges);
    expect(skipping.hash()).toBe(full.hash());
    return { fewer, all: scans.mock.calls.length - fewer };
  } finally {
    scans.mockRestore();
  }
}

test('two hours of failing Machines take a tenth of the scans, and leave the same trace', () => {
  const [row] = jsonLines(fixture('vectors/autoscaler-timelines.jsonl'));
  const { fewer, all } = expectSameWithoutSkipping(() => replay(row));
  expect(all).toBe(row.input.duration / 10 + 1);
  expect(fewer).toBeLessThan(all / 10);
});

const happening = fc.record({
  afterSeconds: fc.integer({ min: 1, max: 400 }),
  what: fc.constantFrom('load', 'load', 'pinned', 'refuse', 'keepOut', 'heal', 'stop', 'terminate', 'bound'),
  amount: fc.nat(12),
});

test('whatever happens, skipping idle scans leaves every write, log line and badge as it was', () => {
  const property = fc.property(
    fc.constantFrom(...OPENSHIFT_RELEASES),
    fc.array(happening, { minLength: 3, maxLength: 7 }),
    (openshift, history) => {
      expectSameWithoutSkipping(() => {
        const c = cluster({ versions: { openshift } });
        const { cloud } = c.world;
        const faults: (() => void)[] = [];
        const load = c.load('load', 7, '1500m');
        const pinned = c.load('pinned', 0, '200m', {
          annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' },
        });
        for (const set of [A, B]) c.bound(set, 0, 3);
        c.start(['--max-node-provision-time=4m', '--scale-down-unneeded-time=1m', '--scale-down-delay-after-add=2m']);
        for (const { afterSeconds, what, amount } of history) {
          c.advance(afterSeconds * 1000 + 300 - (c.clock.nowMs % 1000));
          const instance = cloud.instances()[3 + (amount % 3)] ?? cloud.instances()[0];
          ({
            load: () => c.user.scale(Deployments, load, amount),
            pinned: () => c.user.scale(Deployments, pinned, amount),
            refuse: () => faults.push(cloud.addFault({ stage: 'launch', reason: 'invalid' })),
            keepOut: () => faults.push(cloud.addFault({ stage: 'join' })),
            heal: () => faults.pop()?.(),
            stop: () => cloud.stop(instance, { actor: 'user' }),
            terminate: () => cloud.terminate(instance, { actor: 'user' }),
            bound: () => c.bound(A, amount % 3, 3),
          })[what]();
        }
        c.advance(12 * MINUTE);
        return c;
      });
    },
  );
  fc.assert(property, { ...seeded(1, 10), endOnFailure: true });
});
