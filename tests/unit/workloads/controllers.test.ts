import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conditionOf } from '../../../src/api/conditions';
import { evict } from '../../../src/api/eviction';
import { Events, Namespaces } from '../../../src/api/kinds/core';
import { Nodes } from '../../../src/api/kinds/node';
import * as w from '../../../src/api/kinds/workloads';
import { isDeleting, nameOf } from '../../../src/api/object';
import { seeded } from '../../support/seeded';
import { template, withNodes } from './rig';

const MINUTE = 60_000;

describe('scheduler', () => {
  test('fills the Nodes, says why the rest wait, and places them when room appears', () => {
    const { deploy, settle, hosts, pods, addNode, view } = withNodes('z', 'a');
    deploy('web', 5, template('web', {}, { resources: { limits: { cpu: '1500m' } } }));
    settle();
    expect(hosts().sort()).toEqual(['a', 'a', 'pending', 'z', 'z']);
    const message =
      '0/2 nodes are available: 2 Insufficient cpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.';
    expect(conditionOf(pods()[4].status?.conditions, 'PodScheduled')).toMatchObject({
      reason: 'Unschedulable',
      message,
    });
    expect(view.list(Events).find((event) => event.reason === 'FailedScheduling')?.message).toBe(message);
    addNode('m');
    settle();
    expect(hosts()[4]).toBe('m');
  });

  test('gives each Node the reason of the first filter that refuses it', () => {
    const { user, deploy, settle, pods, addNode } = withNodes('cordoned', 'tainted', 'other', 'small');
    const named = (name: string) => ({ metadata: { name } });
    addNode('gpu', { 'nvidia.com/gpu': '2' });
    user.patch(Nodes, named('cordoned'), { spec: { unschedulable: true } });
    user.patch(Nodes, named('tainted'), { spec: { taints: [{ key: 'team', value: 'a', effect: 'NoSchedule' }] } });
    const hostname = 'kubernetes.io/hostname';
    const required = 'requiredDuringSchedulingIgnoredDuringExecution';
    const notOther = { matchExpressions: [{ key: hostname, operator: 'NotIn', values: ['other'] }] };
    const affinity = {
      nodeAffinity: { [required]: { nodeSelectorTerms: [notOther] } },
      podAntiAffinity: { [required]: [{ topologyKey: hostname, labelSelector: { matchLabels: { app: 'web' } } }] },
    };
    deploy('web', 2, template('web', { affinity }, { resources: { limits: { 'nvidia.com/gpu': 1 } } }));
    settle();
    expect(pods()[0].spec.nodeName).toBe('gpu');
    expect(conditionOf(pods()[1].status?.conditions, 'PodScheduled')?.message).toBe(
      "0/5 nodes are available: 1 Insufficient nvidia.com/gpu, 1 node(s) didn't match Pod's node affinity/selector, 1 node(s) didn't match pod anti-affinity rules, 1 node(s) had untolerated taint(s), 1 node(s) were unschedulable. no new claims to deallocate, preemption: 0/5 nodes are available: 1 No preemption victims found for incoming pod, 4 Preemption is not helpful for scheduling.",
    );
  });

  test('overfills no Node, and no pod is made twice, while their views of pods run late', () => {
    const { world, deploy, advance, settle, hosts, addNode } = withNodes('a');
    for (const name of ['scheduler', 'replicaset']) world.runners.get(name)!.process.cache.lag('pods', 30_000);
    deploy('web', 6);
    advance(31_000);
    addNode('b', { cpu: '1' });
    settle();
    expect(hosts()).toEqual(['a', 'a', 'a', 'a', 'b', 'pending']);
  });

  test('takes priority from the class, and preempts for it', () => {
    const { user, deploy, settle, pods, hosts, view } = withNodes('a');
    user.create(w.PriorityClasses, { metadata: { name: 'high' }, value: 100 });
    deploy('filler', 4);
    settle();
    deploy('urgent', 1, template('urgent', { priorityClassName: 'high' }));
    deploy('typo', 1, template('typo', { priorityClassName: 'hihg' }));
    settle(MINUTE);
    expect(pods().map(w.priorityOf)).toEqual([0, 0, 0, 100, 0]);
    expect(hosts()).toEqual(['a', 'a', 'a', 'a', 'pending']);
    expect(view.list(Events).some(({ message }) => message.includes('no PriorityClass with name hihg'))).toBe(true);
  });

  test('needs few passes for many pods', () => {
    const { deploy, settle, addNode, readyCount, trace } = withNodes();
    deploy('web', 500, template('web', {}, { resources: { requests: { cpu: '400m' } } }));
    settle();
    for (let index = 0; index < 50; index++) addNode(`n${index}`);
    settle();
    expect(readyCount()).toBe(500);
    expect(
      trace.reconciles.filter(({ controller }) => ['scheduler', 'replicaset'].includes(controller)).length,
    ).toBeLessThan(200);
  });
});

