import { describe, expect, test } from 'vitest';
import { AWSMachines } from '../../../src/controllers/cluster-api/api/infrastructure';
import { CapiMachines, CapiMachineSets } from '../../../src/controllers/cluster-api/api/kinds';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { Nodes } from '../../../src/api/kinds/node';
import { capi, mapi, pairRig } from './rig';

const NOTHING = { mapiSets: [], capiSets: [], mapiMachines: [], capiMachines: [], infra: [], instances: [] };

describe.each(['4.19', 'main'])('on %s', (release) => {
  test.each([
    ['MachineAPI', 'Machine API', MapiMachineSets, mapi],
    ['MachineAPI', 'Cluster API', CapiMachineSets, capi],
    ['ClusterAPI', 'Cluster API', CapiMachineSets, capi],
  ])('under %s, deleting the %s set deletes everything', (authority, _, kind: any, named) => {
    const { user, settle, census, trace } = pairRig(authority, release, { replicas: 2 });
    user.delete(kind, named('web'));
    settle();
    expect(census()).toMatchObject(NOTHING);
    expect(census().templates).toHaveLength(release === '4.19' ? 1 : 0);
    expect(trace.findings).toEqual([]);
  });

  test.each(['background', 'orphan', 'foreground'])(
    'under ClusterAPI, %s deletion of the Machine API set replaces its machine exactly once',
    (cascade: any) => {
      const { user, settle, advance, census, trace, machine } = pairRig('ClusterAPI', release);
      const [before, firstWrite] = [census(), trace.writes.length];
      user.delete(MapiMachineSets, mapi('web'), { cascade });
      settle();
      advance(3_600_000);
      const writes = trace.writes.slice(firstWrite);
      const deleter = (kind) =>
        writes.find((write) => write.kind === kind.id && write.object.metadata.deletionTimestamp)!.actor;
      const created = writes.filter(({ kind, verb }) => kind === CapiMachines.id && verb === 'create');
      expect([deleter(MapiMachines), deleter(CapiMachines)]).toEqual(['garbage-collector', 'machine-sync']);
      expect(created.map(({ actor }) => actor)).toEqual(['capi-machineset']);
      expect(census()).toMatchObject({
        mapiSets: [],
        mapiMachines: [],
        capiSets: ['web'],
        capiMachines: [created[0].object.metadata.name],
      });
      expect(census().instances).toHaveLength(1);
      expect(census().instances).not.toEqual(before.instances);
      expect(trace.findings).toMatchObject([
        { check: 'machine-replaced-after-delete', message: expect.stringContaining(machine) },
      ]);
    },
  );

  test.each([
    ['MachineAPI', 'Machine API', MapiMachines, mapi, 'mapi-machine'],
    ['MachineAPI', 'Cluster API', CapiMachines, capi, 'mapi-machine'],
    ['ClusterAPI', 'Cluster API', CapiMachines, capi, 'capi-machine'],
    ['ClusterAPI', 'Machine API', MapiMachines, mapi, 'capi-machine'],
  ])('under %s, deleting the %s Machine deletes the pair', (authority, _, kind: any, named, finisher) => {
    const { user, settle, census, trace, machine } = pairRig(authority, release);
    const [before, firstWrite] = [census(), trace.writes.length];
    user.delete(kind, named(machine));
    settle();
    const { mapiMachines, capiMachines, infra, instances } = census();
    expect([mapiMachines, capiMachines, infra, instances].map((names) => names.length)).toEqual([1, 1, 1, 1]);
    expect([...mapiMachines, ...capiMachines, ...infra]).not.toContain(machine);
    expect(instances).not.toEqual(before.instances);
    const nodeDeletions = trace.writes
      .slice(firstWrite)
      .filter((write) => write.kind === Nodes.id && write.verb === 'delete');
    expect(nodeDeletions.map(({ actor }) => actor)).toEqual([finisher]);
    expect(trace.findings).toEqual([]);
  });
});

test('Machines still under Machine API authority are replaced with the rest', () => {
  const { user, settle, census, migrate, machine } = pairRig('MachineAPI');
  migrate(MapiMachineSets, 'web', 'ClusterAPI');
  user.delete(MapiMachineSets, mapi('web'));
  settle();
  expect(census()).toMatchObject({ mapiMachines: [], capiMachines: [expect.not.stringMatching(machine)] });
});

test('the hypothetical propagation deletes everything', () => {
  const { user, settle, census } = pairRig(
    'ClusterAPI',
    'main',
    { replicas: 3 },
    { migrationPropagatesSetDeletion: true },
  );
  user.delete(MapiMachineSets, mapi('web'));
  settle();
  expect(census()).toMatchObject(NOTHING);
});

test.each(['ClusterAPI', 'MachineAPI'])('the hypothetical detaching keeps Machines under %s running', (authority) => {
  const { user, settle, census, migrate, clock } = pairRig(
    authority,
    'main',
    { replicas: 3 },
    { migrationDetachesMirrors: true },
  );
  migrate(MapiMachineSets, 'web', 'ClusterAPI');
  const before = census();
  user.delete(MapiMachineSets, mapi('web'));
  settle();
  expect(census()).toEqual({ ...before, mapiSets: [] });
  expect(clock.settled).toBe(true);
});

test('a deleting Machine whose mirror is gone loses its sync finalizer, without waiting for the Machine API', () => {
  const { world, user, settle, machine } = pairRig('MachineAPI');
  const sync = world.runners.get('machine-sync')!;
  world.runners.get('mapi-machine')!.hold();
  user.delete(MapiMachines, mapi(machine));
  settle();
  sync.hold();
  for (const kind of [CapiMachines, AWSMachines] as any[])
    user.patch(kind, capi(machine), { metadata: { finalizers: null } });
  sync.resume();
  settle();
  expect(user.get(MapiMachines, mapi(machine)).metadata.finalizers).toEqual(['machine.machine.openshift.io']);
});
