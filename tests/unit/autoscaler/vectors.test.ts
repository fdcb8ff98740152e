import { describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { MapiMachineSets } from '../../../src/api/kinds/machine-api';
import { isUnschedulable, Pods } from '../../../src/api/kinds/workloads';
import { Loop } from '../../../src/controllers/autoscaler/scan/timing';
import { fixture, jsonLines } from '../../support/play';
import { replay } from './recording';

const THREE_SCANS_S = 30;
const rows = ['timelines', 'runs'].flatMap((file) => jsonLines(fixture(`vectors/autoscaler-${file}.jsonl`)));
const title = (row) => `${row.name} on ${row.release}`;

/** The recorded scans keep to their 10 s marks. */
const AS_RECORDED = { 'frequent-loops-enabled': 'false' };

function replicaWrites({ trace, secondOf }: ReturnType<typeof replay>) {
  return trace.writes
    .filter(({ kind, actor }) => kind === MapiMachineSets.id && actor === 'autoscaler')
    .map(({ atMs, object, previous }: any) => ({
      t: secondOf(atMs),
      group: object.metadata.name,
      from: previous.spec.replicas,
      to: object.spec.replicas,
    }));
}

function expectSizes(run: ReturnType<typeof replay>, { observed }) {
  for (const [group, recorded] of Object.entries<[number, number][]>(observed.replicas)) {
    const ours = [
      ...new Map(
        replicaWrites(run)
          .filter((write) => write.group === group)
          .map(({ t, to }) => [t, to]),
      ),
    ];
    const near = ours.map(([t, size], index) => [
      Math.abs(t - recorded[index]?.[0]) <= THREE_SCANS_S ? recorded[index][0] : t,
      size,
    ]);
    expect(near, group).toEqual(recorded);
  }
}

/** Each group's health and scale-up, at every change, from either form of the status. */
function statusChanges({ trace, secondOf }: ReturnType<typeof replay>) {
  const last = new Map<string, string>();
  return trace.writes
    .filter(({ object }) => object.metadata.name === 'cluster-autoscaler-status')
    .flatMap(({ atMs, object: { data } }: any) => {
      const groups = data.status.startsWith('time:')
        ? (parse(data.status).nodeGroups ?? []).map(({ name, health, scaleUp }) => [
            name,
            health.status,
            scaleUp.status,
          ])
        : [...data.status.matchAll(/Name: +(\S+)\s+Health: +(\w+).*?ScaleUp: +(\w+)/gs)].map((match) => match.slice(1));
      return groups.flatMap(([id, health, scaleUp]) => {
        const changed = last.get(id) !== health + scaleUp;
        last.set(id, health + scaleUp);
        return changed ? [{ t: secondOf(atMs), group: id.split('/').at(-1), health, scaleUp }] : [];
      });
    });
}

describe('the recordings of the real autoscaler', () => {
  test('are all here', () => expect(rows).toHaveLength(41));

  test.for(rows.map((row) => [title(row), row]))('%s', ([, row]) => {
    const run = replay(row, AS_RECORDED);
    const { observed } = row;
    expectSizes(run, row);
    expect(run.view.list(Pods).filter(isUnschedulable)).toHaveLength(observed.finalPendingPods);
    if (!observed.writes) return;
    const untimed = (entries) => entries.map((entry) => ({ ...entry, t: undefined }));
    const byGroup = (entries) => untimed(entries).sort((a, b) => (a.group < b.group ? -1 : +(a.group > b.group)));
    expect(untimed(replicaWrites(run))).toEqual(untimed(observed.writes));
    expect(byGroup(statusChanges(run))).toEqual(byGroup(observed.status));
    const reasons = run.trace.writes
      .filter(({ kind, actor }) => kind === 'events' && actor === 'autoscaler')
      .map(({ object }: any) => object.reason);
    expect(new Set(reasons)).toEqual(new Set(observed.events.map(({ reason }) => reason)));
    expect(run.trace.logs.some(({ text }) => text.startsWith('Failed to fix node group sizes'))).toBe(
      observed.failedScans.length > 0,
    );
  });
});

describe('skipping idle scans', () => {
  const names = [
    'bug-003 on 4.14',
    'bug-003 on 4.22',
    'bug-003-group-has-node on 4.15',
    'safe-to-evict-false on 4.22',
    'gpu on 4.22',
    'drain-one-at-a-time on 4.22',
    'never-gets-node on 4.22',
  ];

  test.for(names)('leaves every write, log line and badge of %s as it was', (name) => {
    const row = rows.find((candidate) => title(candidate) === name);
    const scans = vi.spyOn(Loop.prototype, 'begin');
    const skipping = replay(row).trace;
    const fewer = scans.mock.calls.length;
    const { end } = Loop.prototype;
    const never = vi.spyOn(Loop.prototype, 'end').mockImplementation(function (this: Loop, time) {
      end.call(this, time, true);
    });
    const full = replay(row).trace;
    const all = scans.mock.calls.length - fewer;
    never.mockRestore();
    scans.mockRestore();
    expect(all).toBeGreaterThanOrEqual(row.input.duration / 10);
    expect(fewer).toBeLessThan(all / 3);
    expect(skipping.hash()).toBe(full.hash());
    expect(skipping.logs).toEqual(full.logs);
    expect(skipping.badges).toEqual(full.badges);
  });
});
