import { expect, onTestFinished, test } from 'vitest';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../../../src/controllers/cluster-api/api/kinds';
import { CapiHealthChecks } from '../../../src/controllers/cluster-api/api/health-check';
import { AWSMachines } from '../../../src/controllers/cluster-api/api/infrastructure';
import { Nodes } from '../../../src/api/kinds/node';
import { Deployments, Pods } from '../../../src/api/kinds/workloads';
import { failWrites, interceptWrites } from '../../support/failing';
import { withWorkers } from '../workloads/cluster-api-rig';
import { template } from '../workloads/rig';

const MINUTE = 60_000;
const uids = (objects) => objects.map(({ metadata }) => metadata.uid);
const ownersOf = (objects) =>
  objects.map(({ metadata }) => metadata.ownerReferences?.find((owner) => owner.controller)?.uid);

function withDeployment(machineSpec = {}, settings = {}) {
  const rig = withWorkers(machineSpec, settings);
  const [deployment] = rig.view.list(MachineDeployments);
  const edit = (spec) => {
    rig.user.patch(MachineDeployments, deployment, { spec });
    rig.settle();
  };
  const sizes = () =>
    rig.view
      .table(CapiMachineSets)
      .inCreationOrder()
      .map(({ spec }) => spec.replicas);
  /** The owner's controller would delete its dependents too, so it is held until the garbage collector has won. */
  const orphan = (kind, owner) => {
    const controller = rig.world.runners.get(`capi-${kind.kind.toLowerCase()}`)!;
    controller.hold();
    rig.user.delete(kind, owner, { cascade: 'orphan' });
    rig.settle();
    controller.resume();
    rig.settle();
  };
  return {
    ...rig,
    orphan,
    deployment,
    edit,
    sizes,
    roll: (version, more = {}) => edit({ ...more, template: { spec: { version } } }),
  };
}

test('a new set adopts the Machines that an orphan deletion left, and creates none', () => {
  const { user, view, settle, deployment, workers, orphan } = withDeployment();
  const [set] = view.list(CapiMachineSets);
  orphan(MachineDeployments, deployment);
  orphan(CapiMachineSets, set);
  const heir = user.create(CapiMachineSets, { metadata: { name: 'heir' }, spec: set.spec });
  settle();
  expect(uids(view.list(CapiMachines))).toEqual(uids(workers));
  expect(ownersOf(view.list(CapiMachines))).toEqual(Array(3).fill(heir.metadata.uid));
});

test('a new deployment adopts every set that an orphan deletion left, and deletes them when it goes', () => {
  const { user, view, settle, deployment, roll, orphan } = withDeployment({}, { versions: { capi: '1.10' } });
  roll('v1.33.9');
  const { spec } = user.get(MachineDeployments, deployment);
  orphan(MachineDeployments, deployment);
  const heir = user.create(MachineDeployments, { metadata: { name: deployment.metadata.name }, spec });
  settle();
  expect(ownersOf(view.list(CapiMachineSets))).toEqual([heir.metadata.uid, heir.metadata.uid]);
  user.delete(MachineDeployments, heir);
  settle();
  expect([view.list(CapiMachineSets), view.list(CapiMachines)]).toEqual([[], []]);
});

test('a deployment that is paused from the start creates no set', () => {
  const { user, view, settle, deployment } = withDeployment();
  const { clusterName, template } = deployment.spec;
  const paused = user.create(MachineDeployments, {
    metadata: { name: 'paused' },
    spec: { clusterName, paused: true, template: { spec: template.spec } } as any,
  });
  settle();
  expect(view.ownedBy(CapiMachineSets, paused)).toEqual([]);
});

test('under OnDelete, an old set creates no Machine, and a pause leaves both sets as they are', () => {
  const { user, view, settle, world, workers, roll, edit, sizes } = withDeployment();
  roll('v1.33.9', { rollout: { strategy: { type: 'OnDelete', rollingUpdate: null } } });
  const deployments = world.runners.get('capi-machinedeployment')!;
  deployments.hold();
  user.delete(CapiMachines, workers[0]);
  settle();
  expect([sizes(), view.list(CapiMachines).length]).toEqual([[3, 0], 2]);
  deployments.resume();
  settle();
  edit({ paused: true, replicas: 6 });
  expect(sizes()).toEqual([2, 1]);
});

test('a paused deployment whose new set is complete empties the old one', () => {
  const { user, view, settle, roll, edit, sizes } = withDeployment({}, { versions: { capi: '1.10' } });
  roll('v1.33.9');
  edit({ paused: true });
  user.scale(CapiMachineSets, view.table(CapiMachineSets).inCreationOrder()[0], 1);
  settle();
  expect(sizes()).toEqual([0, 3]);
});

test('a set copies a label and marks its Machines outdated in one pass', () => {
  const { view, world, user, settle, deployment } = withDeployment({}, { versions: { capi: '1.11' } });
  const [set] = view.list(CapiMachineSets);
  world.runners.get('capi-machinedeployment')!.hold();
  user.patch(MachineDeployments, deployment, { spec: { template: { spec: { version: 'v1.33.9' } } } });
  user.patch(CapiMachineSets, set, { spec: { template: { metadata: { labels: { tier: 'gold' } } } } });
  settle();
  const seen = view
    .list(CapiMachines)
    .map(({ metadata, status }) => [
      metadata.labels!.tier,
      status!.conditions!.find(({ type }) => type === 'UpToDate')!.status,
    ]);
  expect(seen).toEqual(Array(3).fill(['gold', 'False']));
});

