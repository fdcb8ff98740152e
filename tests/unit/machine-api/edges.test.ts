import { expect, test } from 'vitest';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { Nodes } from '../../../src/api/kinds/node';
import { pairRig, mapi } from '../migration/rig';
import { machineRig, NAMESPACE, setManifest } from './rig';

const larger = { template: { spec: { providerSpec: { value: { instanceType: 'm5.2xlarge' } } } } };
const cpuOf = ({ metadata }) => metadata.annotations['machine.openshift.io/vCPU'];

test('a set that does not see its new Machine within ten seconds warns, and creates another', () => {
  const { world, user, advance, machinesOf, reasons } = machineRig();
  world.runners.get('mapi-machineset')!.process.cache.lag(MapiMachines.id, 15_000);
  user.create(MapiMachineSets, setManifest('web', { replicas: 1 }) as any);
  advance(11_000);
  expect([machinesOf('web').length, reasons()]).toEqual([2, expect.arrayContaining(['ReconcileError'])]);
});

test('a Node gets no labels while two Machines claim it, nor while it is being deleted', () => {
  const { world, user, view, advance, start, machinesOf, trace } = machineRig();
  start(setManifest('web', { replicas: 1 }));
  const [[machine], [node]] = [machinesOf('web'), view.list(Nodes)];
  const label = (value: string) => {
    user.patch(MapiMachines, machine, { spec: { metadata: { labels: { tier: value } } } });
    advance(1000);
    return user.get(Nodes, node).metadata.labels!.tier;
  };
  expect(label('one')).toBe('one');
  world.runners.get('mapi-machine')!.hold();
  const rival = user.create(MapiMachines, { metadata: { name: 'rival', namespace: NAMESPACE }, spec: machine.spec });
  expect(label('two')).toBe('one');
  expect(trace.logs.at(-1)!.text).toContain('expected 1 machine, got 2');
  user.patch(Nodes, node, { metadata: { finalizers: ['example.com/hold'] } });
  user.delete(Nodes, node);
  user.delete(MapiMachines, rival);
  expect(label('three')).toBe('one');
});

test('a set that is being deleted gets no new capacity', () => {
  const { user, settle, start } = machineRig();
  const set = start(setManifest('web', { replicas: 0 }));
  user.patch(MapiMachineSets, set, { metadata: { finalizers: ['example.com/hold'] } });
  user.delete(MapiMachineSets, set);
  user.patch(MapiMachineSets, set, { spec: larger });
  settle();
  expect(cpuOf(user.get(MapiMachineSets, set))).toBe('2');
});

test.each([
  ['nothing', '8'],
  ['paused', '2'],
])('when the capacity annotator skips %s, a paused set of a new type has %s CPUs', (mapiCapacitySkips, cpu) => {
  const { world, user, settle, migrate } = pairRig('MachineAPI', '4.19', { replicas: 0 }, { mapiCapacitySkips });
  migrate(MapiMachineSets, 'web', 'ClusterAPI');
  world.runners.get('machineset-sync')!.hold();
  user.patch(MapiMachineSets, mapi('web'), { spec: larger });
  settle();
  expect(cpuOf(user.get(MapiMachineSets, mapi('web')))).toBe(cpu);
});

test('a deletion is noticed though a resync of that Machine was already waiting', () => {
  const { world, user, advance, settle, start, machinesOf } = machineRig();
  const set = start(setManifest('web', { replicas: 1 }));
  const controller = world.runners.get('mapi-machine')!;
  advance(60_000);
  controller.hold();
  advance(10 * 60_000);
  user.scale(MapiMachineSets, set, 0);
  advance(1000);
  controller.resume();
  settle();
  expect(machinesOf('web')).toEqual([]);
});
