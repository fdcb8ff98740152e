import { expect, test } from 'vitest';
import { HOUR, SECOND } from '../../../src/engine/duration';
import { deepestZoom, excerptOf, isWithin, openingZoom, spanAround } from '../../../src/ui/timeline/excerpt';

/** Ten changes at the start of each hour. */
const hours = (count) =>
  Array.from({ length: 10 * count }, (_, index) => Math.floor(index / 10) * HOUR + (index % 10) * SECOND);

test('a day opens whole, and a month on some hours around the playhead', () => {
  expect(openingZoom(hours(24))).toBe(0);
  const month = hours(720);
  const [fromMs, toMs] = spanAround(month, openingZoom(month), 300 * HOUR);
  expect([fromMs, toMs].map((atMs) => Math.floor(atMs / HOUR))).toEqual([297, 308]);
});

test('every zoom keeps the playhead in view', () => {
  const month = hours(720);
  for (let zoom = 0; zoom <= deepestZoom(month); zoom++)
    for (const atMs of [0, 1, 5.5 * HOUR, 400 * HOUR, month.at(-1)! - 1, month.at(-1)!])
      expect(isWithin(spanAround(month, zoom, atMs), atMs)).toBe(true);
});

test('a part has only its own writes, and the machines that are there', () => {
  const life = (name, fromMs, toMs) => ({ name, stretches: [{ phase: 'Running', fromMs, toMs }] });
  const times = [0, 10, 20, 30];
  const lifelines = [life('early', 0, 5), life('always', 0, 30), life('late', 25, 30)];
  const whole = { times, lifelines, lanes: [{ marks: times.map((atMs) => ({ atMs })) }] } as any;
  expect(excerptOf(whole, [10, 20])).toEqual({
    times: [10, 20],
    lifelines: [lifelines[1]],
    lanes: [{ marks: [{ atMs: 10 }, { atMs: 20 }] }],
  });
});
