import { describe, expect, test } from 'vitest';
import { conditionOf } from '../../../src/api/conditions';
import { CapiMachines, CapiMachineSets } from '../../../src/controllers/cluster-api/api/kinds';
import { AWSMachines, AWSMachineTemplates } from '../../../src/controllers/cluster-api/api/infrastructure';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { divergences } from '../../../src/explore/selfcheck/convergence';
import { explain } from '../../../src/explore/selfcheck/known-faults';
import { setManifest } from '../machine-api/rig';
import { capi, mapi, pairRig } from './rig';

const synchronized = (object) => conditionOf(object.status.conditions, 'Synchronized');
const typed = (instanceType: string) => ({ providerSpec: { value: { instanceType } } });

/** Removes an object behind the controllers' backs. */
function destroy({ user }, kind, object) {
  user.patch(kind, object, { metadata: { finalizers: null } });
  user.delete(kind, object);
}

/** Does each kind of damage while the sync is held, and expects it to put everything back. */
function expectRepair(rig, controller: string, damage: ((rig) => void)[], [kind, name]: [any, string]) {
  const counts = () => Object.values<string[]>(rig.census()).map(({ length }) => length);
  const [before, sync] = [counts(), rig.world.runners.get(controller)];
  sync.hold();
  for (const harm of damage) harm(rig);
  rig.advance(100);
  sync.resume();
  rig.settle();
  const { metadata, status } = rig.user.get(kind, mapi(name));
  expect([counts(), synchronized({ status })?.status, status.synchronizedGeneration]).toEqual([
    before,
    'True',
    metadata.generation,
  ]);
  expect(rig.clock.settled).toBe(true);
}

describe("a set's mirror is put right", () => {
  const templateOf = ({ view }) => view.list(AWSMachineTemplates)[0];
  const stray = (name: string) => (rig) => {
    const { metadata, spec } = templateOf(rig);
    rig.user.create(AWSMachineTemplates, { metadata: { ...capi(name).metadata, labels: metadata.labels }, spec });
  };
  const DAMAGE = {
    'the template is deleted': (rig) => rig.user.delete(AWSMachineTemplates, templateOf(rig)),
    'a template is left over': stray('web-x'),
    'and another': stray('web-y'),
    'the mirror is removed': (rig) => destroy(rig, CapiMachineSets, capi('web')),
    'its status is wrong': ({ user }) => user.patchStatus(CapiMachineSets, capi('web'), { replicas: 7 }),
    'the record is lost': ({ user }) => user.patchStatus(MapiMachineSets, mapi('web'), { synchronizedGeneration: 0 }),
    'the finalizers are taken off': ({ user }) => {
      user.patch(MapiMachineSets, mapi('web'), { metadata: { finalizers: null } });
      user.patch(CapiMachineSets, capi('web'), { metadata: { finalizers: ['cluster.x-k8s.io/machineset'] } });
    },
  };

  test.for<[string, (keyof typeof DAMAGE)[]]>([
    ['main', ['the template is deleted']],
    ['main', ['a template is left over', 'and another', 'the template is deleted']],
    ['main', ['a template is left over', 'the record is lost']],
    ['main', ['the template is deleted', 'its status is wrong']],
    ['main', ['the template is deleted', 'the record is lost']],
    ['main', ['a template is left over', 'the mirror is removed']],
    ['4.19', ['the mirror is removed']],
    ['main', ['the finalizers are taken off']],
  ])('on %s, when %j', ([release, damage]) => {
    const rig = pairRig('MachineAPI', release, { replicas: 0 });
    expectRepair(
      rig,
      'machineset-sync',
      damage.map((name) => DAMAGE[name]),
      [MapiMachineSets, 'web'],
    );
    expect(rig.user.get(CapiMachineSets, capi('web')).metadata.finalizers).toContain(
      'sync.machine.openshift.io/finalizer',
    );
  });
});

