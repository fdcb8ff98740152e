import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { statusAsYaml } from '../../../src/controllers/autoscaler/scan/status';

const [THEN, NOW] = ['2026-01-01T00:00:00Z', '2026-01-01T00:10:00Z'];
const times = { lastProbeTime: NOW, lastTransitionTime: THEN };
const counts = {
  registered: 15,
  ready: 1,
  notStarted: 2,
  unready: 3,
  suspended: 4,
  deleted: 5,
  unregistered: 6,
  longUnregistered: 7,
};

test.for(['timed out', 'refused: "quota" # 2', 'two\n\n  lines\n', 'no', ''])(
  'the status is the YAML that a library would write, with the message %j',
  (errorMessage) => {
    const name = 'MachineSet/default/a';
    const cluster = { health: 'Healthy', scaleUp: 'NoActivity', scaleDown: 'NoCandidates', candidates: 0, counts };
    const sizes = { cloudProviderTarget: 9, minSize: 0, maxSize: 20 };
    const backoffInfo = { errorCode: 'timeout', errorMessage };
    const entries = [cluster, { ...cluster, name, sizes, scaleUp: 'Backoff', backoffInfo, candidates: 8 }];
    const since = new Map(
      [undefined, name].flatMap((of) => ['health', 'scaleUp', 'scaleDown'].map((aspect) => [`${of} ${aspect}`, THEN])),
    );
    const text = statusAsYaml({ entries, since }, NOW);
    expect(stringify(parse(text), { indentSeq: false, lineWidth: 0, version: '1.1' })).toBe(text);
    const unready = { total: 3, resourceUnready: 0 };
    const registered = { total: 15, ready: 1, notStarted: 2, suspended: 4, beingDeleted: 5, unready };
    const nodeCounts = { registered, longUnregistered: 7, unregistered: 6 };
    expect(parse(text).nodeGroups).toEqual([
      {
        name,
        health: { status: 'Healthy', nodeCounts, ...sizes, ...times },
        scaleUp: { status: 'Backoff', backoffInfo, ...times },
        scaleDown: { status: 'NoCandidates', candidates: 8, ...times },
      },
    ]);
  },
);
