import { expect, test } from 'vitest';
import { conditionOf } from '../../../src/api/conditions';
import { Nodes } from '../../../src/api/kinds/node';
import { Claims, StorageClasses } from '../../../src/api/kinds/storage';
import { Pods } from '../../../src/api/kinds/workloads';
import { MachineDrainRules } from '../../../src/controllers/cluster-api/api/drain-rule';
import { CapiMachines } from '../../../src/controllers/cluster-api/api/kinds';
import { withWorkers } from '../workloads/cluster-api-rig';

const LABEL = 'cluster.x-k8s.io/drain';
const forApp = (app) => [{ selector: { matchLabels: { app } } }];

/** Deletes a Machine whose Node runs one bare pod for each entry of `pods`. */
function drain(pods: Record<string, object>, rules: Record<string, any> = {}, capi = '1.12') {
  const rig = withWorkers({}, { versions: { capi } });
  const { user, view, trace, workers, settle } = rig;
  for (const [name, spec] of Object.entries(rules)) user.create(MachineDrainRules, { metadata: { name }, spec });
  for (const [name, labels] of Object.entries(pods))
    user.create(Pods, {
      metadata: { name, labels: { app: name, ...labels } },
      spec: {
        nodeName: workers[0].status!.nodeRef!.name,
        terminationGracePeriodSeconds: 5,
        containers: [{ name: 'main', image: 'pause' }],
      },
    });
  settle();
  const startMs = rig.clock.nowMs;
  user.delete(CapiMachines, workers[0]);
  rig.advance(150_000);
  return {
    ...rig,
    machine: () => view.get(CapiMachines, 'default', workers[0].metadata.name),
    /** Each evicted pod, with the number of its 20-second attempt. */
    evicted: () =>
      trace.writes
        .filter(({ kind, note }) => kind === Pods.id && note?.rule.id === 'capi-machine/evicted')
        .map(({ object, atMs }) => `${object.metadata.name} ${Math.round((atMs - startMs) / 20_000)}`),
  };
}

test('pods go by order, the label comes before any rule, and the first rule by name decides', () => {
  const { evicted, machine } = drain(
    { early: {}, plain: {}, late: {}, labelled: { [LABEL]: 'Skip' }, elsewhere: {} },
    {
      a: { drain: { behavior: 'Drain', order: 5 }, pods: [...forApp('late'), ...forApp('labelled')] },
      b: { drain: { behavior: 'Skip' }, pods: forApp('late') },
      c: { drain: { behavior: 'Drain', order: -1 }, pods: forApp('early') },
      d: { drain: { behavior: 'Skip' }, machines: [{ clusterSelector: { matchLabels: { stage: 'test' } } }] },
      e: {
        drain: { behavior: 'Skip' },
        pods: [{ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'other' } } }],
      },
    },
    '1.13',
  );
  const attempts = Object.fromEntries(evicted().map((entry) => entry.split(' ')));
  expect(Object.keys(attempts)).toEqual(['early', 'elsewhere', 'plain', 'late']);
  expect(attempts).toEqual({ early: '0', elsewhere: '1', plain: '1', late: '2' });
  expect(machine()).toBeUndefined();
});

test('a pod that is waited for holds back higher orders, until it is deleted', () => {
  const { evicted, machine, user, settle, trace } = drain(
    { job: { [LABEL]: 'wait-completed' }, late: {} },
    { a: { drain: { behavior: 'Drain', order: 1 }, pods: forApp('late') } },
  );
  expect(evicted()).toEqual([]);
  expect(conditionOf(machine()!.status!.conditions, 'Deleting')!.message!.split('\n').slice(1)).toEqual([
    '* Pod default/job: waiting for completion',
    'After above Pods have been removed from the Node, the following Pods will be evicted: default/late',
  ]);
  user.delete(Pods, { metadata: { name: 'job', namespace: 'default' } });
  settle();
  expect(machine()).toBeUndefined();
  const stages = trace.reconciles
    .filter(({ chart }) => chart === 'capi-machine-drain')
    .map(({ path }) => path.at(-1)!.state);
  expect([...new Set(stages)]).toEqual([
    'Cordoning',
    'AwaitingCompletion',
    'Cordoned',
    'Evicting',
    'AwaitingPods',
    'Done',
  ]);
});

test.each([
  ['1.8', ['skipped 0', 'waited 0']],
  ['1.9.4', ['waited 0']],
  ['1.9.5', []],
])('on %s the label spares all but %j', (capi, expected) => {
  const pods = { skipped: { [LABEL]: 'skip' }, waited: { [LABEL]: 'wait-completed' } };
  expect(drain(pods, {}, capi).evicted()).toEqual(expected);
});

test.each([
  ['1.8', true],
  ['1.9', false],
])('on %s a drain ends as soon as its pods have stopped: %s', (capi, prompt) => {
  const { trace } = drain({ plain: {} }, {}, capi);
  const [evicted, terminated] = ['evicted', 'infra-deleted'].map(
    (rule) => trace.writes.find(({ note }) => note?.rule.id === `capi-machine/${rule}`)!.atMs,
  );
  expect(terminated - evicted < 19_000).toBe(prompt);
});

test.each([
  [{ [LABEL]: 'skip' }, false],
  [{}, true],
])('a Machine waits for the volume of a pod labelled %j: %s', (labels, waits) => {
  const { user, view, workers, settle, trace, world } = withWorkers({}, { versions: { capi: '1.12' } });
  user.create(StorageClasses, {
    metadata: { name: 'disk' },
    provisioner: 'ebs.csi.aws.com',
    volumeBindingMode: 'WaitForFirstConsumer',
  });
  const claim = {
    storageClassName: 'disk',
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: '1Gi' } },
  };
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
  user.create(Claims, { metadata: { name: 'data' }, spec: claim });
  const pod = user.create(Pods, {
    metadata: { name: 'db', labels },
    spec: { volumes, containers: [{ name: 'main', image: 'pause' }] },
  });
  settle();
  const host = workers.find(({ status }) => status!.nodeRef!.name === view.require(Pods, pod).spec.nodeName)!;
  expect(view.get(Nodes, undefined, host.status!.nodeRef!.name)!.status!.volumesAttached).toHaveLength(1);
  world.runners.get('attach-detach')!.hold();
  user.delete(CapiMachines, host);
  settle();
  expect(trace.writes.some(({ note }) => note?.rule.id === 'capi-machine/infra-deleted')).toBe(!waits);
});
