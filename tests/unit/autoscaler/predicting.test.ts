import { describe, expect, test } from 'vitest';
import { Nodes } from '../../../src/api/kinds/node';
import { Claims, CsiNodes, StorageClasses } from '../../../src/api/kinds/storage';
import { DaemonSets, Deployments, PriorityClasses } from '../../../src/api/kinds/workloads';
import { MINUTE, named, preferring, withSets } from './cluster';

// A Node here has 1500m of CPU to give, and its set's name under the label `set`.

const web = { matchLabels: { app: 'web' } };
const QUICK = ['--scale-down-unneeded-time=1m'];
const spreadBySet = {
  topologySpreadConstraints: [
    { topologyKey: 'set', maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', labelSelector: web },
  ],
};
const apartBy = (topologyKey: string) => ({
  affinity: {
    podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey, labelSelector: web }] },
  },
});
const ready = (c, name = 'web') => c.view.get(Deployments, 'default', name)?.status?.readyReplicas;

function daemons(c, cpu: string) {
  const spec = { containers: [{ name: 'agent', resources: { requests: { cpu } } }] };
  const labels = { app: 'agent' };
  c.user.create(DaemonSets, {
    ...named('agent', 'default'),
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  });
  c.settle();
}

describe('scale-up', () => {
  test.for<[string, any, number[], number]>([
    ['a Node for each pod that wants its own', apartBy('kubernetes.io/hostname'), [3, 1], 4],
    ['nothing for a domain that is taken', apartBy('set'), [1, 1], 2],
  ])('adds %s', ([, spec, sizes, running]) => {
    const c = withSets({ a: [1, 1, 9], b: [1, 1, 1] });
    c.load('web', 4, '100m', { spec });
    c.start();
    c.settle();
    expect([['a', 'b'].map(c.replicas), ready(c)]).toEqual([sizes, running]);
  });

  test('grows a group only as far as a spread lets pods in', () => {
    const c = withSets({ a: [1, 1, 9], b: [1, 1, 1] });
    c.load('web', 6, '1', { spec: spreadBySet });
    c.start();
    c.settle();
    expect([c.replicas('a'), ready(c)]).toEqual([2, 3]);
    expect(c.events('NotTriggerScaleUp').join()).toContain("didn't match pod topology spread constraints");
  });

  test("leaves room for a live Node's daemon pods", () => {
    const c = withSets({ a: [1, 1, 9] });
    daemons(c, '600m');
    c.advance(2 * MINUTE);
    c.load('web', 4, '500m');
    c.start();
    c.settle();
    expect([c.events('TriggeredScaleUp')[0], ready(c)]).toEqual([expect.stringContaining('1->4'), 4]);
  });

  test('from zero, adds no Node that its daemon pods would fill', () => {
    const c = withSets({ a: [0, 0, 9] });
    daemons(c, '1500m');
    c.load('web', 1, '500m');
    c.start();
    c.settle();
    expect([c.replicas('a'), c.events('NotTriggerScaleUp')]).toEqual([
      0,
      [expect.stringContaining('Insufficient cpu')],
    ]);
  });

  test('serves the pod that was preempted, not the one that preempts', () => {
    const c = withSets({ a: [1, 1, 9] });
    c.user.create(PriorityClasses, { metadata: { name: 'high' }, value: 100 });
    c.load('web', 1, '1');
    c.start();
    c.settle();
    c.load('urgent', 1, '1', { spec: { priorityClassName: 'high' } });
    c.settle();
    expect([c.replicas('a'), ready(c), ready(c, 'urgent')]).toEqual([2, 1, 1]);
    expect(c.said()).toContain('1 pending pod for which the scheduler is preempting others');
  });
});

