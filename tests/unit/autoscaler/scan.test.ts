import { describe, expect, test } from 'vitest';
import { AWSMachineTemplates } from '../../../src/controllers/cluster-api/api/infrastructure';
import { MachineDeployments } from '../../../src/controllers/cluster-api/api/kinds';
import { ConfigMaps } from '../../../src/api/kinds/core';
import { MapiMachines } from '../../../src/controllers/machine-api/api/kinds';
import { Nodes } from '../../../src/api/kinds/node';
import { Deployments, PodDisruptionBudgets } from '../../../src/api/kinds/workloads';
import { readSettings } from '../../../src/controllers/autoscaler/flags';
import { Profile } from '../../../src/versions/profile';
import { A, B, C, emptied as cluster, MINUTE, named, preferring } from './cluster';

const inZoneA = { nodeSelector: { 'topology.kubernetes.io/zone': 'us-east-2a' } };
const taintsOf = (c) =>
  c.view
    .list(Nodes)
    .flatMap(({ spec }) => spec.taints ?? [])
    .map(({ key }) => key);

describe('flags', () => {
  const read = (...args: string[]): any => readSettings({ name: 'x', args }, new Profile({}));

  test('take both spellings of a value', () => {
    expect(
      read('--scan-interval', '30s', '-v=4', '--balance-similar-node-groups', '--cores-total=2:8').options,
    ).toMatchObject({
      scanMs: 30_000,
      verbosity: 4,
      balance: true,
      limits: [{ resource: 'cpu', min: 2, max: 8 }],
    });
  });

  test.for([
    ['--scan-intervall=1s', 'unknown flag: --scan-intervall'],
    ['--max-node-provision-time=1d', 'not a duration'],
    ['--max-node-provision-time', 'flag needs an argument'],
    ['--cores-total=9:1', 'max size must be greater'],
    ['--expander=cheapest', 'expander cheapest is not supported'],
    ['--constructor=1', 'unknown flag'],
    ['fast', 'unexpected argument'],
  ])('refuse %s', ([flag, message]) => expect(read(flag).error).toContain(message));

  test('name one that has no effect', () =>
    expect(read('--kubeconfig', 'x').notices).toEqual([expect.stringContaining('--kubeconfig')]));
});

