import { expect, test } from 'vitest';
import { CapiMachines, CapiMachineSets } from '../../../src/controllers/cluster-api/api/kinds';
import { AWSMachineTemplates } from '../../../src/controllers/cluster-api/api/infrastructure';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { machineRig, setManifest } from '../machine-api/rig';
import { capi, mapi, pairRig } from './rig';

const MAPI_KEY = 'machine.openshift.io/delete-machine';
const CAPI_KEY = 'cluster.x-k8s.io/delete-machine';

test.each([
  ['Machine API key on the Cluster API Machine', MAPI_KEY, 'capi', 'ClusterAPI', 'ignored', 'ignored'],
  ['Cluster API key on the Cluster API Machine', CAPI_KEY, 'capi', 'ClusterAPI', 'honoured', 'honoured'],
  ['Machine API key on an authoritative Machine API Machine', MAPI_KEY, 'mapi', 'MachineAPI', 'ignored', 'honoured'],
  ['Machine API key on a Machine API mirror', MAPI_KEY, 'mapi', 'ClusterAPI', 'erased', 'denied'],
])('when a Cluster API set shrinks: the %s', (_, key, side, authority, ...expected) => {
  const outcomeOf = (release: string, markOlder: boolean) => {
    const { user, settle, census, migrate, machine: older } = pairRig(authority, release, { deletePolicy: 'Oldest' });
    user.scale(
      ...((authority === 'MachineAPI' ? [MapiMachineSets, mapi('web')] : [CapiMachineSets, capi('web')]) as [any, any]),
      2,
    );
    settle();
    migrate(MapiMachineSets, 'web', 'ClusterAPI');
    const marked = census().capiMachines.find((name) => (name === older) === markOlder)!;
    const [kind, target]: any = side === 'mapi' ? [MapiMachines, mapi(marked)] : [CapiMachines, capi(marked)];
    try {
      user.patch(kind, target, { metadata: { annotations: { [key]: 'true' } } });
    } catch (error: any) {
      return error.message.includes("'machine-api-machine-vap' denied request") ? 'denied' : error.message;
    }
    settle();
    if (!user.get(kind, target).metadata.annotations?.[key]) return 'erased';
    user.scale(CapiMachineSets, capi('web'), 1);
    settle();
    expect(census().capiMachines).toHaveLength(1);
    return census().capiMachines.includes(marked) ? 'ignored' : 'honoured';
  };
  // Mirrors without status tie, so one marked Machine may go by chance. A key counts only if either would.
  const outcomes = ['4.19', '4.20'].map((release) => {
    const outcome = outcomeOf(release, false);
    return outcome === 'honoured' ? outcomeOf(release, true) : outcome;
  });
  expect(outcomes).toEqual(expected);
});

const EDITS = {
  'Machine API Machine': [
    'ClusterAPI',
    MapiMachines,
    mapi,
    { lifecycleHooks: { preDrain: [{ name: 'a', owner: 'b' }] } },
  ],
  'Cluster API Machine': ['MachineAPI', CapiMachines, capi, { failureDomain: 'us-east-2c' }],
  'Machine API set': ['ClusterAPI', MapiMachineSets, mapi, { replicas: 5 }],
  'Cluster API set': ['MachineAPI', CapiMachineSets, capi, { replicas: 5 }],
};

test.each([
  ['Machine API Machine', '4.19', '4.20'],
  ['Cluster API Machine', '4.20', '4.21'],
  ['Machine API set', '4.21', '4.22'],
  ['Cluster API set', '4.21', '4.22'],
])('an edit to a mirror %s is reverted on %s, and refused on %s', (mirror, reverts, refuses) => {
  const [authority, kind, named, spec] = EDITS[mirror];
  const targetIn = (rig) => named(mirror.endsWith('set') ? 'web' : rig.machine);
  const old = pairRig(authority, reverts);
  const before = old.user.get(kind, targetIn(old)).spec;
  old.user.patch(kind, targetIn(old), { spec });
  old.settle();
  expect(old.user.get(kind, targetIn(old)).spec).toEqual(before);
  expect([...old.trace.notices].join()).toContain('was reverted: it is a mirror');
  const locked = pairRig(authority, refuses);
  expect(() => locked.user.patch(kind, targetIn(locked), { spec })).toThrow(
    'This is because status.authoritativeAPI is set to',
  );
});

test('scaling a mirror passes admission, and is reverted', () => {
  const { user, settle, census } = pairRig('ClusterAPI');
  user.scale(MapiMachineSets, mapi('web'), 4);
  settle();
  expect([user.get(MapiMachineSets, mapi('web')).spec.replicas, census().instances.length]).toEqual([1, 1]);
});

