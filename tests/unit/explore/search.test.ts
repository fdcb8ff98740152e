import { describe, expect, test } from 'vitest';
import { SURPLUS_DELETED } from '../../../src/controllers/cluster-api/machineset/rules';
import * as jobs from '../../../src/explore/jobs';
import { Pool } from '../../../src/explore/pool';
import { disturbed, type Disturbance } from '../../../src/explore/search/disturbance';
import { draw } from '../../../src/explore/search/draw';
import { conclusionOf, search } from '../../../src/explore/search/search';
import { bundledScenario } from '../../../src/scenario/bundled';
import type { Scenario, Step } from '../../../src/scenario/format';
import { readLink } from '../../../src/scenario/link';
import { parseScenario } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';

const pool = new Pool([jobs]);
const CLEAN = { checks: [], failedSteps: [], effort: 0 };

// Each range starts a little before the first seed that fails, to save time. From seed 1, they are all found too.
test.each([
  ['migration-stuck-paused', 10, /^sim write machineset-migration --nth 3 --fail$/],
  ['migration-deadlock', 18, /^sim \w+ machineset-sync /],
  ['scale-down-deletes-two', 14, /^sim node \S+ not-ready --for 10ms$/],
])('search finds the fault in %s, and what it prints fails again', async (name, first, action) => {
  const subject = { scenario: bundledScenario(name)!, variant: 'undisturbed' };
  const { found } = await search(pool, subject, { first, count: 100 });
  const printed = parseScenario(found!.yaml);
  expect(printed.actions).toMatchObject([{ run: expect.stringMatching(action) }]);
  expect(printed.steps).toEqual(subject.scenario.steps);

  const link = await readLink(found!.fragment);
  const run = await simulate(printed);
  expect([run.plan.variant, run.ok, run.broken]).toEqual(['undisturbed', false, [found!.symptom.name]]);
  expect([link.variant, link.scenario.actions, link.traceHash]).toEqual([
    'undisturbed',
    printed.actions,
    run.trace.hash(),
  ]);
});

test('the seeds around that fault find nothing in the fixed code', async () => {
  const seeds = { first: 10, count: 6 };
  const result = await search(pool, { scenario: bundledScenario('migration-stuck-paused')!, variant: 'fixed' }, seeds);
  expect(conclusionOf(result, seeds)).toBe('Nothing broke in 6 runs, from seed 10.');
});

const SET = 'machineset demo-worker-us-east-2a';
const scaling = (...steps: Step[]): Scenario => ({
  format: 1,
  steps: [{ run: `oc scale ${SET} --replicas 2` }, ...steps],
});
const grown = { name: 'grown', expect: `oc get ${SET} -o jsonpath={.status.replicas}`, equals: '2' };

describe('slowness alone is no failure', () => {
  const stall: Disturbance[] = [{ type: 'hold', controller: 'mapi-machineset', atMs: 0, amountMs: 20_000 }];

  test.each([{ within: '1s' }, {}, { throughout: '1s' }])('for an expectation with %j', async (window) => {
    const scenario = scaling({ ...grown, ...window });
    expect((await simulate(disturbed(scenario, stall))).broken).toEqual(['grown']);
    expect(await jobs.symptomsUnder({ scenario }, CLEAN, stall)).toEqual([]);
  });

  test('for a command that comes too early', async () => {
    const mark = `sleep 1; oc get ${SET} -o jsonpath={.status.replicas} | grep 2; oc label ${SET} seen=yes`;
    const seen = { name: 'seen', expect: `oc get ${SET} -o jsonpath={.metadata.labels.seen}`, equals: 'yes' };
    const scenario = scaling({ run: mark }, seen);
    expect((await simulate(scenario)).ok).toBe(true);
    expect((await simulate(disturbed(scenario, stall))).broken).toEqual(['seen']);
    expect(await jobs.symptomsUnder({ scenario }, CLEAN, stall)).toEqual([]);
  });
});