test('a set replaces all its unhealthy Machines at once', () => {
  const { user, view, world, settle, advance, workers, setReady } = withDeployment();
  const checks = { unhealthyNodeConditions: [{ type: 'Ready', status: 'False', timeoutSeconds: 30 }] };
  const selector = { matchLabels: { 'cluster.x-k8s.io/cluster-name': 'demo' } };
  user.create(CapiHealthChecks, { metadata: { name: 'all' }, spec: { clusterName: 'demo', selector, checks } } as any);
  const sets = world.runners.get('capi-machineset')!;
  sets.hold();
  for (const index of [0, 1]) setReady(index, 'False');
  settle();
  sets.resume();
  advance(20);
  expect(workers.map((machine) => !!user.get(CapiMachines, machine).metadata.deletionTimestamp)).toEqual([
    true,
    true,
    false,
  ]);
  settle();
  expect(view.list(CapiMachines).map(({ status }) => status?.phase)).toEqual(Array(3).fill('Running'));
});

test('a Machine that a user writes gets its finalizer, if need be at the second try', () => {
  const { user, settle, workers } = withDeployment();
  failWrites('capi-machine', 'ensureFinalizer');
  user.create(AWSMachines, { metadata: { name: 'own' }, spec: { instanceType: 'm5.large' } });
  const { clusterName, infrastructureRef } = workers[0].spec;
  const bootstrap = { dataSecretName: 'own' };
  const spec = { clusterName, bootstrap, infrastructureRef: { ...infrastructureRef, name: 'own' } };
  const machine = user.create(CapiMachines, { metadata: { name: 'own' }, spec });
  settle();
  expect(user.get(CapiMachines, machine)).toMatchObject({
    metadata: { finalizers: ['machine.cluster.x-k8s.io'] },
    status: { phase: 'Running' },
  });
});

test.each([
  [0, 'capi-machine'],
  [10, 'cloud-node-lifecycle'],
])('with a timeout of %i s for deleting a Node, three refusals leave it to %s', (nodeDeletionTimeoutSeconds, actor) => {
  const { user, settle, trace, workers } = withDeployment({ deletion: { nodeDeletionTimeoutSeconds } });
  let refused = 0;
  onTestFinished(interceptWrites((site) => site === 'capi-machine deleteNode' && ++refused <= 3));
  user.delete(CapiMachines, workers[0]);
  settle();
  expect(trace.writes.filter(({ kind, verb }) => kind === Nodes.id && verb === 'delete')).toMatchObject([{ actor }]);
});

test.each(['30s', '2m'])(
  'before v1.10.2, a Machine deleted before it is linked leaves a Node, which goes once the instance has, after %s',
  (terminate) => {
    const { user, view, world, advance, settle, deployment, workers, trace } = withDeployment(
      {},
      { timing: { terminate }, versions: { capi: '1.8' } },
    );
    user.scale(MachineDeployments, deployment, 4);
    advance(1000);
    const provider = world.runners.get('capi-infrastructure')!;
    provider.hold();
    settle();
    const late = view.list(CapiMachines).find(({ status }) => !status?.nodeRef)!;
    expect(view.list(Nodes)).toHaveLength(workers.length + 2);
    user.scale(MachineDeployments, deployment, 3);
    advance(1000);
    provider.resume();
    settle();
    const [machineGone, nodeGone] = [CapiMachines, Nodes].map(({ id }) =>
      trace.writes.find(({ kind, verb }) => kind === id && verb === 'delete')!,
    );
    expect([machineGone.object.metadata.uid, nodeGone.actor]).toEqual([late.metadata.uid, 'cloud-node-lifecycle']);
    expect(view.list(Nodes)).toHaveLength(workers.length + 1);
  },
);

test('a Machine that is deleted as its Node joins still labels that Node, and deletes it', () => {
  const { user, view, world, advance, settle, deployment, trace } = withDeployment();
  user.scale(MachineDeployments, deployment, 4);
  advance(MINUTE);
  const machines = world.runners.get('capi-machine')!;
  machines.hold();
  settle();
  user.scale(MachineDeployments, deployment, 3);
  advance(1000);
  machines.resume();
  settle();
  const gone = trace.writes.find(({ kind, verb }) => kind === Nodes.id && verb === 'delete')!;
  expect([gone.actor, gone.object.metadata.annotations]).toEqual([
    'capi-machine',
    expect.objectContaining({ 'cluster.x-k8s.io/cluster-name': 'demo' }),
  ]);
  expect(view.list(CapiMachines)).toHaveLength(3);
});

test.each([
  ['1.8', false],
  ['1.9', true],
  ['1.11', true],
  ['1.12', false],
])('on Cluster API %s, a drain waits out its 20 seconds though the Node changes: %s', (capi, pauses) => {
  const { user, view, advance, workers } = withDeployment({}, { versions: { capi } });
  const spec = {
    replicas: 1,
    selector: { matchLabels: { app: 'web' } },
    template: template('web', { terminationGracePeriodSeconds: 2 }),
  };
  user.create(Deployments, { metadata: { name: 'web' }, spec });
  advance(1000);
  const name = view.list(Pods)[0].spec.nodeName!;
  const machine = workers.find(({ status }) => status!.nodeRef!.name === name)!;
  const terminating = () => !!view.get(AWSMachines, 'default', machine.metadata.name)!.metadata.deletionTimestamp;
  user.delete(CapiMachines, machine);
  advance(5000);
  user.patch(Nodes, { metadata: { name } }, { metadata: { labels: { touched: 'yes' } } });
  advance(14_000);
  expect(terminating()).toBe(!pauses);
  advance(2000);
  expect(terminating()).toBe(true);
});
