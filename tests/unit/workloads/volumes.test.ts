import { describe, expect, test } from 'vitest';
import { conditionOf } from '../../../src/api/conditions';
import { Events } from '../../../src/api/kinds/core';
import { Nodes } from '../../../src/api/kinds/node';
import { Attachments, Claims, CsiNodes, StorageClasses, Volumes } from '../../../src/api/kinds/storage';
import { Deployments, Pods, StatefulSets } from '../../../src/api/kinds/workloads';
import { nameOf } from '../../../src/api/object';
import { restore } from '../../../src/cluster/restore';
import { template, withNodes } from './rig';

const MINUTE = 60_000;
const ZONE = 'topology.kubernetes.io/zone';
const named = (name: string, namespace?: string) => ({ metadata: { name, namespace } });
const claimSpec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const usesData = { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] };

/** Each Node's zone is the first letter of its name. */
function zoned(names: string[], storageClass: any = { volumeBindingMode: 'WaitForFirstConsumer' }) {
  const rig = withNodes(...names);
  const { user, view } = rig;
  for (const name of names) user.patch(Nodes, named(name), { metadata: { labels: { [ZONE]: name[0] } } });
  const annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' };
  user.create(StorageClasses, {
    metadata: { name: 'disk', annotations },
    provisioner: 'ebs.csi.aws.com',
    ...storageClass,
  });
  return {
    ...rig,
    cordon: (name: string, unschedulable = true) => user.patch(Nodes, named(name), { spec: { unschedulable } }),
    claim: (spec = {}) => user.create(Claims, { ...named('data'), spec: { ...claimSpec, ...spec } }),
    attachedTo: () => view.list(Nodes).flatMap((node) => (node.status?.volumesAttached ? nameOf(node) : [])),
    refusal: () => conditionOf(rig.pods().at(-1)?.status?.conditions, 'PodScheduled')?.message,
  };
}

/** One pod that runs on a1 with its disk. */
function runningOnA1(...others: string[]) {
  const rig = zoned(['a1', ...others]);
  for (const name of others) rig.cordon(name);
  rig.claim();
  rig.deploy('db', 1, template('db', usesData));
  rig.settle();
  for (const name of others) rig.cordon(name, false);
  expect([rig.hosts(), rig.readyCount(), rig.attachedTo()]).toEqual([['a1'], 1, ['a1']]);
  return rig;
}

describe('binding', () => {
  test('a claim waits for its first pod, and then ties the next to that zone', () => {
    const { user, pods, cordon, settle, hosts, refusal, attachedTo } = runningOnA1('b1');
    cordon('a1');
    user.delete(Pods, pods()[0]);
    settle();
    expect([hosts(), attachedTo()]).toEqual([['pending'], []]);
    expect(refusal()).toContain(
      "1 node(s) didn't match PersistentVolume's node affinity, 1 node(s) were unschedulable.",
    );
  });

  test('an Immediate class picks an allowed zone before there is a pod', () => {
    const allowedTopologies = [{ matchLabelExpressions: [{ key: 'topology.ebs.csi.aws.com/zone', values: ['b'] }] }];
    const { claim, deploy, settle, hosts, view } = zoned(['a1', 'b1', 'c1'], { allowedTopologies });
    claim();
    settle();
    expect(view.list(Claims)[0].status?.phase).toBe('Bound');
    deploy('db', 2, template('db', usesData));
    settle();
    expect(hosts()).toEqual(['b1', 'b1']);
  });

  test.for<[any, string]>([
    [undefined, 'persistentvolumeclaim "data" not found.'],
    [{ storageClassName: 'typo' }, 'pod has unbound immediate PersistentVolumeClaims.'],
  ])('a pod whose claim is %j is told so', ([spec, message]) => {
    const { claim, deploy, settle, refusal } = zoned(['a1']);
    if (spec) claim(spec);
    deploy('db', 1, template('db', usesData));
    settle();
    expect(refusal()).toContain(`0/1 nodes are available: ${message}`);
  });

  test('a StatefulSet takes local volumes, one each, and its claims outlive it', () => {
    const local = { provisioner: 'kubernetes.io/no-provisioner', volumeBindingMode: 'WaitForFirstConsumer' };
    const { user, view, settle, hosts, refusal } = zoned(['a1', 'b1', 'c1'], local);
    for (const zone of ['a', 'c']) {
      const nodeSelectorTerms = [{ matchExpressions: [{ key: ZONE, operator: 'In' as const, values: [zone] }] }];
      const spec = {
        storageClassName: 'disk',
        capacity: { storage: '2Gi' },
        nodeAffinity: { required: { nodeSelectorTerms } },
      };
      user.create(Volumes, { ...named(zone), spec: { ...spec, accessModes: ['ReadWriteOnce'] } });
    }
    const set = user.create(StatefulSets, statefulSet({ replicas: 3, podManagementPolicy: 'Parallel' }));
    settle();
    expect(hosts().sort()).toEqual(['a1', 'c1', 'pending']);
    expect(refusal()).toContain("3 node(s) didn't find available persistent volumes to bind");
    user.delete(StatefulSets, set);
    settle();
    expect(view.list(Claims).map(nameOf)).toEqual(['data-db-0', 'data-db-1', 'data-db-2']);
  });

  test('a retention policy deletes the claims, and their disks go too', () => {
    const { user, view, settle, readyCount } = zoned(['a1', 'b1']);
    const persistentVolumeClaimRetentionPolicy = { whenScaled: 'Delete', whenDeleted: 'Delete' };
    const set = user.create(StatefulSets, statefulSet({ replicas: 2, persistentVolumeClaimRetentionPolicy }));
    const left = () => (
      settle(),
      [readyCount(), ...[Claims, Volumes, Attachments].map((kind: any) => view.list(kind).length)]
    );
    expect(left()).toEqual([2, 2, 2, 2]);
    user.scale(StatefulSets, set, 1);
    expect(left()).toEqual([1, 1, 1, 1]);
    user.delete(StatefulSets, set);
    expect(left()).toEqual([0, 0, 0, 0]);
  });

  test('a deleted claim stays while its pod does', () => {
    const { user, view, settle } = runningOnA1();
    user.delete(Claims, named('data', 'default'));
    settle();
    expect(view.list(Claims)).toHaveLength(1);
    user.delete(Deployments, named('db', 'default'));
    settle();
    expect([view.list(Claims), view.list(Volumes)]).toEqual([[], []]);
  });
});

