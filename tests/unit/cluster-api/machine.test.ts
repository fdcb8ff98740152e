import { expect, test } from 'vitest';
import { CapiMachines } from '../../../src/controllers/cluster-api/api/kinds';
import { bundledScenario } from '../../../src/scenario/bundled';
import { scalable, withObject } from '../../support/cluster-api';
import { play, playOk } from '../../support/play';

const set = (spec = {}, machine = {}) => scalable('MachineSet', 'ms', { replicas: 1, ...spec }, machine);
/** The last release that reconciles as soon as it is woken. */
const PROMPT = { versions: { capi: '1.12' } };
const PICK = 'M=$(oc get machine -o name)';
const STAGE = `oc get $M -o jsonpath='{.status.conditions[?(@.type=="Deleting")].reason}'`;
const PHASE = 'oc get machine -o jsonpath={.items[0].status.phase}';

test("a Machine's phases follow the scenario's timing", async () => {
  const run = await playOk(withObject(set(), [], { ...PROMPT, timing: { launch: '50s', boot: '2m' } }));
  const changes = run.trace.writes.filter(
    ({ kind, object, previous }: any) => kind === CapiMachines.id && object.status?.phase !== previous?.status?.phase,
  );
  expect(changes.map(({ object, atMs }: any) => [object.status.phase, Math.floor(atMs / 1000)])).toEqual([
    ['Provisioning', 0],
    ['Provisioned', 50],
    ['Running', 170],
  ]);
});

test('deletion waits at each hook, and the replacement waits for the Machine to be gone', async () => {
  const [preDrain, preTerminate] = ['pre-drain', 'pre-terminate'].map(
    (stage) => `${stage}.delete.hook.machine.cluster.x-k8s.io/test`,
  );
  const run = await playOk(
    withObject(
      set(),
      [
        `${PICK}; oc annotate $M ${preDrain}=me ${preTerminate}=me; oc delete $M --wait=false; sleep 20m`,
        { expect: STAGE, equals: 'WaitingForPreDrainHook' },
        { expect: 'oc get nodes | grep -c SchedulingDisabled || true', equals: '0' },
        `oc annotate $M ${preDrain}-`,
        { expect: STAGE, equals: 'WaitingForPreTerminateHook' },
        { expect: 'oc get nodes | grep -c SchedulingDisabled', equals: '1' },
        `oc annotate $M ${preTerminate}-`,
        { expect: STAGE, equals: 'WaitingForInfrastructureDeletion' },
        { expect: 'test "$(oc get machine -o name)" = $M', throughout: '29s' },
        { expect: PHASE, equals: 'Provisioning', within: '2s' },
      ],
      PROMPT,
    ),
  );
  expect(run.trace.findings.map(({ check }) => check)).toEqual(['deletion-stuck']);
});

test('a Machine that has no Node yet waits at its pre-terminate hook too', async () => {
  await playOk(
    withObject(set({ replicas: 0 }), [
      `oc scale ms ms --replicas 1; sleep 5; ${PICK}`,
      'oc annotate $M pre-terminate.delete.hook.machine.cluster.x-k8s.io/test=me; oc delete $M --wait=false; sleep 5',
      { expect: STAGE, equals: 'WaitingForPreTerminateHook' },
    ]),
  );
});

test('deletion waits for volumes until their timeout', async () => {
  await playOk(
    withObject(
      set({}, { nodeVolumeDetachTimeout: '2m' }),
      [
        `${PICK}; oc patch node $(oc get $M -o jsonpath={.status.nodeRef.name}) --subresource=status --type=merge -p 'status: {volumesAttached: [{name: disk}]}'`,
        'oc delete $M --wait=false',
        { expect: STAGE, equals: 'WaitingForVolumeDetach', throughout: '110s' },
        { expect: STAGE, equals: 'WaitingForInfrastructureDeletion', within: '35s' },
      ],
      PROMPT,
    ),
  );
});