test('requests count the largest init container, and sidecars beside everything', () => {
  const asking = (cpu: string, more = {}) => ({ name: 'c', resources: { requests: { cpu } }, ...more });
  const sidecar = asking('100m', { restartPolicy: 'Always' });
  const cpu = (init: string) =>
    w.requestsOf({ spec: { initContainers: [sidecar, asking(init)], containers: [asking('0.5'), asking('1')] } }).cpu;
  expect([cpu('1'), cpu('2')]).toEqual([1600, 2100]);
});

describe('Deployment', () => {
  test('loses pods, which take their grace period to go', () => {
    const { user, deploy, settle, advance, pods } = withNodes('a');
    const web = deploy('web', 4, template('web', { terminationGracePeriodSeconds: 45 }));
    settle();
    user.scale(w.Deployments, web, 1);
    advance(43_000);
    expect(pods().filter(isDeleting)).toHaveLength(3);
    const kept = pods().filter(w.isActive).map(nameOf);
    advance(3000);
    expect(pods().map(nameOf)).toEqual(kept);
  });

  test('rolls within surge and availability', () => {
    const limits = fc.tuple(fc.integer({ min: 1, max: 7 }), fc.nat(3), fc.nat(3)).filter(([, s, u]) => s + u > 0);
    const property = fc.property(limits, ([replicas, maxSurge, maxUnavailable]) => {
      const { world, user, deploy, settle, pods } = withNodes('a', 'b', 'c', 'd', 'e');
      const slow = (image: string) => template('web', {}, { image, readinessProbe: { initialDelaySeconds: 10 } });
      const web = deploy('web', replicas, slow('app:1'), { strategy: { rollingUpdate: { maxSurge, maxUnavailable } } });
      settle();
      world.api.onWrite(() => {
        const active = pods().filter(w.isActive);
        expect(active.filter(w.isPodReady).length).toBeGreaterThanOrEqual(replicas - maxUnavailable);
        expect(active.length).toBeLessThanOrEqual(replicas + maxSurge);
      });
      user.patch(w.Deployments, web, { spec: { template: slow('app:2') } });
      settle();
      expect(pods().map((pod) => pod.spec.containers[0].image)).toEqual(Array(replicas).fill('app:2'));
      expect(user.get(w.Deployments, web).status).toMatchObject({
        updatedReplicas: replicas,
        availableReplicas: replicas,
      });
    });
    fc.assert(property, seeded(1, 40));
  });

  test('with Recreate starts no new pod until the old ones are gone', () => {
    const { user, deploy, settle, advance, pods } = withNodes('a');
    const web = deploy('web', 2, template('web'), { strategy: { type: 'Recreate' } });
    settle();
    user.patch(w.Deployments, web, { spec: { template: template('web', {}, { image: 'app:2' }) } });
    advance(25_000);
    expect(pods().map(isDeleting)).toEqual([true, true]);
    settle();
    expect(pods().map((pod) => pod.spec.containers[0].image)).toEqual(['app:2', 'app:2']);
  });

  test('is refused if its selector misses its template', () => {
    expect(() => withNodes().deploy('web', 1, template('other'))).toThrow(
      '`selector` does not match template `labels`',
    );
  });
});

