import { describe, expect, it } from 'vitest';
import { completions, terminalProject } from '../../../src/ui/terminal/terminal.query';
import { RunContext } from '../../../src/ui/worker/context';
import { playOk } from '../../support/play';

describe('the terminal', async () => {
  const run = await playOk({ steps: ['sleep 1m', 'oc scale machineset demo-worker-us-east-2a --replicas 0'] });
  const context = new RunContext({ format: 1 }, run);
  const complete = (line: string, atMs = 0) => completions(context, context.momentAt(atMs), line);

  it('offers only the objects that exist at the playhead', () => {
    expect(complete('oc delete machine demo-worker-us-east-2a')).toHaveLength(1);
    expect(complete('oc delete machine demo-worker-us-east-2a', run.endMs)).toEqual([]);
  });

  it('names no project where the scenario works in the starting one', () => {
    expect(terminalProject(context, context.momentAt(run.endMs))).toBeUndefined();
  });
});
