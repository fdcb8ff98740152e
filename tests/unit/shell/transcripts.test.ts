import { expect, test } from 'vitest';
import { fixture, jsonLines, play } from '../../support/play';

const mask = (text: string) =>
  text
    .replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g, '<time>')
    .replace(/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, '<uid>')
    .replace(/(?<=resourceVersion: ")\d+|(?<=resourceVersion": ")\d+/g, '<rv>')
    .replace(/(?<= {3})(?:\ds (?= {3})|\d\ds(?= {3})|\d\d?s$)/gm, '<a>');

// The recordings come from a real API server beside the garbage collector alone, in a shell without `set -e`.
test.each(jsonLines(fixture('vectors/oc-transcripts.jsonl')))(
  'prints what kubectl did: $id',
  async ({ files, steps }) => {
    const run = await play({
      cluster: 'empty',
      versions: { capi: '1.10' },
      files,
      steps: ['sim hold all; sim resume garbage-collector', ...steps.map(({ run }) => `set +e\n${run}`)],
    });
    const printed = run.steps.slice(1).map(({ stdout, stderr, exitCode }, index) => ({
      run: steps[index].run,
      stdout: mask(stdout),
      stderr: mask(stderr),
      exitCode,
    }));
    expect(printed).toEqual(steps);
  },
);
