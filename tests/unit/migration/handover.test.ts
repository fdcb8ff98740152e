import { expect, test } from 'vitest';
import { isTrue } from '../../../src/api/conditions';
import { CapiMachines, CapiMachineSets } from '../../../src/controllers/cluster-api/api/kinds';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { restore } from '../../../src/cluster/restore';
import { machineRig, sample, setManifest } from '../machine-api/rig';
import { capi, mapi, pairRig } from './rig';

/** Moves the set and its Machine there and back, and checks after each move who is paused. */
function roundTrip(rig: ReturnType<typeof pairRig>) {
  const before = rig.census();
  for (const to of ['ClusterAPI', 'MachineAPI']) {
    for (const [mapiKind, capiKind, name] of [
      [MapiMachineSets, CapiMachineSets, 'web'],
      [MapiMachines, CapiMachines, rig.machine],
    ] as any) {
      rig.migrate(mapiKind, name, to);
      const [{ status }, counterpart]: any = [rig.user.get(mapiKind, mapi(name)), rig.user.get(capiKind, capi(name))];
      expect({
        authority: status.authoritativeAPI,
        synchronized: isTrue(status.conditions, 'Synchronized'),
        paused: [isTrue(status.conditions, 'Paused'), isTrue(counterpart.status.conditions, 'Paused')],
      }).toEqual({ authority: to, synchronized: true, paused: [to === 'ClusterAPI', to === 'MachineAPI'] });
      expect(rig.census()).toEqual(before);
    }
  }
  expect(rig.phasesOf('web')).toEqual(['Running']);
}

test.each(['4.19', '4.20', '4.21', 'main'])(
  'on %s, a set and a Machine move there and back with one instance',
  (release) => {
    roundTrip(pairRig('MachineAPI', release));
  },
);

test.each([
  'machineset-sync',
  'machine-sync',
  'machineset-migration',
  'machine-migration',
  'mapi-machineset',
  'mapi-machine',
  'capi-machineset',
  'capi-machine',
  'capi-infrastructure',
])(
  'the round trip survives a restart of %s after any one of its writes',
  (controller) => {
    let crashes = 0;
    for (let crashed = true; crashed; crashes += Number(crashed)) {
      const rig = pairRig('MachineAPI');
      rig.world.runners.get(controller)!.process.disturbWrite(crashes + 1, { effect: 'crash' });
      roundTrip(rig);
      crashed = rig.trace.reconciles.some(({ error }) => error === 'the controller was restarted');
    }
    expect(crashes).toBeGreaterThan(1);
  },
  30_000,
);

test('a sync controller with a late view does not pause a set that has moved on', () => {
  const rig = pairRig('MachineAPI');
  // As `sim lag` does for controllers that share a cache.
  for (const name of ['machineset-sync', 'machineset-migration'])
    rig.world.runners.get(name)!.process.cache.lag(MapiMachineSets.id, 5000);
  roundTrip(rig);
});

test.each([
  ['4.19', true],
  ['4.20', false],
])('on %s, the Machine API makes a Machine for a new Cluster API set: %s', (release, races) => {
  const { trace, census } = pairRig('ClusterAPI', release);
  const made = trace.writes.some(
    ({ actor, verb, key }) => actor === 'mapi-machineset' && verb === 'create' && key.includes('/web-'),
  );
  expect(made).toBe(races);
  expect(census().instances).toHaveLength(1);
  expect(census().mapiMachines).toEqual(census().capiMachines);
});

test.each(['create', 'load'])('a migrated set without its counterpart gives one instance, by %s', (how) => {
  const { world, user, settle, view, phasesOf } = machineRig({ cluster: 'openshift-tech-preview' });
  const object = sample('11-migrated-machineset.json');
  if (how === 'create') user.create(MapiMachineSets, object);
  else restore(world, user, [{ kind: MapiMachineSets, object }]);
  settle();
  expect(world.cloud.instances().filter(({ machine }) => machine.startsWith('plover'))).toMatchObject([
    { type: 'c6i.2xlarge', zone: 'us-east-2b' },
  ]);
  expect(view.get(CapiMachineSets, 'openshift-cluster-api', object.metadata.name)!.status!.readyReplicas).toBe(1);
  expect(phasesOf('plover')).toEqual(['Running']);
});

test('a set with taints cannot be converted, and so does not migrate', () => {
  const { start, user, settle } = machineRig({ cluster: 'openshift-tech-preview' });
  const set = start(setManifest('web', { replicas: 0 }, { taints: [{ key: 'gpu', effect: 'NoSchedule' }] }));
  user.patch(MapiMachineSets, set, { spec: { authoritativeAPI: 'ClusterAPI' } });
  settle();
  expect(user.get(MapiMachineSets, set).status).toMatchObject({
    authoritativeAPI: 'MachineAPI',
    conditions: expect.arrayContaining([
      expect.objectContaining({ type: 'Synchronized', status: 'False', reason: 'FailedToConvertMAPIMachineSetToCAPI' }),
    ]),
  });
});

test.each([
  ['4.20.0-ec.6', false],
  ['4.21', true],
])('on %s, an ownerless Machine stays synchronized under Cluster API: %s', (release, synchronized) => {
  const { user, settle, migrate } = pairRig('MachineAPI', release, { replicas: 0 });
  const { template } = setManifest('lone').spec;
  const machine = user.create(MapiMachines, {
    ...template,
    metadata: { ...template.metadata, ...mapi('lone').metadata },
  });
  settle();
  migrate(MapiMachines, 'lone', 'ClusterAPI');
  expect(isTrue(user.get(MapiMachines, machine).status!.conditions, 'Synchronized')).toBe(synchronized);
});

test('on 4.19, a set that turns Migrating before its last edit is synchronized never changes hands', () => {
  const { world, user, migrate, settle } = pairRig('MachineAPI', '4.19', { replicas: 0 });
  const sync = world.runners.get('machineset-sync')!;
  sync.hold();
  migrate(MapiMachineSets, 'web', 'ClusterAPI');
  sync.resume();
  settle();
  expect(user.get(MapiMachineSets, mapi('web')).status?.authoritativeAPI).toBe('Migrating');
});
