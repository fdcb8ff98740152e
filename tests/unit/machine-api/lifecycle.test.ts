import { describe, expect, test } from 'vitest';
import { conditionOf } from '../../../src/api/conditions';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { Nodes } from '../../../src/api/kinds/node';
import { PodDisruptionBudgets, Pods } from '../../../src/api/kinds/workloads';
import { failWrites } from '../../support/failing';
import { machineRig, NAMESPACE, setManifest } from './rig';

const HOOK = [{ name: 'Backup', owner: 'example' }];

describe.each([
  ['aws', 'demo-worker-us-east-2a', 'm6i.xlarge'],
  ['azure', 'demo-worker-centralus1', 'Standard_D4s_v3'],
  ['gcp', 'demo-worker-a', 'n2-standard-4'],
])('on %s', (platform, setName, type) => {
  test('the cluster starts with three tainted masters and three ready sets', () => {
    const { view, phasesOf, machinesOf, trace } = machineRig({ cluster: 'openshift', platform });
    expect(phasesOf('demo')).toEqual(Array(6).fill('Running'));
    expect(view.list(Nodes).filter(({ spec }) => spec?.taints?.length)).toHaveLength(3);
    expect(view.list(MapiMachineSets).map(({ status }) => status?.availableReplicas)).toEqual([1, 1, 1]);
    expect(machinesOf(setName)[0].metadata.labels!['machine.openshift.io/instance-type']).toBe(type);
    expect(view.get(MapiMachineSets, NAMESPACE, setName)!.metadata.annotations).toMatchObject({
      'machine.openshift.io/vCPU': '4',
      'machine.openshift.io/memoryMb': '16384',
    });
    expect([...trace.notices]).toEqual([]);
  });

  test.each([
    ['invalid', 'Failed'],
    ['quota', 'Failed'],
    ['capacity', platform === 'azure' ? 'Failed' : 'Running'],
  ])('a launch refused as %s for a minute ends %s', (reason: any, phase) => {
    const { world, user, advance, settle, phasesOf } = machineRig({ cluster: 'openshift', platform });
    const end = world.cloud.addFault({ stage: 'launch', reason });
    user.scale(MapiMachineSets, { metadata: { name: setName, namespace: NAMESPACE } }, 2);
    advance(60_000);
    end();
    settle();
    expect(phasesOf(setName).sort()).toEqual([phase, 'Running']);
  });
});

test('a Machine goes through its phases, and takes its instance and Node with it', () => {
  const { start, user, settle, trace, view, world } = machineRig();
  user.scale(MapiMachineSets, start(setManifest('web')), 0);
  settle();
  const phases = trace.writes
    .filter(({ kind }) => kind === MapiMachines.id)
    .map(({ object }: any) => object.status?.phase);
  expect([...new Set(phases)]).toEqual([undefined, 'Provisioning', 'Provisioned', 'Running', 'Deleting']);
  expect([view.list(MapiMachines), view.list(Nodes), world.cloud.instances()]).toEqual([[], [], []]);
});

test('a Machine whose instance vanishes is Failed, and its set does not replace it', () => {
  const { start, world, settle, machinesOf } = machineRig();
  start(setManifest('web'));
  world.cloud.terminate(world.cloud.instances()[0], { actor: 'user' });
  settle();
  expect(machinesOf('web')).toMatchObject([
    { status: { phase: 'Failed', errorMessage: "can't find created instance" } },
  ]);
  expect(machinesOf('web')[0].status).not.toHaveProperty('errorReason');
});

test('hooks hold the drain and the termination in turn, while the set replaces the Machine at once', () => {
  const { start, user, settle, machinesOf, phasesOf, world } = machineRig();
  start(setManifest('web', {}, { lifecycleHooks: { preDrain: HOOK, preTerminate: HOOK } }));
  const [machine] = machinesOf('web');
  const drained = () => conditionOf(user.get(MapiMachines, machine).status?.conditions, 'Drained')?.status;
  user.delete(MapiMachines, machine);
  settle();
  expect([phasesOf('web').sort(), drained()]).toEqual([['Deleting', 'Running'], undefined]);
  user.patch(MapiMachines, machine, { spec: { lifecycleHooks: { preDrain: null } } });
  settle();
  expect([drained(), world.cloud.instances().length]).toEqual(['True', 2]);
  user.patch(MapiMachines, machine, { spec: { lifecycleHooks: { preTerminate: null } } });
  settle();
  expect([phasesOf('web'), world.cloud.instances().length]).toEqual([['Running'], 1]);
});

