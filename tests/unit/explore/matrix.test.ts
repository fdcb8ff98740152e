import { expect, test } from 'vitest';
import * as jobs from '../../../src/explore/jobs';
import { affectedText } from '../../../src/explore/matrix/answer';
import { ownAxis, releaseMatrix } from '../../../src/explore/matrix/matrix';
import { Pool } from '../../../src/explore/pool';
import { bundledScenario } from '../../../src/scenario/bundled';
import type { Scenario } from '../../../src/scenario/format';
import { linesOf } from '../../../src/ui/find/grid-lines';
import { ENTRIES } from '../../../src/versions/ledger';
import { THOROUGH } from '../../support/seeded';

const pool = new Pool([jobs]);

test.runIf(THOROUGH)(
  'the Failed machines are removed on 4.14 and kept on 4.15, and the nightly has two faults',
  async () => {
    const scenario = bundledScenario('failed-machines-never-scaled-down')!;
    const rows = await releaseMatrix(pool, { scenario });
    expect(affectedText(rows, 'openshift')).toBe('Affected: OpenShift 4.15. Not affected: 4.14, and 4.16 to main.');
    expect(rows.slice(0, 3)).toMatchObject([
      {
        broken: [],
        causeFromVariant: [
          { name: 'absentStatusIsUnregistered', to: true },
          { name: 'toleratesMissingOptions', to: true },
        ],
      },
      {
        broken: ['the set is scaled down', 'no Failed machine is kept'],
        cause: [{ name: 'absentStatusIsUnregistered', to: false, commit: 'kubernetes/autoscaler@e5bc070c8' }],
      },
      { broken: [], cause: [{ name: 'providerReportsStatus', to: true }] },
    ]);
  },
);

test("the matrix goes through a component's own releases, and finds the one that fixed a bug", async () => {
  const subject = { scenario: bundledScenario('scale-down-deletes-two')! };
  const rows = await releaseMatrix(pool, subject, ownAxis(subject));
  expect(affectedText(rows, 'capi')).toBe('Affected: Cluster API 1.4. Not affected: 1.5 to 1.14.');
  expect(rows.filter(({ cause }) => cause)).toMatchObject([
    {
      versions: { capi: '1.5' },
      cause: [
        {
          name: 'deletingRanksFirst',
          to: true,
          commit: 'kubernetes-sigs/cluster-api@7fc594df5c',
          since: 'Cluster API 1.5, OpenShift 4.16, backported in 1.5.8, 1.6.4',
        },
      ],
    },
  ]);
});

const matrixOf = (more: Partial<Scenario>) =>
  releaseMatrix(pool, { scenario: { format: 1, cluster: 'empty', settle: '1s', ...more } });
const holds = { expect: 'true' };

test.each<[string, Partial<Scenario>, string]>([
  ['nothing to judge by', {}, 'Unknown, since the scenario has no expectation to judge by: OpenShift 4.14 to main.'],
  ['a todo', { steps: [{ todo: 'upgrade' }, holds] }, 'Unknown, since a step fails there: OpenShift 4.14 to main.'],
  ['a step that may fail', { steps: [{ run: 'false', mayFail: true }, holds] }, 'No OpenShift release is affected.'],
  [
    'a mistyped action',
    { steps: [{ expect: 'false' }], actions: [{ at: '0', run: 'oc gte' }] },
    'Every OpenShift release is affected.',
  ],
  [
    'an action that works on some releases',
    { steps: [holds], actions: [{ at: '0', run: 'hypershift install --scale-from-zero-aws-secret s' }] },
    'Not affected: OpenShift 4.22 to main. Unknown, since a step fails there: 4.14 to 4.21.',
  ],
  [
    'a field that came later',
    {
      files: {
        'a.yaml':
          '{apiVersion: autoscaling.openshift.io/v1, kind: ClusterAutoscaler, metadata: {name: default}, spec: {expanders: [Random]}}',
      },
      steps: [{ run: 'oc create -f a.yaml; sleep 1' }, holds],
    },
    'Not affected: OpenShift 4.16 to main. Unknown, since a field or flag does not exist there: 4.14 to 4.15.',
  ],
])('with %s', async (_, scenario, answer) => {
  const rows = await matrixOf(scenario);
  expect(affectedText(rows, 'openshift')).toBe(answer);
  expect(rows.filter(({ cause }) => cause)).toEqual([]);
});

test('two expectations of one name have a line each', async () => {
  const steps = [
    { name: 'it is old', expect: 'oc version | grep "Server Version: 4.14"' },
    { name: 'it is old', expect: 'oc version | grep "Server Version: 4.15"' },
  ];
  const rows = await matrixOf({ steps });
  const lines = linesOf({ scenario: { format: 1, steps } }, rows);
  expect(lines.map(({ label, markOf }) => [label, ...rows.slice(0, 2).map((row) => markOf(row).word)])).toEqual([
    ['it is old (step 1)', 'holds', 'breaks'],
    ['it is old (step 2)', 'breaks', 'holds'],
  ]);
});

test('a result that the seed decides is called a race, and a steady one is not', async () => {
  const scenarioOf = (expected: string): Scenario => ({
    format: 1,
    cluster: 'empty',
    seed: 10,
    steps: [
      {
        run: 'sim new machineset a --api machine --replicas 2 | oc create -f -; sleep 5m; oc run p --image p -n default',
      },
      { expect: `oc get pod p -n default -o jsonpath={.spec.nodeName} | grep -F "$(${expected})"`, within: '5s' },
    ],
  });
  const nodes = 'oc get nodes -o name | cut -d/ -f2';
  const first = await releaseMatrix(pool, { scenario: scenarioOf(`${nodes} | head -1`) }, 'capi');
  expect(first.map(({ race }) => race?.runs)).toEqual(first.map(() => 4));
  expect(affectedText(first, 'capi')).toContain('It is a race on 1.4 to 1.14');
  const any = await releaseMatrix(pool, { scenario: scenarioOf(nodes) }, 'capi');
  expect(any.filter(({ race, verdict }) => race ?? verdict !== 'not-affected')).toEqual([]);
});

test('an unmodelled fix is named where the release lacks it and the run goes through its stage', async () => {
  const entry = ENTRIES.find(
    ({ state, stages, first }) =>
      state === 'not-modelled' &&
      stages?.[0] === 'capi-machine/alwaysReconcile.reconcileNode' &&
      first.capi?.join() === '1.7',
  )!;
  const names = async (capi: string, run: string) => {
    const scenario: Scenario = { format: 1, cluster: 'cluster-api', steps: [{ run }] };
    const { verdicts } = await jobs.outcomeOf({ scenario }, { versions: { capi }, switches: {} });
    return verdicts.unmodelled.some(({ commit }) => commit === entry.commit);
  };
  const create = 'sim new machineset a | oc create -f -';
  expect([await names('1.5', create), await names('1.9', create), await names('1.5', 'true')]).toEqual([
    true,
    false,
    false,
  ]);
});

test("a release that is older than the scenario's images cannot be judged", async () => {
  const subject = { scenario: bundledScenario('upgrade-never-reported-complete')!, variant: 'fixed' };
  const lacking = async (openshift: string) =>
    (await jobs.outcomeOf(subject, { versions: { openshift }, switches: {} })).verdicts.lacking;
  expect([await lacking('4.21'), await lacking('4.22')]).toEqual([[expect.stringContaining('image of 4.22')], []]);
});