describe('a scan', () => {
  test('is skipped, and lets the run settle, when nothing is pending', () => {
    const c = cluster();
    c.bound(A, 1, 3);
    c.start();
    c.settle();
    expect(c.clock.nowMs).toBeLessThan(MINUTE);
    const scans = () =>
      c.trace.reconciles.filter(({ chart }) => chart === 'autoscaler').reduce((total, { count }) => total + count, 0);
    const before = scans();
    c.advance(24 * 60 * MINUTE);
    expect(scans()).toBe(before);
    c.load('web', 8, '1500m');
    c.settle();
    expect(c.replicas(A)).toBe(2);
  });

  test('loses every group to one bad bound, and says which', () => {
    const c = cluster();
    c.bound(A, 1, 3);
    c.bound(B, 1, 'many');
    c.start();
    c.load('web', 8, '1500m');
    c.settle();
    expect(c.replicas(A)).toBe(1);
    expect(c.said()).toContain(`not even ${A}, because ${B} has an invalid max annotation, "many"`);
  });

  test('stands still in an unhealthy cluster', () => {
    const c = cluster();
    c.bound(A, 1, 3);
    for (const instance of c.world.cloud.instances().slice(0, 4)) c.world.cloud.stop(instance, { actor: 'user' });
    c.advance(MINUTE);
    c.start();
    c.load('web', 8, '1500m');
    c.settle();
    expect([c.replicas(A), c.events('ClusterUnhealthy')]).toEqual([1, ['Cluster is unhealthy']]);
  });

  test('raises a group to its minimum only if told to', () => {
    const c = cluster();
    c.bound(A, 3, 5);
    c.start();
    c.settle();
    expect(c.replicas(A)).toBe(1);
    c.start(['--enforce-node-group-min-size']);
    c.settle();
    expect(c.replicas(A)).toBe(3);
  });

  test('on main takes back a scale-up that timed out, once', () => {
    const c = cluster();
    c.bound(A, 1, 3);
    c.world.cloud.addFault({ stage: 'join' });
    c.start(['--max-node-provision-time=5m']);
    c.load('web', 10, '1500m');
    c.advance(7 * MINUTE);
    expect([c.replicas(A), c.events('ScaleUpTimedOut').length]).toEqual([1, 1]);
    expect(c.view.list(MapiMachines).filter(({ status }) => status?.phase === 'Running')).toHaveLength(6);
  });

  test('forgets a backoff when its flags change', () => {
    const c = cluster();
    c.bound(A, 1, 3);
    const heal = c.world.cloud.addFault({ stage: 'launch', reason: 'quota' });
    c.start();
    c.load('web', 8, '1500m');
    c.advance(MINUTE);
    heal();
    c.advance(MINUTE);
    expect(c.replicas(A)).toBe(1);
    c.start(['--v=2']);
    c.advance(20_000);
    expect(c.replicas(A)).toBe(2);
    expect(c.trace.badges.findLast(({ slot }) => slot === 'backoff')?.badge).toBeUndefined();
  });

  test('ends with its Deployment, and takes its status along', () => {
    const c = cluster();
    c.bound(A, 1, 3);
    const deployment = c.start();
    c.settle();
    expect(c.view.get(ConfigMaps, 'kube-system', 'cluster-autoscaler-status')?.data?.status).toContain(A);
    c.user.scale(Deployments, deployment, 0);
    c.load('web', 8, '1500m');
    c.settle();
    expect([c.replicas(A), c.view.get(ConfigMaps, 'kube-system', 'cluster-autoscaler-status')]).toEqual([1, undefined]);
  });

  test('ignores a broken priority table, and says so', () => {
    const c = cluster();
    for (const set of [A, B]) c.bound(set, 1, 3);
    c.user.create(ConfigMaps, {
      ...named('cluster-autoscaler-priority-expander', 'kube-system'),
      data: { priorities: '10: ["("]' },
    });
    c.start(['--expander=priority']);
    c.load('web', 8, '1500m');
    c.settle();
    expect(c.replicas(A)! + c.replicas(B)!).toBe(3);
    expect(c.events('PriorityConfigMapInvalid')).toHaveLength(1);
  });
});

describe('scale from zero', () => {
  const legacy = { 'machine.openshift.io/vCPU': '4', 'machine.openshift.io/memoryMb': '16384' };
  const upstream = {
    'capacity.cluster-autoscaler.kubernetes.io/cpu': '4',
    'capacity.cluster-autoscaler.kubernetes.io/memory': '16Gi',
  };

  test.for([
    ['4.18', 'legacy keys', legacy, undefined],
    ['4.18', 'upstream keys', upstream, 'capacity keys not read yet'],
    ['4.22', 'upstream keys', upstream, undefined],
    ['main', 'legacy keys', legacy, 'capacity keys no longer read'],
    [
      'main',
      'a bad quantity',
      { ...upstream, 'capacity.cluster-autoscaler.kubernetes.io/memory': '16GB' },
      'capacity unreadable',
    ],
    ['main', 'nothing', {}, 'capacity unknown'],
    ['main', "the template's status", {}, undefined],
  ] as const)('of a MachineDeployment on %s, with %s', ([openshift, source, annotations, hidden]) => {
    const switches = { awsFillsTemplates: source.includes('status') };
    const c = cluster({ cluster: 'cluster-api', versions: { openshift }, switches });
    c.user.create(AWSMachineTemplates, {
      ...named('md', 'default'),
      spec: { template: { spec: { instanceType: 'm5.xlarge' } } },
    });
    const bounds = {
      'cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size': '0',
      'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size': '5',
    };
    const infrastructureRef = { apiGroup: 'infrastructure.cluster.x-k8s.io', kind: 'AWSMachineTemplate', name: 'md' };
    const spec = {
      clusterName: 'demo',
      replicas: 0,
      template: { spec: { clusterName: 'demo', bootstrap: { dataSecretName: 'x' }, infrastructureRef } },
    };
    c.user.create(MachineDeployments, { metadata: { name: 'md', annotations: { ...annotations, ...bounds } }, spec });
    c.start([], 'cluster.x-k8s.io');
    const web = c.load('web', 4, '1500m');
    c.settle();
    const replicas = () => c.view.get(MachineDeployments, 'default', 'md')!.spec.replicas;
    expect(replicas()).toBe(hidden ? 0 : 2);
    expect(c.view.get(Deployments, 'default', 'web')?.status?.readyReplicas ?? 0).toBe(hidden ? 0 : 4);
    expect(c.trace.badges.findLast(({ slot }) => slot === 'unseen')?.badge?.label).toBe(hidden);
    expect(c.trace.findings.map(({ check }) => check)).toEqual(hidden ? ['group-invisible'] : []);
    c.user.delete(Deployments, web);
    c.settle();
    expect(replicas()).toBe(0);
  });
});

