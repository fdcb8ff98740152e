import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Clock } from '../../../src/engine/clock';
import { formatDuration, formatGoDuration, parseDuration, parseGoDuration } from '../../../src/engine/duration';
import { digestOf, hashValue } from '../../../src/engine/hash';
import { scalable, withObject } from '../../support/cluster-api';
import { playOk } from '../../support/play';

test('ties in the queue go by class, then by order of scheduling', () => {
  const clock = new Clock(0);
  const order: string[] = [];
  for (const [name, timerClass] of [
    ['e', 'action'],
    ['d', 'script'],
    ['b', 'background'],
    ['c', 'work'],
    ['a', 'observer'],
  ] as const) {
    clock.after(5, () => order.push(name), timerClass);
  }
  clock.after(1, () => order.push('cancelled')).cancel();
  while (clock.nextAtMs() < Infinity) clock.tick();
  expect([order.join(''), clock.nowMs, clock.settled]).toEqual(['abcde', 5, true]);
});

test('durations', () => {
  expect(['1h30m', '1.5s', '-2m', '0', '1d', '5', '1m junk', ''].map(parseGoDuration)).toEqual([
    5_400_000,
    1500,
    -120_000,
    0,
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
  for (const ms of [0, 1, 59_999, 750_250, 90_061_001]) expect(parseDuration(formatDuration(ms))).toBe(ms);
  expect([600_000, 3_600_000, 30_000, 0].map(formatGoDuration)).toEqual(['10m0s', '1h0m0s', '30s', '0s']);
});

test("a value's hash ignores the order of keys and a skipped key, but nothing else", () => {
  expect(digestOf({ a: 1, b: [2, 3], message: 'x' }, undefined, 'message').hash).toBe(hashValue({ b: [2, 3], a: 1 }));
  expect(
    new Set([{ a: 1, b: 2 }, { a: 2, b: 1 }, { a: '1', b: 2 }, [1, 2], [2, 1]].map((value) => hashValue(value))).size,
  ).toBe(5);
});

test('a hash is the same whichever similar value it starts from', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, '1', 'a', null, undefined),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'b', 'message'), tie('value')),
    ),
  }));
  const property = fc.property(value, value, value, (first, second, shared) => {
    const similar = digestOf({ a: first, b: shared, c: [shared] }, undefined, 'message');
    const next = { b: shared, a: second, c: { a: shared } };
    expect(digestOf(next, similar, 'message').hash).toBe(digestOf(next, undefined, 'message').hash);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

const set = scalable('MachineSet', 'ms', { replicas: 1 });
const COUNT = 'oc get machine -o name | wc -l';
const UP = 'oc scale ms ms --replicas 2';

test('a held controller does nothing, steps once, and catches up when resumed', async () => {
  await playOk(
    withObject(set, [
      `sim hold capi-machineset; ${UP}; sleep 1m`,
      { expect: COUNT, equals: '1' },
      'sim step capi-machineset ms; oc scale ms ms --replicas 3; sleep 1m',
      { expect: COUNT, equals: '2' },
      'sim resume capi-machineset; sleep 1',
      { expect: COUNT, equals: '3' },
    ]),
  );
});

test('a lagging view acts late, and one that outlasts the wait for the cache creates too many', async () => {
  await playOk(
    withObject(set, [
      `sim lag capi-machineset --kind machineset --by 30s; ${UP}`,
      { expect: COUNT, equals: '1', throughout: '29s' },
      { expect: COUNT, equals: '2', within: '2s' },
    ]),
  );
  await playOk(
    withObject(set, [
      `sim lag capi-machineset --kind machine --by 15s; ${UP}`,
      { expect: COUNT, equals: '3', within: '12s' },
      'sim clear; sim settle',
      { expect: COUNT, equals: '2' },
    ]),
  );
});

test('a delayed write lands late, and a failed one is retried', async () => {
  await playOk(
    withObject(set, [
      `sim write capi-machineset --nth 2 --delay 20s; ${UP}`,
      { expect: COUNT, equals: '1', throughout: '19s' },
      { expect: COUNT, equals: '2', within: '2s' },
    ]),
  );
  const run = await playOk(
    withObject(set, [
      `sim write capi-machineset --nth 2 --fail; ${UP}; sleep 2`,
      { expect: 'oc get awsmachines -o name | wc -l', equals: '2' },
    ]),
  );
  expect(run.trace.reconciles.filter(({ error }) => error?.includes('made to fail'))).toHaveLength(1);
});

test('a crash keeps the write and loses the rest of the pass', async () => {
  const steps = [
    `sim write capi-machineset --nth 1 --crash; ${UP}; sleep 1`,
    { expect: COUNT, equals: '2' },
    { expect: 'oc get awsmachines -o name | wc -l', equals: '3' },
  ];
  await playOk(withObject(set, steps));
});

test('identical idle passes are stored once, with a count', async () => {
  const { trace } = await playOk(withObject(set, ['sleep 5h']));
  const late = trace.reconciles.filter(
    ({ controller, lastStartMs }) => controller === 'capi-infrastructure' && lastStartMs > 600_000,
  );
  expect(late).toHaveLength(1);
  expect(late[0].count).toBeGreaterThanOrEqual(30);
});