test('the paused annotation stops even deletion', async () => {
  await playOk(
    withObject(set(), [
      `${PICK}; oc annotate $M cluster.x-k8s.io/paused=; oc delete $M --wait=false; sleep 5m`,
      { expect: PHASE, equals: 'Running' },
      'oc annotate $M cluster.x-k8s.io/paused-; oc wait $M --for=delete --timeout=31s',
    ]),
  );
});

test('a paused Cluster stops its sets', async () => {
  const pause = (paused) => `oc patch cluster demo --type=merge -p 'spec: {paused: ${paused}}'`;
  const count = 'oc get machine -o name | wc -l';
  await playOk(
    withObject(set(), [
      `${pause(true)}; oc scale ms ms --replicas 2`,
      { expect: count, equals: '1', throughout: '1m' },
      pause(false),
      { expect: count, equals: '2', within: '1s' },
    ]),
  );
});

test.each([
  ['1.10', 'Failed'],
  ['1.11', 'Running'],
])('on %s, a Machine whose instance has vanished is %s', async (capi, phase) => {
  const steps = [
    'sim instance terminate $(oc get machine -o jsonpath={.items[0].metadata.name}); sleep 15m',
    { expect: PHASE, equals: phase },
    {
      expect: 'oc get node "$(oc get machine -o jsonpath={.items[0].status.nodeRef.name})" --ignore-not-found',
      equals: '',
    },
  ];
  await playOk(withObject(set(), steps, { versions: { capi } }));
});

test('a set whose template is missing creates nothing, and says so', async () => {
  const infrastructureRef = {
    apiVersion: 'infrastructure.cluster.x-k8s.io/v1beta2',
    kind: 'AWSMachineTemplate',
    name: 'absent',
  };
  const run = await playOk(
    withObject(set({}, { infrastructureRef }), [{ expect: 'oc get machine -o name', equals: '', throughout: '5s' }], {
      settle: '0',
    }),
  );
  expect([...run.trace.notices].join()).toContain('no AWSMachineTemplate absent');
});

test('a restored cluster keeps its Machines, and is given their instances and Nodes', async () => {
  const saved = await playOk(withObject(set({ replicas: 2 }), ['oc get awsmachinetemplates,ms,machine -o yaml']));
  const run = await playOk({
    cluster: 'cluster-api',
    start: '2026-01-01T05:00:00Z',
    files: { 'saved.yaml': saved.steps[1].stdout },
    steps: ['sim load -f saved.yaml; sleep 20m', 'oc get machine --no-headers; oc get nodes -o name'],
  });
  expect(run.steps[1].stdout.match(/Running +5h/g)).toHaveLength(2);
  expect(run.steps[1].stdout.match(/node\/ip-/g)).toHaveLength(2);
  expect(
    run.trace.writes.filter(
      ({ actor, verb, kind }) => actor !== 'user' && verb !== 'update' && kind === CapiMachines.id,
    ),
  ).toEqual([]);
});

test.each([1, 2, 3])("the ignored delete annotation gives the report's table, with seed %i", async (seed) => {
  const run = await play({ ...bundledScenario('delete-annotation-ignored'), seed });
  expect(run.steps[2].stdout).toMatch(/annotated\n {2}deletePolicy: Oldest\n$/);
  expect(run.steps[3].stdout).toMatch(/NAME +CLUSTER +NODENAME +PROVIDERID +PHASE +AGE +VERSION\n/);
  expect(run.steps[3].stdout).toMatch(/azure:\S+ +Deleting +95m/);
  expect(run.steps[3].stdout).toMatch(/azure:\S+ +Running +41m/);
  expect(run.trace.findings.map(({ check }) => check)).toEqual(['marked-machine-spared']);
  expect(run.ok).toBe(true);
});

test.each([
  ['1.10', 'Failed'],
  ['1.12', 'Running'],
])('on %s a Machine whose instance vanishes gets no other, and is %s', async (capi, phase) => {
  const steps = [
    `${PICK}; sim instance terminate $(basename $M); sleep 15m`,
    { expect: PHASE, equals: phase },
    { expect: 'oc get awsmachines -o jsonpath={..failureReason}', equals: 'UpdateError' },
  ];
  await playOk(withObject(set(), steps, { versions: { capi } }));
});
