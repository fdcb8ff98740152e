import { expect, test } from 'vitest';
import { ConfigMaps } from '../../../src/api/kinds/core';
import { Nodes } from '../../../src/api/kinds/node';
import { DaemonSets, Deployments, PodDisruptionBudgets, Pods, ReplicaSets } from '../../../src/api/kinds/workloads';
import { ownerReference } from '../../../src/api/object';
import { template, withNodes } from './rig';

const image = (tag: number) => ({ template: template('web', {}, { image: `app:${tag}` }) });

function withAgents(rig = withNodes('a', 'b')) {
  const spec = { selector: { matchLabels: { app: 'agent' } }, template: template('agent') };
  return { ...rig, agents: rig.user.create(DaemonSets, { metadata: { name: 'agent' }, spec }) };
}

test('a DaemonSet leaves a Node that it no longer selects', () => {
  const { user, settle, hosts, agents } = withAgents();
  settle();
  user.patch(DaemonSets, agents, { spec: { template: { spec: { nodeSelector: { 'kubernetes.io/hostname': 'b' } } } } });
  settle();
  expect(hosts()).toEqual(['b']);
});

test('a DaemonSet and a Deployment whose caches lag create nothing twice', () => {
  const rig = withNodes('a');
  rig.world.runners.get('daemonset')!.process.cache.lag(Pods.id, 5000);
  rig.world.runners.get('deployment')!.process.cache.lag(ReplicaSets.id, 5000);
  const { user, advance, settle, deploy, trace } = withAgents(rig);
  const web = deploy('web', 1);
  advance(1000);
  user.patch(Deployments, web, { metadata: { labels: { touched: 'yes' } } });
  settle();
  expect(trace.writes.filter(({ kind, verb }) => kind === Pods.id && verb === 'create')).toHaveLength(2);
  expect(trace.logs).toEqual([]);
});

test('a paused Deployment scales, but rolls only once it is resumed, and keeps no history it was not asked to', () => {
  const { user, view, settle, deploy, pods } = withNodes('a');
  const web = deploy('web', 1, template('web'), { revisionHistoryLimit: 0 });
  const images = () => pods().map(({ spec }) => spec.containers[0].image);
  settle();
  user.patch(Deployments, web, { spec: { paused: true, replicas: 2, ...image(2) } });
  settle();
  expect(images()).toEqual(['app:1', 'app:1']);
  user.patch(Deployments, web, { spec: { paused: false } });
  settle();
  expect([images(), view.list(ReplicaSets).length]).toEqual([['app:2', 'app:2'], 1]);
});

test('foreground deletion of a Deployment replaces no pod, and outlasts them all', () => {
  const { user, view, advance, settle, deploy, pods } = withNodes('a');
  const web = deploy('web', 2);
  settle();
  user.delete(Deployments, web, { cascade: 'foreground' });
  advance(10_000);
  expect([pods().map(({ metadata }) => !!metadata.deletionTimestamp), view.list(Deployments).length]).toEqual([
    [true, true],
    1,
  ]);
  settle();
  expect([pods(), view.list(Deployments)]).toEqual([[], []]);
});

test('a relative budget over pods whose owner has no size allows nothing', () => {
  const { user, settle } = withAgents();
  const spec = { selector: { matchLabels: { app: 'agent' } }, maxUnavailable: 1 };
  const budget = user.create(PodDisruptionBudgets, { metadata: { name: 'agent' }, spec });
  settle();
  expect(user.get(PodDisruptionBudgets, budget).status).toMatchObject({
    disruptionsAllowed: 0,
    conditions: [{ reason: 'SyncFailed' }],
  });
});

test('an object with two owners loses only the reference to the one that goes', () => {
  const { user, settle } = withNodes();
  const owners = ['one', 'two'].map((name) => user.create(ConfigMaps, { metadata: { name } }));
  const shared = user.create(ConfigMaps, { metadata: { name: 'shared', ownerReferences: owners.map(ownerReference) } });
  user.delete(ConfigMaps, owners[0]);
  settle();
  expect(user.get(ConfigMaps, shared).metadata.ownerReferences).toEqual([ownerReference(owners[1])]);
});

test('the scheduler marks every pod of a burst that is too large for one snapshot', () => {
  const { user, settle, pods } = withNodes();
  for (let index = 0; index < 251; index++)
    user.create(Pods, { metadata: { name: `p${index}` }, spec: template('p').spec });
  settle();
  expect(pods().filter(({ status }) => status?.conditions?.[0].reason === 'Unschedulable')).toHaveLength(251);
});

test('a lost Node that the cloud never had is not deleted', () => {
  const { view, settle, setReady } = withNodes('a');
  setReady('a', 'Unknown');
  settle();
  expect(view.list(Nodes)).toHaveLength(1);
});
