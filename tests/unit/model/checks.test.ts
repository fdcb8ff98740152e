import { expect, test } from 'vitest';
import { rolloutRangeOf } from '../../../src/cluster/rollout-range';

test.each([
  [10, '25%', '25%', 3, 8],
  [3, 1, 0, 1, 3],
  [3, 0, '10%', 0, 2],
  [2, '0%', 5, 0, 0],
  [0, '50%', 0, 0, 0],
])('%i machines with maxSurge %s and maxUnavailable %s may surge by %i, and fall to %i', (desired, ...rest) => {
  const [maxSurge, maxUnavailable, surge, floor] = rest;
  const group: any = { desired, rolloutLimits: { maxSurge, maxUnavailable } };
  expect(rolloutRangeOf(group)).toEqual({ desired, surge, floor });
});
