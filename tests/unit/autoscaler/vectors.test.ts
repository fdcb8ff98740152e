import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { isUnschedulable, Pods } from '../../../src/api/kinds/workloads';
import { fixture, jsonLines } from '../../support/play';
import { replay } from './recording';

const THREE_SCANS_S = 30;
const rows = ['timelines', 'runs'].flatMap((file) => jsonLines(fixture(`vectors/autoscaler-${file}.jsonl`)));
const title = (row) => `${row.name} on ${row.release}`;

/** The recorded scans keep to their 10 s marks. */
const AS_RECORDED = { 'frequent-loops-enabled': 'false' };

/** Every other row agrees to the second. */
const STAND_IN_SLACK_S = {
  // The recording's Machines fail 25 s after they are created. The simulated cloud refuses at once, two scans sooner.
  'failing-group-fallback': 20,
};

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

function expectSizes(run: ReturnType<typeof replay>, { observed }, slackSeconds: number) {
  for (const [group, recorded] of Object.entries<[number, number][]>(observed.replicas)) {
    const writes = replicaWrites(run).filter((write) => write.group === group);
    const ours = [...new Map(writes.map(({ t, to }) => [t, to]))];
    expect(
      ours.map(([, size]) => size),
      group,
    ).toEqual(recorded.map(([, size]) => size));
    ours.forEach(([t], index) =>
      expect(Math.abs(t - recorded[index][0]), `${group} at ${t}`).toBeLessThanOrEqual(slackSeconds),
    );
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
    expectSizes(run, row, STAND_IN_SLACK_S[row.name] ?? 0);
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

describe('with the immediate rescans of 4.22, which the recordings leave out', () => {
  const names = ['bug-003-no-node', 'priority-overflow', 'gpu', 'drain-one-at-a-time'];

  test.for(names)('%s keeps its sizes, within three scans', (name) => {
    const row = rows.find((candidate) => candidate.name === name && candidate.release === '4.22');
    expectSizes(replay(row), row, THREE_SCANS_S);
  });
});
