import fc from 'fast-check';
import { expect, test } from 'vitest';
import { served, stored } from '../../../src/api/kind';
import { CapiMachineSets, MachineDeployments } from '../../../src/controllers/cluster-api/api/kinds';
import { ConfigMaps, Namespaces } from '../../../src/api/kinds/core';
import { mergePatch, patchBetween } from '../../../src/api/merge-patch';
import { parseQuantity } from '../../../src/api/quantity';
import { Replay } from '../../../src/api/replay';
import { scalable } from '../../support/cluster-api';
import { makeWorld } from '../../support/world';

function withSet() {
  const rig = makeWorld();
  const set = rig.user.create(
    CapiMachineSets,
    stored(CapiMachineSets, CapiMachineSets.versions[1], scalable('MachineSet', 'ms') as any, undefined, rig.profile),
  );
  return { ...rig, set };
}

test('generation moves with the spec and with deletion, and a no-op write moves nothing', () => {
  const { user, set, trace } = withSet();
  const labelled = user.patch(CapiMachineSets, set, {
    metadata: { labels: { a: 'b' }, finalizers: ['example.com/x'] },
  });
  const writes = trace.writes.length;
  expect(user.patch(CapiMachineSets, set, { metadata: { labels: { a: 'b' } }, status: { replicas: 9 } })).toBe(
    labelled,
  );
  expect(trace.writes).toHaveLength(writes);
  const generations = [
    labelled,
    user.patchStatus(CapiMachineSets, set, { replicas: 1 }),
    user.scale(CapiMachineSets, set, 5),
    user.delete(CapiMachineSets, set),
  ];
  expect(generations.map(({ metadata }) => metadata.generation)).toEqual([1, 1, 2, 3]);
});

test('a stale update conflicts', () => {
  const { user, set } = withSet();
  user.scale(CapiMachineSets, set, 5);
  expect(() => user.update(CapiMachineSets, set)).toThrow(/the object has been modified/);
});

test('servers keep their objects apart', () => {
  const { user, world } = makeWorld();
  world.api.addServer('other', 'somewhere');
  user.on('other').create(Namespaces, { metadata: { name: 'default' } });
  user.on('other').create(ConfigMaps, { metadata: { name: 'a' } });
  expect([user.view.list(ConfigMaps).length, world.api.view('other').list(ConfigMaps).length]).toEqual([0, 1]);
});

test('a replay shows any moment, forwards and backwards', () => {
  const { user, set, trace } = withSet();
  const start = trace.writes.length;
  user.scale(CapiMachineSets, set, 5);
  user.delete(CapiMachineSets, set);
  const replay = new Replay(trace.writes);
  const replicasAt = (offset) =>
    replay
      .seek(start + offset)
      .view('management')
      .get(CapiMachineSets, 'default', 'ms')?.spec.replicas;
  expect([2, 0, 1, -1, 1].map(replicasAt)).toEqual([undefined, 2, 5, undefined, 5]);
});

test('conversion moves values between the API versions, and loses none', () => {
  const old: any = scalable(
    'MachineDeployment',
    'md',
    {
      minReadySeconds: 5,
      revisionHistoryLimit: 3,
      strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%', deletePolicy: 'Oldest' } },
    },
    { nodeDrainTimeout: '10m0s' },
  );
  old.status = {
    replicas: 3,
    readyReplicas: 2,
    conditions: [{ type: 'Ready' }],
    v1beta2: { readyReplicas: 1, conditions: [{ type: 'Available' }] },
  };
  const current = stored(MachineDeployments, MachineDeployments.versions[1], old, undefined, makeWorld().profile);
  expect(current.spec).toMatchObject({
    deletion: { order: 'Oldest' },
    template: { spec: { minReadySeconds: 5, deletion: { nodeDrainTimeoutSeconds: 600 } } },
  });
  expect(current.status).toEqual({
    replicas: 3,
    readyReplicas: 1,
    conditions: [{ type: 'Available' }],
    deprecated: { v1beta1: { readyReplicas: 2, conditions: [{ type: 'Ready' }] } },
  });
  expect(served(MachineDeployments, MachineDeployments.versions[1], current)).toEqual(old);
});

test('the patch between two values turns one into the other', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.dictionary(
      fc.constantFrom('a', 'b', 'c'),
      fc.oneof({ maxDepth: 3 }, fc.nat(2), fc.array(fc.nat(1), { maxLength: 2 }), tie('value')),
      { noNullPrototype: true },
    ),
  }));
  fc.assert(
    fc.property(value, value, (a: any, b: any) => void expect(mergePatch(a, patchBetween(a, b) ?? {})).toEqual(b)),
    { seed: 5 },
  );
});

test('quantities', () => {
  expect(['1.5Gi', '500m', '1e3', '2k', '1 Gi', '1GB'].map(parseQuantity)).toEqual([
    1610612736,
    0.5,
    1000,
    2000,
    undefined,
    undefined,
  ]);
});
