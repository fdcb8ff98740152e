import { expect, onTestFinished, test } from 'vitest';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../../../src/controllers/cluster-api/api/kinds';
import { ConfigMaps } from '../../../src/api/kinds/core';
import { AWSMachines } from '../../../src/controllers/cluster-api/api/infrastructure';
import { MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { Nodes } from '../../../src/api/kinds/node';
import { WriteClient } from '../../../src/api/write-client';
import { interceptWrites } from '../../support/failing';
import { makeWorld } from '../../support/world';
import { MINUTE, named, withSets } from '../autoscaler/cluster';
import { mapi, pairRig } from '../migration/rig';
import { withWorkers } from '../workloads/cluster-api-rig';

/** Acts once, after the controller has read and before its write arrives. The test fails if that write never comes. */
function comeBetween(site: string, act: () => unknown) {
  let came = false;
  const stop = interceptWrites((reached) => {
    if (reached !== site || came) return false;
    came = true;
    act();
    return false;
  });
  onTestFinished(() => {
    stop();
    expect(came).toBe(true);
  });
}

const taintsOf = (c) => c.view.list(Nodes)[0].spec.taints?.map(({ key }) => key);
const addTaint = (c) =>
  c.user.patch(Nodes, c.view.list(Nodes)[0], { spec: { taints: [{ key: 'mine', effect: 'PreferNoSchedule' }] } });
const errors = ({ trace }, controller: string) =>
  trace.reconciles.filter((reconcile) => reconcile.controller === controller).flatMap(({ error }) => error ?? []);

test('the client for writing gives no way to read', () => {
  const client = new WriteClient(makeWorld().user);
  expect(Reflect.ownKeys(client)).toEqual([]);
  expect(['get', 'view', 'api'].filter((name) => name in client)).toEqual([]);
});

test("the autoscaler's patch of the replicas undoes a change that came after its read", () => {
  const c = withSets({ a: [0, 0, 5] });
  comeBetween('autoscaler setSize', () => c.user.scale(MapiMachineSets, named('a'), 4));
  c.start();
  c.fill('a', 1);
  c.advance(MINUTE);
  expect(c.replicas('a')).toBe(1);
});

test('removals that start together each lower the replicas', () => {
  const c = withSets({ a: [3, 0, 3] });
  c.start(['--scale-down-unneeded-time=30s']);
  c.advance(MINUTE);
  const sizes = c.trace.writes
    .filter(({ actor, kind }) => actor === 'autoscaler' && kind === MapiMachineSets.id)
    .map(({ object }: any) => object.spec.replicas);
  expect(sizes).toEqual([2, 1, 0]);
});

test.each(['autoscaler', 'autoscaler-node-deletion'])('%s tries a taint again after a conflict', (chart) => {
  const c = withSets({ a: [1, 0, 3] });
  const key = chart === 'autoscaler' ? 'DeletionCandidateOfClusterAutoscaler' : 'ToBeDeletedByClusterAutoscaler';
  let sinceMs = Infinity;
  comeBetween(`${chart} updateNode`, () => {
    sinceMs = c.clock.nowMs;
    addTaint(c);
  });
  c.start(['--scale-down-unneeded-time=30s']);
  for (let ms = 0; ms < MINUTE && c.clock.nowMs < sinceMs + 1000; ms += 100) c.advance(100);
  expect(taintsOf(c)?.slice(0, 2)).toEqual(['mine', key]);
});

test('the node lifecycle controller keeps a taint that came after its read', () => {
  const c = withSets({ a: [1, 0, 3] });
  comeBetween('node-lifecycle patchNodeTaints', () => addTaint(c));
  c.user.patch(Nodes, c.view.list(Nodes)[0], { spec: { unschedulable: true } });
  c.settle();
  expect(taintsOf(c)).toEqual(['mine', 'node.kubernetes.io/unschedulable']);
  expect(errors(c, 'node-lifecycle')).toEqual([]);
});

test('the garbage collector does not bring back a finalizer that went after its read', () => {
  const c = makeWorld();
  const map = c.user.create(ConfigMaps, { metadata: { name: 'owner', finalizers: ['example.com/a'] } });
  const finalizers = ['example.com/b', 'orphan'];
  c.user.patch(ConfigMaps, map, { metadata: { finalizers: ['example.com/a', 'example.com/b'] } });
  comeBetween('garbage-collector patchObject', () => c.user.patch(ConfigMaps, map, { metadata: { finalizers } }));
  c.user.delete(ConfigMaps, map, { cascade: 'orphan' });
  c.settle();
  expect(c.user.get(ConfigMaps, map).metadata.finalizers).toEqual(['example.com/b']);
  expect(errors(c, 'garbage-collector')).toEqual([]);
});

test.each([
  ['capi-machine', CapiMachines],
  ['capi-machineset', CapiMachineSets],
  ['capi-machinedeployment', MachineDeployments],
  ['capi-infrastructure', AWSMachines],
])('%s keeps a condition that came after its read', (controller, kind: any) => {
  const c = withWorkers();
  const object = (): any => c.view.list(kind)[0];
  const statusOf = (type: string) => object().status.conditions.find((one) => one.type === type)?.status;
  comeBetween(`${controller} patchStatusConditions`, () =>
    c.user.patchStatus(kind, object(), {
      conditions: [...object().status.conditions, { type: 'Mine', status: 'True' }],
    }),
  );
  const before = errors(c, controller);
  c.user.patch(kind, object(), { metadata: { annotations: { 'cluster.x-k8s.io/paused': '' } } });
  c.settle();
  expect([statusOf('Mine'), statusOf('Paused')]).toEqual(['True', 'True']);
  expect(errors(c, controller)).toEqual(before);
});

test('a sync whose cache is slowed acts on the authority that it sees', () => {
  const c = pairRig('MachineAPI', 'main');
  c.world.runners.get('machineset-sync')!.process.cache.lag(MapiMachineSets.id, MINUTE);
  c.user.patchStatus(MapiMachineSets, mapi('web'), { authoritativeAPI: 'Migrating' });
  c.world.runners.get('machineset-migration')!.hold();
  const scaled = () => {
    c.user.scale(CapiMachineSets, c.view.list(CapiMachineSets)[0], 5);
    c.advance(1000);
    return c.view.list(CapiMachineSets)[0].spec.replicas;
  };
  c.advance(100);
  expect(scaled()).toBe(1);
  c.advance(MINUTE);
  expect(scaled()).toBe(5);
});