test.each([
  ['4.20', undefined, undefined],
  ['4.21', 1, 'Running'],
])('on %s, mirrors show the count %s and the phase %s, and masters have none', (openshift, count, phase) => {
  const { view } = machineRig({ cluster: 'openshift-tech-preview', versions: { openshift } });
  expect(view.list(CapiMachineSets).map(({ status }) => status?.replicas)).toEqual([count, count, count]);
  expect(view.list(CapiMachines).map(({ status }) => status?.phase)).toEqual([phase, phase, phase]);
});

test.each([{ platform: 'azure' }, { versions: { openshift: '4.18' } }])('there are no mirrors with %o', (settings) => {
  expect(machineRig({ cluster: 'openshift-tech-preview', ...settings }).view.list(CapiMachineSets)).toEqual([]);
});

test('a new instance type gives the mirror a new template, and the old one goes', () => {
  const { user, settle, census } = pairRig('MachineAPI');
  const before = census().templates;
  user.patch(MapiMachineSets, mapi('web'), {
    spec: { template: { spec: { providerSpec: { value: { instanceType: 'm5.xlarge' } } } } },
  });
  settle();
  const { name } = user.get(CapiMachineSets, capi('web')).spec.template.spec.infrastructureRef;
  expect(census().templates).toEqual([name]);
  expect(before).not.toEqual([name]);
  expect(user.get(AWSMachineTemplates, capi(name)).spec!.template!.spec!.instanceType).toBe('m5.xlarge');
});

test('hooks cross as annotations, and come back as hooks', () => {
  const { user, settle, migrate, machine } = pairRig('MachineAPI');
  const lifecycleHooks = { preTerminate: [{ name: 'Backup', owner: 'example' }] };
  user.patch(MapiMachines, mapi(machine), { spec: { lifecycleHooks } });
  settle();
  migrate(MapiMachines, machine, 'ClusterAPI');
  expect(user.get(CapiMachines, capi(machine)).metadata.annotations).toMatchObject({
    'pre-terminate.delete.hook.machine.cluster.x-k8s.io/Backup': 'example',
  });
  expect(user.get(MapiMachines, mapi(machine)).spec.lifecycleHooks).toEqual(lifecycleHooks);
});

test('admission on main guards namesakes, busy Machines and fields that cannot be converted', () => {
  const { user, advance, machinesOf, world } = pairRig('MachineAPI');
  const { spec } = user.get(CapiMachineSets, capi('web'));
  expect(() => user.create(CapiMachineSets, { ...capi('web'), spec })).toThrow('in an un-paused state');
  user.create(CapiMachineSets, { ...capi('other'), spec: { ...spec, replicas: 0 } });
  expect(() => user.create(MapiMachineSets, setManifest('other'))).toThrow('with the same name already exists');
  expect(() =>
    user.patch(CapiMachineSets, capi('other'), { spec: { template: { spec: { version: 'v1.33.0' } } } }),
  ).toThrow('spec.template.spec.version is a forbidden field');
  world.cloud.addFault({ stage: 'launch', reason: 'capacity' });
  user.create(MapiMachineSets, setManifest('slow'));
  advance(5000);
  expect(() => user.patch(MapiMachines, machinesOf('slow')[0], { spec: { authoritativeAPI: 'ClusterAPI' } })).toThrow(
    'when machine is in Provisioning phase',
  );
});

test.each([
  ['4.19', false],
  ['4.20', true],
])("on %s, a Failed Machine's error message survives the pause gate: %s", (openshift, survives) => {
  const { start, machinesOf } = machineRig({ cluster: 'openshift-tech-preview', versions: { openshift } });
  start(setManifest('web', {}, { providerSpec: { value: { instanceType: 'm5.nosuchsize' } } }));
  const { phase, errorMessage } = machinesOf('web')[0].status!;
  expect([phase, errorMessage !== undefined]).toEqual(['Failed', survives]);
});

test.each([
  ['system:serviceaccount:openshift-cluster-api:capi-controllers', true],
  ['system:serviceaccount:openshift-machine-api:machine-api-controllers', true],
  ['system:serviceaccount:openshift-machine-api:cluster-autoscaler-operator', false],
  [undefined, false],
])('the lock on a mirror goes by the user name, not by the controller: %s', (username, admitted) => {
  const client = pairRig('ClusterAPI').world.api.client({ actor: 'machineset-sync' }, undefined, { username });
  const write = () => client.patch(MapiMachineSets, mapi('web'), { spec: { replicas: 5 } });
  if (admitted) expect(write().spec.replicas).toBe(5);
  else expect(write).toThrow("'machine-api-machine-set-vap' denied request");
});
