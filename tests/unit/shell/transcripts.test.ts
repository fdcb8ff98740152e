import { expect, test } from 'vitest';
import { fixture, jsonLines, play } from '../../support/play';

const mask = (text: string) =>
  text
    .replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g, '<time>')
    .replace(/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, '<uid>')
    .replace(/(?<=resourceVersion: ")\d+|(?<=resourceVersion": ")\d+/g, '<rv>')
    .replace(/(?<= {3})(?:\ds (?= {3})|\d\ds(?= {3})|\d\d?s$)/gm, '<a>');

const sessions = ['oc-transcripts', 'more-oc-transcripts'].flatMap((name) =>
  jsonLines(fixture(`vectors/${name}.jsonl`)),
);

// The recordings come from a real API server beside few controllers, in a shell without `set -e`.
test.each(sessions)(
  'prints what kubectl did: $id',
  async ({ files, steps, setup = 'sim resume garbage-collector' }) => {
    const run = await play({
      cluster: 'empty',
      versions: { capi: '1.10' },
      files,
      steps: [`sim hold all; ${setup}`, ...steps.map(({ run }) => `set +e\n${run}`)],
    });
    const printed = run.steps.slice(1).map(({ stdout, stderr, exitCode }, index) => ({
      run: steps[index].run,
      ...('stdout' in steps[index] && { stdout: mask(stdout), stderr: mask(stderr) }),
      exitCode,
    }));
    expect(printed).toEqual(steps);
  },
);