describe('Job', () => {
  test('runs its completions a few at a time, and keeps its count when finished pods are deleted', () => {
    const { user, runJob, advance, settle, pods, clock } = withNodes('a');
    const job = runJob('echo start; sleep 1m; sleep 40', { parallelism: 2, completions: 5 });
    advance(150_000);
    expect(pods().map((pod) => pod.status?.phase)).toEqual(['Succeeded', 'Succeeded', 'Running', 'Running']);
    for (const pod of pods().filter(w.isFinished)) user.delete(w.Pods, pod);
    settle();
    const { status } = user.get(w.Jobs, job);
    expect([status?.succeeded, status?.failed, pods().length]).toEqual([5, undefined, 3]);
    expect(clock.msOf(status!.completionTime!)).toBe(300_000);
  });

  test('fails past its backoff limit, waiting longer before each retry', () => {
    const { user, runJob, settle, pods, clock } = withNodes('a');
    const job = runJob('sleep 5; exit 1', { backoffLimit: 2 });
    settle();
    expect(pods().map((pod) => clock.msOf(pod.metadata.creationTimestamp) / 1000)).toEqual([0, 15, 40]);
    expect(conditionOf(user.get(w.Jobs, job).status?.conditions, 'Failed')?.reason).toBe('BackoffLimitExceeded');
  });

  test('waits only the first delay again once a pod has succeeded', () => {
    const { user, runJob, advance, pods, clock } = withNodes('a');
    runJob('sleep 100', { completions: 2 });
    const secondsToReplace = () => {
      const lost = pods().at(-1)!;
      const startMs = clock.nowMs;
      evict(user, lost);
      advance(MINUTE);
      return Math.round((clock.msOf(pods().at(-1)!.metadata.creationTimestamp) - startMs) / 1000);
    };
    advance(1000);
    expect([secondsToReplace(), secondsToReplace()]).toEqual([10, 20]);
    advance(70_000);
    expect(secondsToReplace()).toBe(10);
  });

  test('counts an evicted pod as failed, but not one that it deletes itself', () => {
    const { user, runJob, advance, pods } = withNodes('a');
    const job = runJob('sleep 900', { parallelism: 3, completions: 3 });
    advance(1000);
    evict(user, pods()[0]);
    advance(MINUTE);
    user.patch(w.Jobs, job, { spec: { parallelism: 1 } });
    advance(MINUTE);
    expect(user.get(w.Jobs, job).status).toMatchObject({ active: 1, failed: 1 });
    user.delete(w.Jobs, job);
    advance(MINUTE);
    expect(pods()).toEqual([]);
  });

  test('stops at its deadline, and is deleted after its time to live', () => {
    const { user, view, runJob, advance, pods } = withNodes('a');
    const job = runJob('while true; do sleep 1; done', { activeDeadlineSeconds: 100, ttlSecondsAfterFinished: 60 });
    advance(140_000);
    expect(conditionOf(user.get(w.Jobs, job).status?.conditions, 'Failed')?.reason).toBe('DeadlineExceeded');
    expect(pods()).toEqual([]);
    advance(21_000);
    expect(view.list(w.Jobs)).toEqual([]);
  });

  test('outlives its pods when its time to live ends', () => {
    const { user, runJob, advance } = withNodes('a');
    runJob('sleep 5', { ttlSecondsAfterFinished: 10 });
    advance(30_000);
    const removed = user.api.engine.trace.writes.filter(({ verb }) => verb === 'delete');
    expect(removed.map(({ object }) => object.kind)).toEqual(['Pod', 'Job']);
  });
});

test('a DaemonSet follows the Nodes, sits out their trouble, and rolls one at a time', () => {
  const { user, settle, advance, hosts, pods, addNode, setReady } = withNodes('a', 'b');
  const spec = { selector: { matchLabels: { app: 'agent' } }, template: template('agent') };
  const set = user.create(w.DaemonSets, { metadata: { name: 'agent' }, spec });
  addNode('c');
  setReady('a', 'True');
  settle();
  expect(hosts()).toEqual(['a', 'b', 'c']);
  user.patch(w.DaemonSets, set, { spec: { template: template('agent', {}, { image: 'app:2' }) } });
  advance(5000);
  expect(pods().filter(isDeleting)).toHaveLength(1);
  settle();
  setReady('a', 'Unknown');
  user.delete(Nodes, { metadata: { name: 'b' } });
  advance(20 * MINUTE);
  expect(hosts().sort()).toEqual(['a', 'c']);
  expect(pods().map((pod) => [isDeleting(pod), pod.spec.containers[0].image])).toEqual(Array(2).fill([false, 'app:2']));
});