describe('scale-down', () => {
  /** One small pod on the Node of set A, which may shrink to nothing. */
  function withPodOnA(options: any = {}, settings = {}) {
    const c = cluster(settings);
    const spec = { ...preferring('topology.kubernetes.io/zone', 'us-east-2a'), ...options.spec };
    c.load('web', 1, '100m', { ...options, spec });
    c.advance(1000);
    c.bound(A, 0, 3);
    c.start(['--scale-down-unneeded-time=1m']);
    return c;
  }
  const budget = (minAvailable: number) => ({
    ...named('web', 'default'),
    spec: { minAvailable, selector: { matchLabels: { app: 'web' } } },
  });

  test('drains a Node whose pod can move', () => {
    const c = withPodOnA();
    c.settle();
    expect([A, B, C].map(c.replicas)).toEqual([0, 1, 1]);
    expect(c.view.get(Deployments, 'default', 'web')?.status?.readyReplicas).toBe(1);
    expect(c.events('ScaleDown')).toContainEqual(expect.stringContaining('removed with drain'));
  });

  test.for([
    ['had local storage', { spec: { volumes: [{ name: 'v', emptyDir: {} }] } }],
    ['fitted no other Node', { spec: inZoneA }],
    ['was in kube-system', { where: 'kube-system' }],
  ] as const)('keeps a Node whose pod %s', ([reason, options]) => {
    const c = withPodOnA(options);
    c.settle();
    expect(c.clock.nowMs).toBeLessThan(10 * MINUTE);
    expect(c.replicas(A)).toBe(1);
    expect(c.said()).toContain(reason);
  });

  test('gives up, and lifts the taint, when a budget refuses a pod that is safe to evict', () => {
    const c = withPodOnA({ annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true' } });
    c.user.create(PodDisruptionBudgets, budget(1));
    c.advance(3 * MINUTE);
    expect(taintsOf(c)).toContain('ToBeDeletedByClusterAutoscaler');
    c.advance(50_000);
    expect(taintsOf(c)).not.toContain('ToBeDeletedByClusterAutoscaler');
    expect([c.replicas(A), c.events('ScaleDownFailed').length]).toEqual([1, 2]);
  });

  test('takes the mark off a Machine if the replicas cannot be lowered', () => {
    const c = withPodOnA();
    c.advance(85_000);
    const stop = c.world.api.onWrite(({ object, actor }) => {
      if (actor !== 'autoscaler' || object.kind !== 'Machine') return;
      c.world.runners.get('autoscaler')!.process.disturbWrite(1, { effect: 'fail' });
      stop();
    });
    c.advance(MINUTE);
    expect([c.replicas(A), c.events('ScaleDownFailed').length]).toEqual([1, 1]);
    expect(JSON.stringify(c.view.list(MapiMachines))).not.toContain('delete-machine');
  });

  test('lifts the taint that a restart left behind', () => {
    const c = withPodOnA();
    c.advance(82_000);
    expect(taintsOf(c)).toContain('ToBeDeletedByClusterAutoscaler');
    c.world.runners.get('autoscaler')!.restart();
    c.advance(20_000);
    expect(taintsOf(c)).not.toContain('ToBeDeletedByClusterAutoscaler');
  });

  test.for([
    ['4.17', 0],
    ['4.18', 1],
  ] as const)("on %s, a group's own unneeded time leaves %i replicas", ([openshift, left]) => {
    const c = withPodOnA({}, { versions: { openshift } });
    c.annotate(A, { 'machine.openshift.io/autoscaling-options-scaledownunneededtime': '1h' });
    c.advance(10 * MINUTE);
    expect(c.replicas(A)).toBe(left);
  });
});
