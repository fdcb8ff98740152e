import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bundledScenario } from '../../../src/scenario/bundled';
import { linkFragment, readLink } from '../../../src/scenario/link';
import { pack } from '../../../src/scenario/packing';
import { BadInput } from '../../../src/scenario/problem';
import { roll, scalable, withObject } from '../../support/cluster-api';
import { play } from '../../support/play';
import { seeded } from '../../support/seeded';

const command = fc.oneof(
  fc.nat(3).map((replicas) => `oc scale md md --replicas ${replicas}`),
  fc.constantFrom(
    roll('md'),
    'oc delete --wait=false $(oc get machine -o name | head -1)',
    'sim restart all',
    'sim lag capi-machineset --kind machine --by 3s',
    'sim write capi-machine --nth 2 --fail',
  ),
);
const scenario = fc
  .record({
    seed: fc.nat(1000),
    capi: fc.constantFrom('1.10', '1.11', '1.12'),
    commands: fc.array(command, { maxLength: 2 }),
  })
  .map(({ seed, capi, commands }) =>
    withObject(
      scalable('MachineDeployment', 'md'),
      commands.map((run) => ({ run: `${run}; sleep 45`, mayFail: true })),
      { seed, versions: { capi } },
    ),
  );
const writesUntil = (run, untilMs) =>
  run.trace.writes
    .filter(({ atMs }) => atMs <= untilMs)
    .map(({ atMs, actor, verb, object }) => JSON.stringify([atMs, actor, verb, object]));

test('the same scenario gives the same trace', async () => {
  const property = fc.asyncProperty(scenario, async (input) => {
    const [first, second] = await Promise.all([play(input), play(input)]);
    expect(writesUntil(second, Infinity)).toEqual(writesUntil(first, Infinity));
    expect(second.trace.hash()).toBe(first.trace.hash());
  });
  await fc.assert(property, seeded(1, 12));
});

test('another seed gives another hash', async () => {
  const [first, second] = await Promise.all(
    [1, 2].map((seed) => play(withObject(scalable('MachineSet', 'ms'), [], { seed }))),
  );
  expect(first.trace.hash()).not.toBe(second.trace.hash());
});

test('an action leaves the trace before it unchanged', async () => {
  const property = fc.asyncProperty(scenario, command, fc.nat(), async (input, run, pick) => {
    const before = await play(input);
    const own = before.trace.writes.slice(before.trace.firstWrite);
    // At the very moment of a write, which is where an ordering mistake would show.
    const { atMs } = own[pick % own.length];
    const after = await play({ ...input, actions: [{ at: `${atMs}ms`, run }] });
    const prefix = writesUntil(before, atMs);
    expect(writesUntil(after, atMs).slice(0, prefix.length)).toEqual(prefix);
    expect(after.actions[0].atMs).toBe(atMs);
  });
  await fc.assert(property, seeded(2, 12));
});

test('a link round-trips', async () => {
  const text = fc.string({ unit: 'grapheme' });
  const link = fc.record({
    title: text,
    file: text,
    variant: fc.string({ unit: 'grapheme', minLength: 1 }).map((name) => `v${name}`),
    playheadMs: fc.nat(),
  });
  const property = fc.asyncProperty(link, async ({ title, file, variant, playheadMs }) => {
    const sent = {
      scenario: { format: 1 as const, title, files: { f: file }, variants: { [variant]: {} } },
      variant,
      playheadMs,
      traceHash: '0123abcd',
    };
    const read = await readLink(`https://example.com/a/b/${await linkFragment(sent)}`);
    expect(read).toMatchObject({ ...sent, scenario: { ...sent.scenario, versions: { openshift: 'main' } } });
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

test('an unedited bundled scenario has a short link', async () => {
  const fragment = await linkFragment({
    scenario: structuredClone(bundledScenario('delete-policies')!),
    variant: 'newest',
    playheadMs: 5,
  });
  expect(fragment).toBe('#format=1&scenario=delete-policies&variant=newest&at=5');
});

test('a damaged link is refused with a message, or still reads', async () => {
  const whole = await linkFragment({ scenario: { ...bundledScenario('rolling-update')!, seed: 9 }, playheadMs: 5 });
  const property = fc.asyncProperty(
    fc.nat(whole.length - 1),
    fc.nat(40),
    fc.string({ maxLength: 4 }),
    async (at, removed, added) => {
      const outcome = await readLink(whole.slice(0, at) + added + whole.slice(at + removed)).catch((error) => error);
      expect(outcome instanceof BadInput || outcome.scenario.format === 1).toBe(true);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 100 });
  await expect(readLink(whole.slice(0, -30))).rejects.toThrow(/cut short/);
  await expect(readLink('#format=2&scenario=rolling-update')).rejects.toThrow(/format "2"/);
});

test('a link that unpacks past the limit is refused', async () => {
  await expect(readLink(`#format=1&data=${await pack(' '.repeat(40 * 1048576))}`)).rejects.toThrow(/limit of 32 MB/);
});