describe('eviction', () => {
  function guarded(spec: Record<string, any>) {
    const rig = withNodes('a', 'b');
    rig.deploy('web', 4, template('web', {}, { readinessProbe: { initialDelaySeconds: 20 } }));
    const selector = { matchLabels: { app: 'web' } };
    rig.user.create(w.PodDisruptionBudgets, { metadata: { name: 'web' }, spec: { selector, ...spec } });
    rig.settle();
    return rig;
  }

  test.each([[{ minAvailable: 3 }], [{ minAvailable: '51%' }], [{ maxUnavailable: 1 }], [{ maxUnavailable: '1%' }]])(
    'under %j takes one pod, and the next only when its replacement is ready',
    (spec) => {
      const { user, pods, advance } = guarded(spec);
      const [first, second] = pods();
      evict(user, first);
      expect(() => evict(user, second)).toThrow("Cannot evict pod as it would violate the pod's disruption budget.");
      advance(18_000);
      expect(() => evict(user, second)).toThrow('disruption budget');
      advance(4000);
      expect(isDeleting(evict(user, second))).toBe(true);
    },
  );

  test.each([
    ['IfHealthyBudget', false],
    ['AlwaysAllow', true],
  ])('of a pod that is not ready, under a broken budget with %s', (unhealthyPodEvictionPolicy, goes) => {
    const { user, pods, advance, setReady } = guarded({ minAvailable: 3, unhealthyPodEvictionPolicy });
    setReady('a', 'False');
    advance(1000);
    const attempt = expect(() =>
      evict(
        user,
        pods().find(({ spec }) => spec.nodeName === 'a')!,
      ),
    );
    (goes ? attempt.not : attempt).toThrow();
  });
});

describe('a lost Node', () => {
  test('keeps its pods for 300 seconds, then holds them Terminating until it is deleted', () => {
    const { user, deploy, settle, advance, setReady, pods, hosts, readyCount } = withNodes('a', 'b');
    const node = { metadata: { name: 'a' } };
    deploy('web', 2);
    settle();
    setReady('a', 'Unknown');
    advance(299_000);
    expect(user.get(Nodes, node).spec?.taints?.map(({ key, effect }) => `${key}:${effect}`)).toEqual([
      'node.kubernetes.io/unreachable:NoSchedule',
      'node.kubernetes.io/unreachable:NoExecute',
    ]);
    expect([readyCount(), pods().some(isDeleting)]).toEqual([1, false]);
    advance(10 * MINUTE);
    expect(hosts().sort()).toEqual(['a', 'b', 'b']);
    user.delete(Nodes, node);
    advance(39_000);
    expect(pods()).toHaveLength(3);
    advance(2000);
    expect(hosts()).toEqual(['b', 'b']);
  });

  test('that comes back in time loses its taints and no pod', () => {
    const { view, deploy, settle, advance, setReady, pods, readyCount } = withNodes('a', 'b');
    deploy('web', 2);
    settle();
    const before = pods().map(nameOf);
    for (const status of ['False', 'True', 'False', 'True']) {
      setReady('a', status);
      advance(4 * MINUTE);
    }
    expect([pods().map(nameOf), readyCount(), view.list(Nodes)[0].spec?.taints]).toEqual([before, 2, undefined]);
  });
});

test('a deleted Namespace stays until its pods have stopped', () => {
  const { user, view, deploy, settle, advance, pods } = withNodes('a');
  deploy('web', 2);
  settle();
  user.delete(Namespaces, { metadata: { name: 'default' } });
  advance(10_000);
  expect(view.get(Namespaces, undefined, 'default')).toBeDefined();
  settle();
  expect([view.get(Namespaces, undefined, 'default'), pods(), view.list(w.Deployments)]).toEqual([undefined, [], []]);
});
