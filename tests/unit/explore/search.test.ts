import { expect, test } from 'vitest';
import * as jobs from '../../../src/explore/jobs';
import { Pool } from '../../../src/explore/pool';
import { search } from '../../../src/explore/search/search';
import { bundledScenario } from '../../../src/scenario/bundled';
import { readLink } from '../../../src/scenario/link';
import { parseScenario } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';

const pool = new Pool([jobs]);

test.each(['scale-down-deletes-two', 'migration-stuck-paused', 'migration-deadlock'])(
  'search finds the fault in %s, and what it prints fails again',
  async (name) => {
    const { found } = await search(
      pool,
      { scenario: bundledScenario(name)!, variant: 'undisturbed' },
      { first: 1, count: 500 },
    );
    expect(found!.disturbances).toHaveLength(1);
    const run = await simulate(parseScenario(found!.yaml));
    expect([run.plan.variant, run.ok, run.broken.length > 0]).toEqual(['undisturbed', false, true]);
    expect((await readLink(found!.fragment)).traceHash).toBe(run.trace.hash());
  },
);