describe("a Machine's mirror is put right", () => {
  const DAMAGE = {
    'the AWSMachine is removed': (rig) => destroy(rig, AWSMachines, capi(rig.machine)),
    'the AWSMachine has another type': ({ world, machine }) =>
      world.installer.patch(AWSMachines, capi(machine), { spec: { instanceType: 'm5.xlarge' } }),
    'the mirror is removed': (rig) => destroy(rig, CapiMachines, capi(rig.machine)),
    'the Machine gets a label': ({ user, machine }) =>
      user.patch(MapiMachines, mapi(machine), { metadata: { labels: { tier: 'gold' } } }),
  };

  test.for<[string, (keyof typeof DAMAGE)[]]>([
    ['main', ['the AWSMachine is removed']],
    ['4.19', ['the AWSMachine is removed', 'the Machine gets a label']],
    ['main', ['the AWSMachine has another type']],
    ['4.19', ['the AWSMachine is removed', 'the mirror is removed']],
  ])('on %s, when %j', ([release, damage]) => {
    const rig = pairRig('MachineAPI', release);
    const { instances } = rig.census();
    expectRepair(
      { ...rig, user: rig.world.installer },
      'machine-sync',
      damage.map((name) => DAMAGE[name]),
      [MapiMachines, rig.machine],
    );
    expect([rig.census().instances, rig.user.get(AWSMachines, capi(rig.machine)).spec!.instanceType]).toEqual([
      instances,
      'm5.large',
    ]);
  });
});

test('a Cluster API set whose template is missing is not Synchronized', () => {
  const { user, view, settle } = pairRig('ClusterAPI', 'main', { replicas: 0 });
  user.delete(AWSMachineTemplates, view.list(AWSMachineTemplates)[0]);
  user.patch(CapiMachineSets, capi('web'), { metadata: { labels: { touched: 'yes' } } });
  settle(60_000);
  expect(synchronized(user.get(MapiMachineSets, mapi('web')))).toMatchObject({
    status: 'False',
    reason: 'FailedToGetCAPIInfraResources',
  });
});

test('a Machine does not start to migrate until it is Synchronized', () => {
  const { world, user, settle, machine, migrate } = pairRig('MachineAPI');
  const authority = () => user.get(MapiMachines, mapi(machine)).status!.authoritativeAPI;
  const sync = world.runners.get('machine-sync')!;
  sync.hold();
  user.patchStatus(MapiMachines, mapi(machine), { conditions: [] });
  migrate(MapiMachines, machine, 'ClusterAPI');
  expect(authority()).toBe('MachineAPI');
  sync.resume();
  settle();
  expect(authority()).toBe('ClusterAPI');
});

test.each(['4.19', 'main'])('on %s, a Machine that is edited while Migrating stays so', (release) => {
  const { world, user, settle, machine, migrate } = pairRig('MachineAPI', release);
  const oldSide = world.runners.get('mapi-machine')!;
  oldSide.hold();
  migrate(MapiMachines, machine, 'ClusterAPI');
  world.installer.patch(MapiMachines, mapi(machine), { spec: typed('m5.xlarge') });
  oldSide.resume();
  settle();
  expect(user.get(MapiMachines, mapi(machine)).status!.authoritativeAPI).toBe('Migrating');
  expect(explain(divergences(world), world).known).toEqual(['migrating-deadlock']);
});

test('the Machines that survive the orphan deletion of a mirror fail every sync, until it is back', () => {
  const { world, user, view, settle, start, clock } = pairRig('ClusterAPI', 'main', { replicas: 3 });
  // A Machine survives if the set has gone before the sync can restore its owner.
  const sync = world.runners.get('machine-sync')!;
  sync.hold();
  user.delete(MapiMachineSets, mapi('web'), { cascade: 'orphan' });
  settle();
  sync.resume();
  settle();
  expect(new Set(view.list(MapiMachines).map((machine) => synchronized(machine)?.status))).toEqual(new Set(['True']));
  expect(explain(divergences(world), world)).toEqual({ known: ['mirror-has-no-owner'], unexplained: [] });
  start(setManifest('web', { authoritativeAPI: 'ClusterAPI', replicas: 3 }, { authoritativeAPI: 'ClusterAPI' }));
  expect([clock.settled, view.list(MapiMachines).some(({ metadata }) => !metadata.ownerReferences)]).toEqual([
    true,
    false,
  ]);
});

test('the foreground deletion of a mirror replaces Machines that are out of step without end', () => {
  const { world, user, advance, machine, trace } = pairRig('ClusterAPI', 'main', { replicas: 2 });
  user.delete(CapiMachines, capi(machine));
  advance(15_000);
  user.delete(MapiMachineSets, mapi('web'), { cascade: 'foreground' });
  advance(3 * 60_000);
  expect(trace.writes.filter(({ kind, verb }) => kind === CapiMachines.id && verb === 'create').length).toBeGreaterThan(
    10,
  );
  expect(explain(divergences(world), world).known).toEqual(['mirror-deletion-never-ends']);
});
