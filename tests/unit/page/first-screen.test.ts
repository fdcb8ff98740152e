import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { importSources } from '../../../src/import/import';
import { bundledScenario } from '../../../src/scenario/bundled';
import { checkScenario } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';
import { overlayOf } from '../../../src/ui/charts/overlay';
import { chartUses } from '../../../src/ui/charts/overlay.query';
import { narrate } from '../../../src/ui/player/narration.query';
import { releaseName } from '../../../src/ui/release/release-name';
import { compareMoments } from '../../../src/ui/session/moment';
import { shownTurn } from '../../../src/ui/story/turn.query';
import { causeOfFinding } from '../../../src/ui/timeline/cause.query';
import { RunContext } from '../../../src/ui/worker/context';
import { summarize } from '../../../src/ui/worker/summary';

async function contextOf(name: string, variant?: string) {
  const scenario = bundledScenario(name)!;
  return new RunContext(scenario, await simulate(scenario, variant));
}

test('a verdict is told in the values that its commands printed, however the script is written', async () => {
  const replicas = 'oc get machinedeployment web -o jsonpath={.spec.replicas}';
  const scenario = checkScenario({
    format: 1,
    cluster: 'cluster-api',
    settle: '1s',
    steps: [
      { run: 'sim new machinedeployment web --replicas 0 | oc create -f -; oc create cm old; oc delete cm old' },
      { expect: replicas, equals: '3' },
      { expect: `test "$(${replicas})" = 3` },
      { expect: 'oc get machinedeployment -o name | wc -l', equals: '2' },
      { expect: 'oc get machinedeployment -o json | jq ".items | length > 1"', equals: 'true' },
      { expect: 'oc get machinedeployments.cluster.x-k8s.io web -o name', equals: '' },
      { expect: 'oc get cm old --ignore-not-found -o jsonpath={.data}', matches: '.' },
      { expect: 'sim check surge-exceeded' },
      { expect: 'false' },
    ],
  });
  const { steps } = summarize(new RunContext(scenario, await simulate(scenario)));
  const subject = 'spec.replicas of machinedeployment web';
  expect(steps.slice(1).map(({ compared }) => compared)).toMatchObject([
    { expected: { value: '3' }, happened: { value: '0' }, subject },
    { behind: [{ subject, output: '0' }] },
    { happened: { value: '1' }, subject: 'from 1 machinedeployment: web' },
    { happened: { words: '1 machinedeployment: web' } },
    { happened: { value: 'web', after: 'is there' } },
    { expected: { value: '.' }, happened: { words: 'It is gone.' } },
    { happened: { words: 'No finding of surge-exceeded.' } },
    { happened: { words: 'Its script printed nothing, and exited with 1.' } },
  ]);
});

test.each([
  ['failed-machines-never-scaled-down', 'reported', 'OpenShift 4.15 nightly of 2023-11-16'],
  ['inplace-pool-stuck-at-zero', 'reported', 'OpenShift 4.22 without the change of 2026-01-12'],
  ['delete-annotation-ignored', 'fix', 'OpenShift 4.18 with a hypothetical change'],
  ['drain-triggers-scale-up', 'before', 'autoscaler 1.30.0 with the change of 2024-04-23'],
])('%s, %s, is labelled with what runs', (name, variant, label) => {
  expect(releaseName(bundledScenario(name)!, variant).name.split(' · ').at(-1)).toBe(label);
});

describe('the ignored annotation', () => {
  const reported = contextOf('delete-annotation-ignored');

  test('its piece of the chart has the guard’s values, and a replay ends at the deletion', async () => {
    const { piece, way, moment } = (await shownTurn(await reported))!;
    expect(piece.map(({ name, turn }) => (turn ? `[${name}]` : name))).toEqual([
      'syncReplicas.countMachines',
      '[syncReplicas.getMachinesToDeletePrioritized]',
      'syncReplicas.deleteMachine',
    ]);
    expect(piece[0].branches).toMatchObject([
      { guard: 'tooFew', taken: false, to: 'scaleUp' },
      {
        guard: 'tooMany',
        taken: true,
        values: [
          { name: 'machines', text: '2' },
          { name: 'wanted', text: '1' },
        ],
      },
    ]);
    expect(way.at(-1)).toEqual(moment);
    expect(way.slice(1).map((step, index) => compareMoments(step, way[index]) > 0)).not.toContain(false);
  });

  test('its narration tells of no wait for the cluster’s own daemon pods', async () => {
    const context = await reported;
    const waited = context.run.trace.reconciles.filter(({ controller }) => controller === 'pod-gc');
    const told = summarize(context).keyframes.flatMap((moment) => narrate(context, moment, false));
    expect(waited).not.toEqual([]);
    expect(told.filter(({ who }) => who === 'Pod garbage collector')).toEqual([]);
  });

  test('its finding goes back to the deletion', async () => {
    expect(causeOfFinding(await reported, 0)).toMatchObject({
      actor: 'capi-machineset',
      text: expect.stringContaining('so it deletes'),
    });
  });
});

test('an overlay marks what only one release does, and nothing against the same run', async () => {
  const [ours, theirs] = await Promise.all(
    ['reported', 'fixed'].map(
      async (variant) => chartUses(await contextOf('inplace-pool-stuck-at-zero', variant)).nodepool,
    ),
  );
  const { states, switches } = overlayOf(ours, theirs);
  expect(states.get('idle')).toBe('both');
  expect(
    [...states].filter(([name, share]) => share === 'theirs' && name.startsWith('reconcileScaleFromZero')),
  ).not.toEqual([]);
  expect(new Set(switches.map(({ ours: { name } }) => name))).toEqual(new Set(['scaleFromZeroWriter']));
  expect(overlayOf(ours, ours).differing).toEqual([]);
});

test.each([
  ['04-failed-machines-stay.txt', ['absentStatusIsUnregistered', 'toleratesMissingOptions']],
  ['05-inplace-pool-stays-empty.txt', ['scaleFromZeroWriter']],
])('the ticket %s is blamed on its fix, not on a later change that hides the symptom', async (name, fixes) => {
  const text = readFileSync(new URL(`../../fixtures/tickets/${name}`, import.meta.url), 'utf8');
  const { scenario } = await importSources([{ name, text }]);
  const faulty = (await shownTurn(new RunContext(scenario, await simulate(scenario))))!.switch!;
  expect([faulty, ...faulty.alongWith].map((one) => one.name)).toEqual(fixes);
});
