import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../../../src/controllers/cluster-api/api/kinds';
import { shareOut } from '../../../src/controllers/cluster-api/machinedeployment/proportional';
import { roll, scalable, withObject } from '../../support/cluster-api';
import { fixture, playOk } from '../../support/play';
import { seeded } from '../../support/seeded';

const deployment = (spec = {}, machine = {}) => scalable('MachineDeployment', 'md', spec, machine);
const on = (capi, more = {}) => ({ versions: { capi }, ...more });
const sets = (run) => run.world.api.view().list(CapiMachineSets);
const machines = (run) => run.world.api.view().list(CapiMachines);
const checks = (run) => run.trace.findings.map(({ check }) => check);
const patch = (body) => `oc patch md.v1beta1.cluster.x-k8s.io md --type=merge -p '${body}'`;
const SPECS = `oc get machineset --sort-by=.metadata.creationTimestamp -o jsonpath='{.items[*].spec.replicas}'`;

function statuses(run) {
  return run.trace.writes
    .filter(({ kind, object }) => kind === MachineDeployments.id && object.status?.deprecated?.v1beta1)
    .map(
      ({ object: { status } }) =>
        `${status.replicas}/${status.deprecated.v1beta1.updatedReplicas}/${status.deprecated.v1beta1.availableReplicas}`,
    )
    .join(' ');
}

describe('a rollout is briefly reported complete (OCPBUGS-77922)', () => {
  test.each([1, 2, 77, 12345])('on 1.11, with seed %i', async (seed) => {
    const run = await playOk(withObject(deployment(), [roll('md')], on('1.11', { seed })));
    expect(statuses(run)).toContain('2/1/2 2/2/2 2/2/2 3/2/2');
    expect(checks(run)).toEqual(['complete-too-early']);
    expect(run.trace.writes.some(({ note }) => note?.rule.id === 'capi-machinedeployment/status-mixed')).toBe(true);
  });

  test('with other counts and timing', async () => {
    const run = await playOk(
      withObject(deployment({ replicas: 5 }), [roll('md')], on('1.11', { timing: { launch: '7s', boot: '41s' } })),
    );
    expect(statuses(run)).toContain('5/4/5 5/5/5 5/5/5 6/5/5');
  });

  test.each([on('1.10'), on('1.11', { switches: { statusReplicasSource: 'applyReply' } })])(
    'never without the overwrite: %j',
    async (settings) => {
      const run = await playOk(withObject(deployment(), [roll('md')], settings));
      expect(statuses(run)).toContain('2/1/2 3/2/2');
      expect(checks(run)).toEqual([]);
    },
  );
});

test('any rollout ends on the new template, within its surge', async () => {
  const amount = fc.oneof(fc.nat(3), fc.constantFrom('25%', '50%', '100%'));
  const input = fc.record({
    replicas: fc.nat(4),
    maxSurge: amount,
    maxUnavailable: amount,
    capi: fc.constantFrom('1.8', '1.10', '1.11', '1.12'),
  });
  const property = fc.asyncProperty(input, async ({ replicas, capi, ...rollingUpdate }) => {
    const run = await playOk(withObject(deployment({ replicas, strategy: { rollingUpdate } }), [roll('md')], on(capi)));
    expect(
      run.world.cloud
        .instances()
        .filter(({ role }) => !role)
        .map(({ type }) => type),
    ).toEqual(Array(replicas).fill('m5.xlarge'));
    expect(machines(run).map(({ status }) => status.phase)).toEqual(Array(replicas).fill('Running'));
    expect(checks(run)).not.toContain('surge-exceeded');
  });
  await fc.assert(property, seeded(7, 20));
});

test('the v1beta1 and v1beta2 samples make the same rollout', async () => {
  const [old, current] = await Promise.all(
    ['05-clusterctl-v1beta1.yaml', '06-machinedeployment-v1beta2.yaml'].map((name) =>
      playOk({
        cluster: 'cluster-api',
        files: {
          'first.yaml': fixture('samples/05-clusterctl-v1beta1.yaml'),
          'sample.yaml': fixture(`samples/${name}`),
        },
        steps: [
          // The second sample has only the deployment and its infrastructure template.
          `yq 'select(.kind != "MachineDeployment" and .kind != "AWSMachineTemplate") | if .kind == "KubeadmControlPlane" then del(.spec) else . end' first.yaml | oc apply -f -`,
          `sleep 10; yq 'select(.kind != "KubeadmControlPlane")' sample.yaml | oc apply -f -; sleep 10m`,
          `oc patch md finch-md-0 --type=merge -p '{"spec":{"template":{"spec":{"version":"v1.33.1"}}}}'`,
        ],
      }),
    ),
  );
  const story = (run) =>
    run.trace.writes
      .filter(({ kind, verb }) => kind === CapiMachines.id && verb !== 'update')
      .map(({ verb, object, atMs }) => [verb, object.metadata.name, Math.floor(atMs / 1000)]);
  expect(story(old)).toHaveLength(12);
  expect(story(current)).toEqual(story(old));
  expect(sets(current)[0].spec).toEqual(sets(old)[0].spec);
  expect(machines(old)[0].spec).toMatchObject({
    version: 'v1.33.1',
    minReadySeconds: 30,
    deletion: { nodeDrainTimeoutSeconds: 600 },
  });
});