describe('scale-down', () => {
  test('removes a Node that has only daemon pods, unless they use half of it', () => {
    const sizes = ['700m', '800m'].map((cpu) => {
      const c = withSets({ a: [1, 0, 3], b: [1, 1, 1] });
      daemons(c, cpu);
      c.start(QUICK);
      c.settle();
      return [c.replicas('a'), c.events('ScaleDownEmpty').length > 0];
    });
    expect(sizes).toEqual([
      [0, true],
      [1, false],
    ]);
  });

  test.for<[string, string[], number]>([
    ['4.15', [], 33.3],
    ['4.22', [], 60],
    ['4.22', ['--ignore-daemonsets-utilization'], 50],
  ])('on %s with %j, a daemon and a pod with an init container use %d%% of a Node', ([openshift, flags, percent]) => {
    const c = withSets({ a: [1, 0, 3] }, { versions: { openshift } });
    daemons(c, '300m');
    c.load('web', 1, '200m', {
      spec: { initContainers: [{ name: 'first', resources: { requests: { cpu: '600m' } } }] },
    });
    c.start(['--scale-down-utilization-threshold=0.1', ...flags]);
    c.advance(MINUTE);
    const notes = c.trace.reconciles.flatMap(({ path }) => path.flatMap((visit) => visit.notes ?? []));
    expect(notes.findLast(({ rule }) => rule.id === 'autoscaler/node-well-used')?.facts).toMatchObject({ percent });
  });

  test.for<[string, number, number[]]>([
    ['4.14', 0, [35, 35]],
    ['4.14', 36, [30, 30]],
    ['4.15', 36, [20, 35]],
  ])('on %s, of 35 Nodes with %d pods, the first two scans find %j unneeded', ([openshift, pods, found]) => {
    const c = withSets({ a: [35, 0, 35], b: [1, 1, 1] }, { versions: { openshift } });
    c.load('web', pods, '10m');
    c.settle();
    c.start(['--max-bulk-soft-taint-count=50']);
    const softTainted = () => c.view.list(Nodes).filter(({ spec }) => spec?.taints?.length).length;
    expect([15_000, 10_000].map((ms) => (c.advance(ms), softTainted()))).toEqual(found);
  });

  test('one note names all the Nodes that wait for the one that is being drained', () => {
    const c = withSets({ a: [4, 0, 4], b: [2, 1, 2], c: [1, 1, 1] });
    c.load('web', 7, '100m');
    c.start([...QUICK, '--max-drain-parallelism=1']);
    c.advance(90_000);
    const kept = c.trace.reconciles
      .flatMap(({ path }) => path.flatMap((visit) => visit.notes ?? []))
      .find(({ rule }) => rule.id === 'autoscaler/node-held-by-limit');
    expect(kept?.facts).toEqual({ limit: 'only 1 may be drained at a time', nodes: '5 Nodes' });
    // Those Nodes, their Machines and the two groups.
    expect(new Set(kept?.about).size).toBe(12);
    expect(kept?.about).toHaveLength(12);
  });

  test.for<[string, boolean]>([
    ['4.19', false],
    ['4.22', true],
    ['5.0', false],
  ])('on %s, it drains the last Node of a spread domain: %s', ([openshift, drains]) => {
    const c = withSets({ a: [1, 0, 3], b: [1, 1, 1] }, { versions: { openshift } });
    c.load('web', 2, '100m', { spec: spreadBySet });
    c.start(QUICK);
    c.advance(2 * MINUTE);
    expect(c.events('ScaleDown').length > 0).toBe(drains);
  });

  test('keeps the only Node that can reach a volume', () => {
    const c = withSets({ a: [1, 0, 3], b: [1, 1, 1] });
    for (const node of c.view.list(Nodes))
      c.user.patch(Nodes, node, { metadata: { labels: { 'topology.kubernetes.io/zone': node.metadata.labels!.set } } });
    c.user.create(StorageClasses, {
      metadata: { name: 'disk' },
      provisioner: 'ebs.csi.aws.com',
      volumeBindingMode: 'WaitForFirstConsumer',
    });
    const spec = {
      storageClassName: 'disk',
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
    };
    c.user.create(Claims, { ...named('data', 'default'), spec });
    c.load('web', 1, '100m', {
      spec: { ...preferring('set', 'a'), volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] },
    });
    c.start(QUICK);
    c.settle();
    expect([c.replicas('a'), ready(c)]).toEqual([1, 1]);
    expect(c.said()).toContain('fitted no other Node');
  });

  test('adds a Node for a pod whose disk the Node that is there cannot attach', () => {
    const c = withSets({ a: [1, 1, 3] });
    const drivers = [{ name: 'csi.example.com', nodeID: 'i-1', allocatable: { count: 0 } }];
    const full = c.view.list(Nodes)[0].metadata.name;
    c.user.create(CsiNodes, { metadata: { name: full }, spec: { drivers } });
    const provisioner = drivers[0].name;
    c.user.create(StorageClasses, { metadata: { name: 'disk' }, provisioner });
    const resources = { requests: { storage: '1Gi' } };
    const spec = { storageClassName: 'disk', accessModes: ['ReadWriteOnce'], resources };
    c.user.create(Claims, { ...named('data', 'default'), spec });
    c.load('web', 1, '100m', { spec: { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] } });
    c.start(QUICK);
    c.settle();
    // The full Node is then empty, and goes.
    expect([c.replicas('a'), ready(c)]).toEqual([1, 1]);
    expect(c.view.list(Nodes).map(({ metadata }) => metadata.name)).not.toContain(full);
  });

  test('waits two minutes for a delay-deletion annotation', () => {
    const c = withSets({ a: [1, 0, 3], b: [1, 1, 1] });
    const annotations = { 'delay-deletion.cluster-autoscaler.kubernetes.io/logs': 'true' };
    for (const node of c.view.list(Nodes)) c.user.patch(Nodes, node, { metadata: { annotations } });
    c.start(QUICK);
    c.advance(3 * MINUTE);
    expect(c.replicas('a')).toBe(1);
    c.advance(MINUTE / 2);
    expect(c.replicas('a')).toBe(0);
  });
});
