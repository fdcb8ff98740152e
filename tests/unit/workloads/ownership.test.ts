import { expect, test } from 'vitest';
import { conditionOf } from '../../../src/api/conditions';
import { Deployments, PriorityClasses, ReplicaSets, StatefulSets } from '../../../src/api/kinds/workloads';
import { controllerOf } from '../../../src/api/object';
import { template, withNodes } from './rig';

// What the recordings of real Kubernetes do not reach: they have no garbage collector, and last only seconds.

const spec = { replicas: 2, selector: { matchLabels: { app: 'web' } }, template: template('web') };

test.each([Deployments, ReplicaSets, StatefulSets])('a new $kind takes over the pods that its namesake orphaned', (kind: any) => {
  const { user, settle, pods } = withNodes('a');
  const first = user.create(kind, { metadata: { name: 'web' }, spec } as any);
  settle();
  const uids = pods().map(({ metadata }) => metadata.uid);
  user.delete(kind, first, { cascade: 'orphan' });
  settle();
  const second = user.create(kind, { metadata: { name: 'web' }, spec } as any);
  settle();
  expect(pods().map(({ metadata }) => metadata.uid)).toEqual(uids);
  expect(pods().every(controllerOf)).toBe(true);
  expect(user.get<any>(kind, second).status.readyReplicas).toBe(2);
});

test('a StatefulSet waits minReadySeconds before its next pod', () => {
  const { user, advance, pods } = withNodes('a');
  user.create(StatefulSets, { metadata: { name: 'web' }, spec: { ...spec, minReadySeconds: 30 } });
  expect([29_000, 2000].map((ms) => (advance(ms), pods().length))).toEqual([1, 2]);
});

test('a Deployment whose pods are refused says so, misses its deadline, and recovers', () => {
  const { user, deploy, advance } = withNodes('a');
  const web = deploy('web', 1, template('web', { priorityClassName: 'late' }));
  const reasons = () => ['ReplicaFailure', 'Progressing'].map((type) => conditionOf(user.get(Deployments, web).status?.conditions, type)?.reason);
  advance(600_000);
  expect(reasons()).toEqual(['FailedCreate', 'NewReplicaSetCreated']);
  advance(2000);
  expect(reasons()).toEqual(['FailedCreate', 'ProgressDeadlineExceeded']);
  user.create(PriorityClasses, { metadata: { name: 'late' }, value: 1 });
  advance(1_000_000);
  expect(reasons()).toEqual([undefined, 'NewReplicaSetAvailable']);
});
