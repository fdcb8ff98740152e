import { expect, test } from 'vitest';
import { conditionOf } from '../../../src/api/conditions';
import { served, stored } from '../../../src/api/kind';
import { CapiMachines, Clusters, MachineDeployments } from '../../../src/controllers/cluster-api/api/kinds';
import { CapiHealthChecks } from '../../../src/controllers/cluster-api/api/health-check';
import { isDeleting } from '../../../src/api/object';
import { withWorkers } from './cluster-api-rig';

const MINUTE = 60_000;

function spec(more: Record<string, any> = {}) {
  const unhealthyNodeConditions = [{ type: 'Ready', status: 'False', timeoutSeconds: 300 }];
  const selector = { matchLabels: { 'cluster.x-k8s.io/cluster-name': 'demo' } };
  return { clusterName: 'demo', selector, checks: { unhealthyNodeConditions }, ...more };
}

function checked(triggerIf: Record<string, any> = {}, settings: Record<string, any> = {}) {
  const rig = withWorkers({}, settings);
  const { user, view, workers } = rig;
  const check = user.create(CapiHealthChecks, {
    metadata: { name: 'workers' },
    spec: spec({ remediation: { triggerIf } }),
  });
  rig.settle();
  const current = (index: number) => view.get(CapiMachines, 'default', workers[index].metadata.name);
  return {
    ...rig,
    status: () => user.get(CapiHealthChecks, check).status,
    remediated: () => workers.map((_, index) => !current(index) || isDeleting(current(index)!)),
    marks: (index: number, type: string) => {
      const { conditions, deprecated } = current(index)!.status!;
      return [conditions, deprecated?.v1beta1?.conditions].map((list) => conditionOf(list, type)?.status);
    },
  };
}

test('it marks an unhealthy Machine in both lists of conditions, and the MachineSet replaces it', () => {
  const { world, setReady, advance, settle, marks, remediated, status } = checked();
  const sets = world.runners.get('capi-machineset')!;
  sets.hold();
  setReady(0, 'False');
  advance(4.9 * MINUTE);
  expect(marks(0, 'HealthCheckSucceeded')).toEqual(['True', 'True']);
  advance(MINUTE);
  expect([...marks(0, 'HealthCheckSucceeded'), ...marks(0, 'OwnerRemediated')]).toEqual(Array(4).fill('False'));
  expect(remediated()).toEqual([false, false, false]);
  sets.resume();
  settle();
  expect(remediated()).toEqual([true, false, false]);
  expect(status()).toMatchObject({ expectedMachines: 3, currentHealthy: 3 });
});

test('maxInFlight lets one unhealthy Machine go at a time', () => {
  const { user, view, setReady, advance, settle, remediated } = checked();
  user.patch(MachineDeployments, view.list(MachineDeployments)[0], { spec: { remediation: { maxInFlight: 1 } } });
  for (const index of [0, 1]) setReady(index, 'False');
  advance(5 * MINUTE + 5000);
  expect(remediated().filter(Boolean)).toHaveLength(1);
  settle();
  expect(remediated()).toEqual([true, true, false]);
});

test.each(['1.10', '1.12'])('on %s an old set leaves its unhealthy Machine to the rollout, marked outdated', (capi) => {
  const { user, view, setReady, advance, remediated, marks, world } = checked({}, { versions: { capi } });
  const sets = world.runners.get('capi-machineset')!;
  sets.hold();
  const rollout = { strategy: { type: 'OnDelete', rollingUpdate: null } };
  const spec: any = { rollout, template: { spec: { version: 'v1.99.0' } } };
  user.patch(MachineDeployments, view.list(MachineDeployments)[0], { spec });
  setReady(0, 'False');
  advance(6 * MINUTE);
  sets.resume();
  advance(10 * MINUTE);
  expect([...remediated(), marks(0, 'UpToDate')[0]]).toEqual([false, false, false, 'False']);
});

test('a set that remediates also updates its other Machines in that reconcile', () => {
  const { world, user, view, trace, setReady, advance } = checked();
  const sets = world.runners.get('capi-machineset')!;
  sets.hold();
  setReady(0, 'False');
  const template = { metadata: { labels: { team: 'a' } } };
  user.patch(MachineDeployments, view.list(MachineDeployments)[0], { spec: { template } });
  advance(6 * MINUTE);
  sets.resume();
  advance(1000);
  const { reconcile } = trace.writes.find(({ note }) => note?.rule.id.endsWith('/remediated'))!;
  const labelled = trace.writes.filter((write) => write.reconcile === reconcile && write.object.metadata.labels?.team);
  expect(labelled.filter(({ kind }) => kind === CapiMachines.id)).toHaveLength(3);
});

test.each([
  [{ unhealthyLessThanOrEqualTo: '66%' }, false],
  [{ unhealthyLessThanOrEqualTo: 2 }, true],
  [{ unhealthyInRange: '[3-3]' }, false],
  [{ unhealthyInRange: '[1-2]', unhealthyLessThanOrEqualTo: 0 }, true],
])('with two of three unhealthy, %j remediates: %s', (triggerIf, goes) => {
  const { setReady, advance, remediated, status } = checked(triggerIf);
  setReady(0, 'False');
  setReady(1, 'False');
  advance(5.2 * MINUTE);
  expect(remediated()).toEqual([goes, goes, false]);
  expect(conditionOf(status()?.conditions, 'RemediationAllowed')?.status).toBe(goes ? 'True' : 'False');
});

