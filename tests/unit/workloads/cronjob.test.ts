import { expect, test } from 'vitest';
import { CronJobs, Jobs } from '../../../src/api/kinds/workloads';
import { nearestTimeMs, parseSchedule } from '../../../src/api/workloads/cron';
import { template, withNodes } from './rig';

test.each([
  ['*/20 * * * *', '2025-01-01T10:20', '2025-01-01T10:00'],
  ['30 9-17/4 * * mon-fri', '2025-01-01T13:30', '2025-01-01T09:30'],
  ['0 0 15 * SUN', '2025-01-05T00:00', '2024-12-29T00:00'],
  ['0 0 29 feb ?', '2028-02-29T00:00', '2024-02-29T00:00'],
  ['@monthly', '2025-02-01T00:00', '2025-01-01T00:00'],
])('%s is next at %s, and was last at %s', (text, ...wanted) => {
  const nearest = (direction) => nearestTimeMs(parseSchedule(text)!, Date.parse('2025-01-01T10:00Z'), direction);
  expect([1, -1].map(nearest)).toEqual(wanted.map((time) => Date.parse(`${time}Z`)));
});

function withCronJob(spec: object, seconds: number) {
  const rig = withNodes('a');
  const pod = template('work', { restartPolicy: 'Never' }, { command: ['sleep', String(seconds)] });
  rig.user.create(CronJobs, {
    metadata: { name: 'work' },
    spec: { schedule: '*/10 * * * *', jobTemplate: { spec: { template: pod } }, ...spec },
  });
  return rig;
}

test.each(['* * * *', '60 * * * *', '*/0 * * * *', 'often'])('the schedule "%s" is refused', (schedule) => {
  expect(() => withCronJob({ schedule }, 1)).toThrow('spec.schedule: Invalid value');
});

test.each([
  [{}, 60, 5, 3],
  [{}, 1400, 5, 5],
  [{ concurrencyPolicy: 'Forbid' }, 1400, 2, 2],
  [{ concurrencyPolicy: 'Replace' }, 1400, 5, 1],
  [{ suspend: true }, 60, 0, 0],
])('in 55 minutes, a CronJob with %o and Jobs of %i s makes %i and keeps %i', (spec, seconds, made, kept) => {
  const { advance, trace, view } = withCronJob(spec, seconds);
  advance(55 * 60_000);
  const created = trace.writes.filter(({ verb, object }) => verb === 'create' && object.kind === 'Job');
  expect([created.length, view.list(Jobs).length]).toEqual([made, kept]);
});