test("every kind of fault is drawn, runs, and spares what the scenario's own faults hold", async () => {
  const scenario = scaling({ run: 'sim lag mapi-machine --kind Node --by 1s' }, { ...grown, within: '1m' });
  const { targets } = await jobs.survey({ scenario });
  const drawn = Array.from({ length: 200 }, (_, seed) => draw(targets, seed)).flat();
  const oneOfEach = new Map(drawn.map((one) => [one.type, one]));
  expect([...oneOfEach.keys()].sort()).toEqual(['crash', 'delay', 'fail', 'hold', 'lag', 'not-ready', 'restart']);
  expect(drawn.filter((one) => one.type === 'lag' && one.controller === 'mapi-machine')).toEqual([]);
  const { actions } = await simulate(disturbed(scenario, [...oneOfEach.values()]));
  expect(actions.map(({ stderr }) => stderr)).toEqual(Array(7).fill(''));
});

describe('a finding that comes after the last step', () => {
  const scenario: Scenario = {
    format: 1,
    cluster: 'empty',
    files: {
      'held.yaml': '{ apiVersion: v1, kind: ConfigMap, metadata: { name: held, finalizers: [example.com/x] } }',
    },
    steps: [{ run: 'oc create -f held.yaml; oc delete configmap held --wait=false' }],
  };
  const disturbances: Disturbance[] = [{ type: 'restart', controller: 'scheduler', atMs: 1_200_000, amountMs: 0 }];

  test('is not blamed on a fault that only made the run longer', async () => {
    expect((await simulate(scenario)).trace.findings).toEqual([]);
    const { baseline } = await jobs.survey({ scenario });
    expect(await jobs.symptomsUnder({ scenario }, baseline, disturbances)).toEqual([]);
  });

  test('is printed with steps that wait for it, and so fails under run', async () => {
    const [symptom] = (await jobs.symptomsUnder({ scenario }, CLEAN, disturbances))!;
    const { yaml } = await jobs.exhibit({ scenario }, { seed: 1, symptom: symptom!, disturbances });
    expect(await simulate(parseScenario(yaml))).toMatchObject({ ok: false, broken: ['no deletion-stuck finding'] });
  });
});

test('a scenario that breaks by itself needs no fault, and one with no writes has nothing to disturb', async () => {
  const seeds = { first: 1, count: 500 };
  const conclusion = async (expectation: string) =>
    conclusionOf(
      await search(pool, { scenario: { format: 1, cluster: 'empty', steps: [{ expect: expectation }] } }, seeds),
      seeds,
    );
  expect(await conclusion('false')).toBe('"false" breaks with no fault at all.');
  expect(await conclusion('true')).toMatch(/nothing to disturb/);
});

test('a Node that fails just as a rollout deletes a Machine is no breach by the rollout', async () => {
  const scenario = bundledScenario('rolling-update')!;
  const { writes } = (await simulate(scenario)).trace;
  const [first, second] = new Map(
    writes.filter(({ note }) => note?.rule.id === SURPLUS_DELETED.id).map((write) => [write.key, write]),
  ).values();
  const run = `sim node ${second!.object.metadata.name} not-ready --for 1s`;
  const raced = await simulate({ ...scenario, actions: [{ at: `${first!.atMs - 1}ms`, run }] });
  expect([raced.actions[0]!.exitCode, raced.trace.findings]).toEqual([0, []]);
});

test('a controller that restarts sees its own last write, and does not create a second set', async () => {
  const scenario = bundledScenario('rolling-update')!;
  const steps = [...scenario.steps!.slice(0, 2), { run: 'sleep 1; oc get machineset -o name | wc -l' }];
  const actions = [{ at: '5m', run: 'sim write capi-machinedeployment --crash' }];
  const run = await simulate({ ...scenario, steps, actions, settle: '1s' });
  expect(run.steps.at(-1)!.stdout.trim()).toBe('2');
});

test('finding nothing in a scenario that does not go as written is no result', async () => {
  const seeds = { first: 1, count: 1 };
  const result = await search(pool, { scenario: { format: 1, cluster: 'empty', steps: [{ todo: 'drain' }] } }, seeds);
  expect(conclusionOf(result, seeds)).toMatch(/^Unknown: .* still to be written: drain$/);
});
