import { describe, expect, test } from 'vitest';
import { Nodes } from '../../../src/api/kinds/node';
import { Claims, SELECTED_NODE_ANNOTATION, StorageClasses, Volumes } from '../../../src/api/kinds/storage';
import {
  CronJobs,
  DaemonSets,
  Deployments,
  Jobs,
  Pods,
  PriorityClasses,
  ReplicaSets,
  StatefulSets,
} from '../../../src/api/kinds/workloads';
import { annotationOf, controllerOf, nameOf } from '../../../src/api/object';
import { template, withNodes } from './rig';

const MINUTE = 60_000;
const selecting = (app: string) => ({ selector: { matchLabels: { app } }, template: template(app) });
const image = (app: string, tag: number) => ({ template: template(app, {}, { image: `app:${tag}` }) });

describe('a CronJob', () => {
  const jobTemplate = { spec: { template: template('work', { restartPolicy: 'Never' }, { command: ['true'] }) } };
  const manifest = (spec) => ({ metadata: { name: 'work' }, spec: { schedule: '*/10 * * * *', jobTemplate, ...spec } });

  test.each([
    [60, 0],
    [300, 1],
  ])('that resumes two minutes late, with a deadline of %i s, starts %i Jobs', (startingDeadlineSeconds, jobs) => {
    const { user, advance, view } = withNodes('a');
    const cronJob = user.create(CronJobs, manifest({ suspend: true, startingDeadlineSeconds }));
    advance(12 * MINUTE);
    user.patch(CronJobs, cronJob, { spec: { suspend: false } });
    advance(1000);
    expect(view.list(Jobs)).toHaveLength(jobs);
  });

  test('reports its Job as active, though its cache has yet to show it', () => {
    const { user, advance, world } = withNodes();
    const cronJob = user.create(CronJobs, manifest({}));
    world.runners.get('cronjob')!.process.cache.lag(Jobs.id, MINUTE);
    advance(10.5 * MINUTE);
    expect(user.get(CronJobs, cronJob).status?.active).toHaveLength(1);
  });
});

describe('a claim', () => {
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' };
  const disk = { metadata: { name: 'disk', annotations }, provisioner: 'ebs.csi.aws.com' };
  function claimed(more = {}, storageClass: any = disk, metadata = {}) {
    const rig = withNodes('a');
    rig.user.patch(
      Nodes,
      { metadata: { name: 'a' } },
      { metadata: { labels: { 'topology.kubernetes.io/zone': 'z' } } },
    );
    if (storageClass) rig.user.create(StorageClasses, storageClass);
    const claim = rig.user.create(Claims, { metadata: { name: 'data', ...metadata }, spec: { ...spec, ...more } });
    rig.advance(MINUTE);
    return { ...rig, claim: () => rig.user.get(Claims, claim) };
  }

  test.each([
    ['names a volume that is not there', { volumeName: 'nowhere' }],
    ['asks a disk for ReadWriteMany', { accessModes: ['ReadWriteMany'] }],
  ])('that %s gets none', (_, more) => {
    const { claim, view } = claimed(more);
    expect([claim().status?.phase, view.list(Volumes)]).toEqual(['Pending', []]);
  });

  test('that is older than the default class is given that class', () => {
    const { claim, user, advance } = claimed({}, null);
    user.create(StorageClasses, disk);
    advance(MINUTE);
    expect([claim().spec.storageClassName, claim().status?.phase]).toEqual(['disk', 'Bound']);
  });

  test('whose volume has gone is Lost', () => {
    const { claim, user, advance, view } = claimed();
    const [volume] = view.list(Volumes);
    user.delete(Volumes, volume);
    user.patch(Volumes, volume, { metadata: { finalizers: null } });
    advance(MINUTE);
    expect(claim().status?.phase).toBe('Lost');
  });

  test('whose chosen Node has gone is handed back to the scheduler', () => {
    const lazy = { ...disk, volumeBindingMode: 'WaitForFirstConsumer' };
    const { claim, view } = claimed({}, lazy, { annotations: { [SELECTED_NODE_ANNOTATION]: 'gone' } });
    expect([annotationOf(claim(), SELECTED_NODE_ANNOTATION), view.list(Volumes)]).toEqual([undefined, []]);
  });
});