test.each(['budget', 'annotation'])('a budget blocks the drain without limit, until the %s changes', (remedy) => {
  const { start, user, settle, advance, machinesOf, phasesOf, reasons } = machineRig();
  const set = start(setManifest('web'));
  const labels = { app: 'shop' };
  user.create(Pods, { metadata: { name: 'shop', labels }, spec: { containers: [{ name: 'shop' }] } });
  const budget = user.create(PodDisruptionBudgets, {
    metadata: { name: 'shop' },
    spec: { minAvailable: 1, selector: { matchLabels: labels } },
  });
  settle();
  user.scale(MapiMachineSets, set, 0);
  advance(3_600_000);
  expect(phasesOf('web')).toEqual(['Deleting']);
  expect(reasons()).toContain('DrainRequeued');
  const annotations = { 'machine.openshift.io/exclude-node-draining': '' };
  if (remedy === 'budget') user.delete(PodDisruptionBudgets, budget);
  else user.patch(MapiMachines, machinesOf('web')[0], { metadata: { annotations } });
  settle();
  expect(phasesOf('web')).toEqual([]);
});

test('one control-plane Node drains at a time', () => {
  const { user, view, advance, phasesOf, machinesOf } = machineRig({ cluster: 'openshift' });
  const [first, second] = machinesOf('demo-master');
  user.patch(Nodes, { metadata: first.status!.nodeRef! }, { spec: { unschedulable: true } });
  user.patch(MapiMachines, second, { spec: { lifecycleHooks: null } });
  user.delete(MapiMachines, second);
  advance(300_000);
  expect(phasesOf('demo-master').sort()).toEqual(['Deleting', 'Running', 'Running', 'Running']);
  expect(view.get(Nodes, undefined, second.status!.nodeRef!.name)!.spec!.unschedulable).toBeUndefined();
});

test.each(['4.14', 'main'])('on %s, a Machine is available only after minReadySeconds', (openshift) => {
  const { user, advance, settle } = machineRig({ versions: { openshift } });
  const set = user.create(MapiMachineSets, setManifest('web', { minReadySeconds: 120 }));
  advance(260_000);
  expect(user.get(MapiMachineSets, set).status).toMatchObject({ readyReplicas: 1 });
  expect(user.get(MapiMachineSets, set).status).not.toHaveProperty('availableReplicas');
  settle();
  expect(user.get(MapiMachineSets, set).status!.availableReplicas).toBe(1);
});

test.each([0, 1])('a set adopts the Machines that an orphaning delete left, after %i refusals', (refusals) => {
  const { start, user, settle, machinesOf } = machineRig();
  user.delete(MapiMachineSets, start(setManifest('web')), { cascade: 'orphan' });
  settle();
  const [{ metadata }] = machinesOf('web');
  failWrites('mapi-machineset', ...Array(refusals).fill('adoptOrphan'));
  const set = start(setManifest('web'));
  expect(machinesOf('web')).toMatchObject([
    { metadata: { uid: metadata.uid, ownerReferences: [{ uid: set.metadata.uid }] } },
  ]);
});

test("a later change to a Machine's taints and Node labels reaches its Node", () => {
  const { start, user, settle, machinesOf, view } = machineRig();
  start(setManifest('web'));
  const taints = [{ key: 'gpu', effect: 'NoSchedule' }];
  user.patch(MapiMachines, machinesOf('web')[0], { spec: { taints, metadata: { labels: { pool: 'a' } } } });
  settle();
  expect(view.list(Nodes)).toMatchObject([{ metadata: { labels: { pool: 'a' } }, spec: { taints } }]);
});

test('without admission, malformed objects are reported by the controllers and make no instance', () => {
  const { user, advance, reasons, world } = machineRig();
  user.create(MapiMachineSets, { metadata: { name: 'bare', namespace: NAMESPACE } } as any);
  user.create(MapiMachineSets, setManifest('astray', { selector: { matchLabels: { other: 'x' } } }));
  user.create(MapiMachines, { metadata: { name: 'lone', namespace: NAMESPACE } } as any);
  advance(1000);
  expect(reasons()).toEqual(expect.arrayContaining(['ReconcileError', 'FailedValidate']));
  expect(world.cloud.instances()).toEqual([]);
});

test('the webhooks refuse a stray selector, a changed one, and a hook added during deletion', () => {
  const { user, start, machinesOf } = machineRig({ cluster: 'openshift' });
  const selector = { matchLabels: { other: 'x' } };
  expect(() => start(setManifest('web', { selector }))).toThrow('`selector` does not match template `labels`');
  const set = start(setManifest('web', {}, { providerSpec: { value: { instanceType: '' } } }));
  expect(set.spec.template!.spec!.providerSpec!.value!.instanceType).toBe('m5.large');
  expect(() => user.patch(MapiMachineSets, set, { spec: { selector } })).toThrow('selector is immutable');
  const machine = user.delete(MapiMachines, machinesOf('web')[0]);
  expect(() => user.patch(MapiMachines, machine, { spec: { lifecycleHooks: { preDrain: HOOK } } })).toThrow(
    'are immutable',
  );
});

test('a Machine that loses its cluster label is refused behind the pause gate too', () => {
  const { start, user, advance, machinesOf, reasons } = machineRig({ cluster: 'openshift-tech-preview' });
  start(setManifest('web'));
  const labels = { 'machine.openshift.io/cluster-api-cluster': null };
  expect(reasons()).not.toContain('FailedValidate');
  user.patch(MapiMachines, machinesOf('web')[0], { metadata: { labels } });
  advance(1000);
  expect(reasons()).toContain('FailedValidate');
});
