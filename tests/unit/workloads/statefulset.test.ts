import { expect, test } from 'vitest';
import { Pods, StatefulSets } from '../../../src/api/kinds/workloads';
import { failWrites } from '../../support/failing';
import { template, withNodes } from './rig';

function withSet(prepare: (rig: ReturnType<typeof withNodes>) => void = () => undefined) {
  const rig = withNodes('a');
  prepare(rig);
  const spec = { replicas: 1, serviceName: 'db', selector: { matchLabels: { app: 'db' } }, template: template('db') };
  return { ...rig, set: rig.user.create(StatefulSets, { metadata: { name: 'db' }, spec }) };
}

test('a pod that has ended is replaced under its name', () => {
  const { user, settle, pods } = withSet();
  settle();
  const [first] = pods();
  user.patchStatus(Pods, first, { phase: 'Failed' });
  settle();
  expect(pods().map(({ metadata }) => [metadata.name, metadata.uid === first.metadata.uid])).toEqual([['db-0', false]]);
});

test('a pod that is refused is created at the next try', () => {
  const { settle, readyCount } = withSet(() => failWrites('statefulset', 'processReplica'));
  settle();
  expect(readyCount()).toBe(1);
});

test('it does not try again to create a pod that its cache has yet to show', () => {
  const { advance, trace } = withSet(({ world }) => world.runners.get('statefulset')!.process.cache.lag(Pods.id, 5000));
  advance(10_000);
  const own = trace.reconciles.filter(({ chart }) => chart === 'statefulset');
  expect(own.length).toBeGreaterThan(1);
  expect(own.flatMap(({ error }) => error ?? [])).toEqual([]);
});