describe.each(['1.10', '1.12'])('on %s', (capi) => {
  test('OnDelete replaces a machine only once it has been deleted and is gone', async () => {
    const steps = [
      `${roll('md')}; sleep 10m`,
      { expect: SPECS, equals: '2 0' },
      'oc delete machine --wait=false $(oc get machine -o jsonpath={.items[0].metadata.name})',
      { expect: 'oc get machine -o name | wc -l', equals: '2', throughout: '25s' },
      { expect: SPECS, equals: '1 1', within: '1m' },
    ];
    const run = await playOk(withObject(deployment({ strategy: { type: 'OnDelete' } }), steps, on(capi)));
    expect(machines(run)).toHaveLength(2);
  });

  // Upstream stamps the new set with the new total before it shares out, so that set's share is nil.
  test('paused in the middle of a rollout, it gives the growth to the old set', async () => {
    const steps = [
      `sleep 1; ${roll('md')}; sleep 5; ${patch('spec: {paused: true}')}; oc scale md md --replicas 10; sleep 5`,
      { expect: SPECS, equals: '10 2' },
    ];
    await playOk(
      withObject(
        deployment({ replicas: 4, strategy: { rollingUpdate: { maxSurge: 2 } } }),
        steps,
        on(capi, { settle: '0' }),
      ),
    );
  });

  test('in-place fields reach the Machines, and leave again, with no rollout', async () => {
    const read = `oc get machine.v1beta1.cluster.x-k8s.io -o jsonpath='{.items[0].metadata.labels.team}/{.items[0].spec.nodeDrainTimeout}'`;
    const steps = [
      patch(
        'spec: {template: {metadata: {labels: {team: a, node-role.kubernetes.io/infra: ""}}, spec: {nodeDrainTimeout: 5m}}}',
      ),
      { expect: read, equals: 'a/5m0s', within: '1s' },
      { expect: 'oc get nodes -l node-role.kubernetes.io/infra -o name | wc -l', equals: '2', within: '1s' },
      patch('spec: {template: {metadata: {labels: {team: null}}, spec: {nodeDrainTimeout: null}}}'),
      { expect: read, equals: '/', within: '1s' },
      { expect: SPECS, equals: '2' },
    ];
    await playOk(withObject(deployment(), steps, on(capi)));
  });

  test('rolloutAfter replaces the machines when its time comes', async () => {
    const steps = [
      patch('spec: {rolloutAfter: "2026-01-01T00:20:00Z"}'),
      { expect: SPECS, equals: '2', throughout: '15m' },
      { expect: SPECS, equals: '2 1', within: '2m' },
    ];
    await playOk(withObject(deployment(), steps, on(capi)));
  });

  test('deleting a deployment takes its sets, Machines, instances and Nodes', async () => {
    const run = await playOk(
      withObject(
        deployment(),
        [
          'oc delete md md',
          { expect: 'oc get ms,machine,awsmachines,nodes -o name', equals: 'node/demo-control-plane' },
        ],
        on(capi),
      ),
    );
    expect(run.world.cloud.instances()).toHaveLength(1);
  });
});

test('going back to a template reuses its set under a new revision, where history is kept', async () => {
  const steps = [`${roll('md')}; sim settle; ${roll('md', 'small')}; sim settle`];
  const revisions = (run) =>
    sets(run)
      .map(
        ({ metadata, spec }) =>
          `${metadata.annotations['machinedeployment.clusters.x-k8s.io/revision']}:${spec.replicas}`,
      )
      .sort();
  const kept = await playOk(withObject(deployment(), steps, on('1.10')));
  expect(revisions(kept)).toEqual(['2:0', '3:2']);
  expect(kept.trace.writes.filter(({ kind, verb }) => kind === CapiMachineSets.id && verb === 'create')).toHaveLength(
    2,
  );
  expect(revisions(await playOk(withObject(deployment(), steps, on('1.11'))))).toEqual(['3:2']);
});

test('the 1.12 planner gets past an unavailable old machine', async () => {
  const steps = [
    `sim node $(oc get machine -o jsonpath={.items[0].status.nodeRef.name}) not-ready; sleep 1; ${roll('md')}; sim settle`,
  ];
  const run = await playOk(withObject(deployment({ replicas: 3 }), steps, on('1.12')));
  expect(run.trace.writes.some(({ note }) => note?.rule.id === 'capi-machinedeployment/deadlock-broken')).toBe(true);
  expect(sets(run).map(({ spec }) => spec.replicas)).toEqual([3]);
});

test('the checks find a surge that is exceeded, and availability that is breached', async () => {
  const noSurge = deployment({ strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } } });
  expect(
    checks(await playOk(withObject(noSurge, [roll('md')], on('1.4', { switches: { deletingMachinesCount: false } })))),
  ).toContain('surge-exceeded');
  const byHand = ['sim hold capi-machinedeployment; oc scale $(oc get ms -o name) --replicas 1'];
  expect(checks(await playOk(withObject(deployment(), byHand)))).toEqual(['availability-breached']);
});

test('old sets share a change in proportion, the largest first', () => {
  const sets = [6, 3, 1].map((spec, index) => ({ name: `s${index}`, spec, status: spec, available: spec }));
  const changes = shareOut(sets, { wanted: 14, surge: 1, unavailable: 0, floor: 14 }, () => 10);
  expect(changes.map(({ set, to }) => [set, to])).toEqual([
    ['s0', 9],
    ['s1', 5],
  ]);
});

// In between, it panics.
test.each(['1.11', '1.14'])('on %s, a paused deployment rolls nothing, but scales', async (capi) => {
  const steps = [
    `${patch('spec: {paused: true}')}; ${roll('md')}; oc scale md md --replicas 3; sleep 5m`,
    { expect: SPECS, equals: '3' },
    patch('spec: {paused: false}'),
    { expect: SPECS, equals: '3 1', within: '1s' },
  ];
  await playOk(withObject(deployment(), steps, on(capi)));
});