describe('attaching', () => {
  test('a second Node waits for the first to let go', () => {
    const { user, view, pods, cordon, advance, hosts, readyCount, attachedTo } = runningOnA1('a2');
    cordon('a1');
    user.delete(Pods, pods()[0]);
    advance(35_000);
    expect([hosts(), readyCount()]).toEqual([['a2'], 0]);
    expect(view.list(Events).find(({ reason }) => reason === 'FailedAttachVolume')?.message).toMatch(
      /^Multi-Attach error for volume "pvc-\S+" Volume is already used by pod\(s\) db-/,
    );
    advance(10_000);
    expect([readyCount(), attachedTo()]).toEqual([1, ['a2']]);
  });

  test.for<[string, (user) => void, number]>([
    ['stays', () => {}, 6 * MINUTE],
    ['is deleted', (user) => user.delete(Nodes, named('a1')), 6 * MINUTE],
    [
      'is out of service',
      (user) =>
        user.patch(Nodes, named('a1'), {
          spec: { taints: [{ key: 'node.kubernetes.io/out-of-service', effect: 'NoExecute' }] },
        }),
      0,
    ],
  ])('a lost Node that %s gives up its disk by force', ([, act, waitMs]) => {
    const { user, pods, setReady, advance, readyCount } = runningOnA1('a2');
    setReady('a1', 'Unknown');
    advance(MINUTE);
    user.delete(Pods, pods()[0], { gracePeriodSeconds: 0 });
    act(user);
    advance(waitMs + 10_000);
    expect(readyCount()).toBe(0);
    advance(5000);
    expect(readyCount()).toBe(1);
  });
});

test('a pod that is restored without its claim keeps running, and keeps to its zone', () => {
  const { world, user, pods, cordon, settle, hosts, readyCount, attachedTo } = zoned(['a1', 'a2', 'b1']);
  const { metadata, spec } = template('db', { ...usesData, nodeName: 'a1' });
  const ownerReferences = [{ apiVersion: 'apps/v1', kind: 'ReplicaSet', name: 'db', uid: 'u', controller: true }];
  const object = {
    metadata: { ...metadata, name: 'db-x', namespace: 'default', ownerReferences },
    spec,
    status: { phase: 'Running' },
  };
  restore(world, user, [{ kind: Pods, object }]);
  settle();
  expect([readyCount(), attachedTo()]).toEqual([1, ['a1']]);
  cordon('a1');
  user.delete(Pods, pods()[0]);
  settle();
  expect([hosts(), readyCount()]).toEqual([['a2'], 1]);
});

function statefulSet(spec): any {
  const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: claimSpec }];
  return {
    ...named('db'),
    spec: { selector: { matchLabels: { app: 'db' } }, template: template('db'), volumeClaimTemplates, ...spec },
  };
}

test("a Node takes no more disks than its CSINode allows, though a disk's second pod needs no place", () => {
  const { user, deploy, claim, settle, hosts, refusal } = zoned(['a1']);
  const limit = (count: number) => ({ drivers: [{ name: 'ebs.csi.aws.com', nodeID: 'i-1', allocatable: { count } }] });
  const csiNode = user.create(CsiNodes, { ...named('a1'), spec: limit(1) });
  claim();
  deploy('db', 2, template('db', usesData));
  settle();
  user.create(Claims, { ...named('logs'), spec: claimSpec });
  deploy('logs', 1, template('logs', { volumes: [{ name: 'logs', persistentVolumeClaim: { claimName: 'logs' } }] }));
  settle();
  expect(hosts().toSorted()).toEqual(['a1', 'a1', 'pending']);
  expect(refusal()).toContain('1 node(s) exceed max volume count');
  user.patch(CsiNodes, csiNode, { spec: limit(2) });
  settle();
  expect(hosts()).toEqual(['a1', 'a1', 'a1']);
});