test('annotations ask for remediation, or exempt from it, and a paused Cluster holds it back', () => {
  const { user, workers, advance, remediated, marks } = checked();
  const cluster = { metadata: { name: 'demo', namespace: 'default' } };
  const remediate = { 'cluster.x-k8s.io/remediate-machine': '' };
  user.patch(Clusters, cluster, { spec: { paused: true } });
  user.patch(CapiMachines, workers[0], { metadata: { annotations: remediate } });
  user.patch(CapiMachines, workers[1], {
    metadata: { annotations: { ...remediate, 'cluster.x-k8s.io/skip-remediation': '' } },
  });
  advance(MINUTE);
  expect(marks(0, 'HealthCheckSucceeded')).toEqual(['True', 'True']);
  user.patch(Clusters, cluster, { spec: { paused: false } });
  advance(MINUTE);
  expect(remediated()).toEqual([true, false, false]);
});

test('the startup timeout runs from when the instance is up', () => {
  const { world, user, view, clock, advance } = checked();
  world.cloud.addFault({ stage: 'join' });
  user.scale(MachineDeployments, view.list(MachineDeployments)[0], 4);
  const startMs = clock.nowMs;
  advance(12 * MINUTE);
  const marked = world.engine.trace.writes.find(({ note }) => note?.rule.id === 'capi-healthcheck/handed-over');
  expect(marked!.atMs - startMs).toBeGreaterThan(10 * MINUTE + 19_000);
});

test('two checks that disagree do not fight', () => {
  const { user, setReady, advance, marks, trace } = checked({ unhealthyLessThanOrEqualTo: 0 });
  user.create(CapiHealthChecks, { metadata: { name: 'lenient' }, spec: spec({ checks: {} }) });
  setReady(0, 'False');
  advance(5.1 * MINUTE);
  const writes = trace.writes.length;
  advance(1000);
  expect([trace.writes.length, ...marks(0, 'HealthCheckSucceeded')]).toEqual([writes, 'False', 'False']);
});

test('v1beta1 converts to what is stored, and back', () => {
  const old = {
    apiVersion: 'cluster.x-k8s.io/v1beta1',
    spec: {
      maxUnhealthy: '40%',
      nodeStartupTimeout: '15m0s',
      unhealthyConditions: [{ type: 'Ready', status: 'False', timeout: '5m0s' }],
    },
  };
  const version = CapiHealthChecks.versions[1];
  const converted = stored(CapiHealthChecks, version, old as any);
  expect(converted.spec).toEqual({
    checks: { ...spec().checks, nodeStartupTimeoutSeconds: 900 },
    remediation: { triggerIf: { unhealthyLessThanOrEqualTo: '40%' } },
  });
  expect(served(CapiHealthChecks, version, converted)).toEqual(old);
});

test('with a remediation template, it makes a request in place of asking the owner, and withdraws it', () => {
  const { user, view, world, workers, setReady, advance } = checked();
  const [check] = view.list(CapiHealthChecks);
  const type = { apiVersion: 'remediation.example.com/v1', kind: 'RebootTemplate' };
  const requests = world.api.catalog.ensure({ ...type, kind: 'Reboot' });
  const reason = () =>
    conditionOf(view.require(CapiMachines, workers[0]).status!.conditions, 'ExternallyRemediated')?.reason;
  user.patch(CapiHealthChecks, check, { spec: { remediation: { templateRef: { ...type, name: 'reboot' } } } });
  setReady(0, 'False');
  advance(6 * MINUTE);
  expect(reason()).toBe('RemediationTemplateNotFound');
  user.create(world.api.catalog.ensure(type), {
    metadata: { name: 'reboot' },
    spec: { template: { spec: { tries: 2 } } },
  });
  advance(MINUTE);
  expect(reason()).toBe('WaitingForRemediation');
  expect(view.list(requests)).toMatchObject([{ metadata: { name: workers[0].metadata.name }, spec: { tries: 2 } }]);
  setReady(0, 'True');
  advance(MINUTE);
  expect(view.list(requests)).toEqual([]);
  expect(isDeleting(view.require(CapiMachines, workers[0]))).toBe(false);
});

test.each([
  ['1.8', 2],
  ['1.9', 1],
])('on %s, of two unhealthy Machines of which the deferred one recovers, %i go', (capi, gone) => {
  // Another fault of 1.8 would let both go at once.
  const switches = { handsOverDeletingMachines: false };
  const { user, view, workers, setReady, advance } = checked({}, { versions: { capi }, switches });
  user.patch(MachineDeployments, view.list(MachineDeployments)[0], { spec: { remediation: { maxInFlight: 1 } } });
  for (const index of [0, 1]) setReady(index, 'False');
  advance(5 * MINUTE + 5000);
  const deferred = [0, 1].filter((index) => !isDeleting(view.require(CapiMachines, workers[index])));
  expect(deferred).toHaveLength(1);
  setReady(deferred[0], 'True');
  advance(5 * MINUTE);
  expect(workers.filter(({ metadata }) => !view.get(CapiMachines, 'default', metadata.name))).toHaveLength(gone);
});