test('a DaemonSet adopts the pod that it finds on a Node', () => {
  const { user, settle, pods } = withNodes('a');
  const { metadata, spec } = template('agent', { nodeName: 'a' });
  user.create(Pods, { metadata: { ...metadata, name: 'stray' }, spec });
  settle();
  const updateStrategy = { type: 'OnDelete' } as const;
  user.create(DaemonSets, { metadata: { name: 'agent' }, spec: { ...selecting('agent'), updateStrategy } });
  settle();
  expect(pods().map((pod) => [nameOf(pod), controllerOf(pod)?.name])).toEqual([['stray', 'agent']]);
});

test("a Deployment's minReadySeconds and annotations reach its current ReplicaSet", () => {
  const { user, deploy, settle, view } = withNodes('a');
  const web = deploy('web', 1);
  settle();
  user.patch(Deployments, web, { metadata: { annotations: { team: 'shop' } }, spec: { minReadySeconds: 5 } });
  settle();
  expect(view.list(ReplicaSets).map((set) => [set.spec.minReadySeconds, annotationOf(set, 'team')])).toEqual([
    [5, 'shop'],
  ]);
});

test('a paused Deployment still deletes the ReplicaSets beyond its history', () => {
  const { user, deploy, settle, view } = withNodes('a');
  const web = deploy('web', 0);
  for (const spec of [{}, image('web', 2), { paused: true }]) {
    user.patch(Deployments, web, { spec });
    settle();
  }
  expect(view.list(ReplicaSets)).toHaveLength(2);
  user.patch(Deployments, web, { spec: { revisionHistoryLimit: 0 } });
  settle();
  expect(view.list(ReplicaSets)).toHaveLength(1);
});

test("a StatefulSet's new template replaces its pods, the last first", () => {
  const { user, settle, pods } = withNodes('a');
  const spec = { replicas: 2, serviceName: 'db', ...selecting('db') };
  const set = user.create(StatefulSets, { metadata: { name: 'db' }, spec });
  settle();
  user.patch(StatefulSets, set, { spec: image('db', 2) });
  settle();
  expect(pods().map((pod) => `${nameOf(pod)} ${pod.spec.containers[0].image}`)).toEqual(['db-1 app:2', 'db-0 app:2']);
});

test('a pod in CrashLoopBackOff does not turn ready by itself', () => {
  const { user, deploy, settle, advance, pods, readyCount } = withNodes('a');
  deploy('web', 1);
  settle();
  user.patchStatus(Pods, pods()[0], {
    conditions: [{ type: 'Ready', status: 'False' }],
    containerStatuses: [{ name: 'main', ready: false, state: { waiting: { reason: 'CrashLoopBackOff' } } }],
  });
  advance(5 * MINUTE);
  expect(readyCount()).toBe(0);
});

test('a pod loses its nomination to one of higher priority', () => {
  const { user, deploy, settle, advance, pods } = withNodes('a');
  const whole = { resources: { requests: { cpu: '4' } } };
  deploy('web', 1, template('web', {}, { ...whole, lifecycle: { preStop: { sleep: { seconds: 25 } } } }));
  settle();
  const nominees = () =>
    pods().flatMap(({ metadata, status }) => (status?.nominatedNodeName && metadata.labels?.app) || []);
  for (const [name, value] of Object.entries({ high: 100, higher: 200 })) {
    user.create(PriorityClasses, { metadata: { name }, value });
    deploy(name, 1, template(name, { priorityClassName: name }, whole));
    advance(1000);
    expect(nominees()).toEqual([name]);
  }
});
