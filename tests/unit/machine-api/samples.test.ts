import { expect, test } from 'vitest';
import { MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { Nodes } from '../../../src/api/kinds/node';
import { restore } from '../../../src/cluster/restore';
import { machineRig, NAMESPACE, sample, setManifest } from './rig';

test('the AWS set runs two machines, beside its edited copy whose machines fail', () => {
  const { start, user, settle, phasesOf, machinesOf, reasons } = machineRig();
  start(sample('01-aws-machineset-get.yaml'));
  const copy = start(sample('13-edited-copy-bad-type.yaml'));
  expect(phasesOf('heron-7k2qd')).toEqual(['Running', 'Running']);
  expect(copy).toMatchObject({
    metadata: { annotations: { 'machine.openshift.io/vCPU': '4' } },
    status: { replicas: 0 },
  });
  expect(reasons()).toContain('FailedUpdate');
  user.scale(MapiMachineSets, copy, 1);
  settle();
  const [failed] = machinesOf('heron-7k2qd-badtype');
  expect(failed.status).toMatchObject({ phase: 'Failed', errorReason: 'InvalidConfiguration' });
  expect(failed.spec.providerID).toBeUndefined();
  expect(failed.metadata.labels).not.toHaveProperty(['machine.openshift.io/instance-type']);
});

test('the Azure set gets its capacity from the size name, and its Nodes their label, taint and zone', () => {
  const { start, view } = machineRig();
  const set = start(sample('03-azure-machineset.yaml'));
  expect(set.metadata.annotations).toMatchObject({
    'machine.openshift.io/vCPU': '4',
    'machine.openshift.io/memoryMb': '16384',
  });
  const node = {
    metadata: { labels: { 'node-role.kubernetes.io/infra': '', 'topology.kubernetes.io/zone': 'westeurope-2' } },
    spec: { taints: [{ key: 'node-role.kubernetes.io/infra', effect: 'NoSchedule' }] },
  };
  expect(view.list(Nodes)).toMatchObject([node, node, node]);
});

test('the GCP set stays at zero until it is scaled', () => {
  const { start, user, settle, view } = machineRig();
  const set = start(sample('04-gcp-machineset.yaml'));
  expect(view.list(Nodes)).toEqual([]);
  user.scale(MapiMachineSets, set, 1);
  settle();
  expect(view.list(Nodes)).toMatchObject([
    { metadata: { labels: { pool: 'batch' } }, status: { capacity: { cpu: '8' } } },
  ]);
});

test('a vSphere set runs at the size that it states, with a notice', () => {
  const { start, view, trace } = machineRig();
  const value = { kind: 'VSphereMachineProviderSpec', instanceType: null, numCPUs: 12, memoryMiB: 24576 };
  const set = start(setManifest('web', {}, { providerSpec: { value } }));
  expect(set.metadata.annotations!['machine.openshift.io/memoryMb']).toBe('24576');
  expect(view.list(Nodes)[0].status!.capacity!.cpu).toBe('12');
  expect([...trace.notices].join()).toContain('VSphereMachineProviderSpec has no simulated cloud');
});

test.each([true, false])('restored Machines keep their ages and their Nodes (Nodes in the file: %s)', (withNodes) => {
  const { world, user, settle, view, machinesOf } = machineRig({ start: '2026-03-02T10:00:00Z' });
  const { items } = sample('02-must-gather-list.yaml');
  const kept = items.filter(({ kind }) => withNodes || kind !== 'Node');
  restore(
    world,
    user,
    kept.map((object) => ({ kind: world.api.catalog.of(object), object })),
  );
  settle();
  const summary = ({ metadata, status }) => [
    metadata.name,
    metadata.creationTimestamp,
    status.phase,
    status.nodeRef?.name,
  ];
  expect(machinesOf('otter').map(summary)).toEqual(items.filter(({ kind }) => kind === 'Machine').map(summary));
  expect([world.cloud.instances().length, view.list(Nodes).length]).toEqual([3, 3]);
  user.scale(MapiMachineSets, { metadata: { name: 'otter-x4m9p-worker-eu-west-1a', namespace: NAMESPACE } }, 1);
  settle();
  expect(machinesOf('otter-x4m9p-worker-eu-west-1a').map(({ metadata }) => metadata.name.slice(-5))).toEqual(['8xv2k']);
});
