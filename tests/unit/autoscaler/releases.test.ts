import { expect, test } from 'vitest';
import { autoscalerContainer } from '../../../src/controllers/autoscaler/api/deployment';
import { ClusterAutoscalers } from '../../../src/controllers/autoscaler/api/kinds';
import { CapiMachines, CapiMachineSets } from '../../../src/controllers/cluster-api/api/kinds';
import { AWSMachineTemplates } from '../../../src/controllers/cluster-api/api/infrastructure';
import { MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { Deployments } from '../../../src/api/kinds/workloads';
import { declaredLabels } from '../../../src/controllers/autoscaler/provider/capacity';
import { discover } from '../../../src/controllers/autoscaler/provider/discovery';
import { instancesOf } from '../../../src/controllers/autoscaler/provider/instances';
import { readSettings } from '../../../src/controllers/autoscaler/flags';
import { playOk } from '../../support/play';
import { capi, pairRig } from '../migration/rig';
import { cluster, MINUTE, named, shorthands, withSets, preferring } from './cluster';

// Each behaviour is tried on the last release without it, and on the first that has it.
const on = (openshift: string) => ({ versions: { openshift } });
const across = (before: string, since: string) =>
  test.for([
    [before, false],
    [since, true],
  ] as const);

test.for([
  ['4.19', '4.20', { scaleUp: { newPodScaleUpDelay: '1m' } }, '--new-pod-scale-up-delay=1m'],
  [
    '4.20',
    '4.21',
    { scaleDown: { enabled: true, cordonNodeBeforeTerminating: 'Enabled' } },
    '--cordon-node-before-terminating=true',
  ],
  ['4.22', 'main', { enforceNodeGroupMinSize: 'Enabled' }, '--enforce-node-group-min-size=true'],
  ['4.22', 'main', { startupTaints: ['warming'] }, '--startup-taint=warming'],
] as const)('%s ignores with a notice, and %s passes on, %j', ([before, since, spec, flag]) => {
  const outcomes = [before, since].map((openshift) => {
    const c = cluster({ cluster: 'empty', ...on(openshift) });
    c.user.create(ClusterAutoscalers, { metadata: { name: 'default' }, spec } as any);
    c.advance(1000);
    return [autoscalerContainer(c.view.list(Deployments)[0])!.args!.includes(flag), c.trace.notices.size];
  });
  expect(outcomes).toEqual([
    [false, 1],
    [true, 0],
  ]);
});

across('4.15', '4.16')('on %s a paused set is left alone: %s', ([openshift, skipped]) => {
  const c = withSets({ a: [0, 0, 3] }, on(openshift));
  c.annotate('a', { 'cluster.x-k8s.io/paused': '' });
  c.start();
  c.fill('a', 1);
  c.advance(MINUTE);
  expect(c.replicas('a')).toBe(skipped ? 0 : 1);
});

across('4.16', '4.17')('on %s a set whose bounds are equal is a group: %s', ([openshift, isGroup]) => {
  const c = withSets({ a: [0, 1, 1] }, on(openshift));
  c.start();
  c.fill('a', 1);
  c.advance(MINUTE);
  expect(c.replicas('a')).toBe(isGroup ? 1 : 0);
});

across('4.16', '4.17')('on %s a backoff doubles in spite of a success between: %s', ([openshift, doubles]) => {
  const c = withSets({ a: [0, 0, 3] }, on(openshift));
  c.start(['--initial-node-group-backoff-duration=1m']);
  const web = c.fill('a', 0);
  for (const pods of [1, 2]) {
    const heal = c.world.cloud.addFault({ stage: 'launch', reason: 'invalid' });
    c.user.scale(Deployments, web, pods);
    c.advance(40_000);
    heal();
    c.settle();
  }
  const labels = c.trace.badges.flatMap(({ slot, badge }) => (slot === 'backoff' && badge ? badge.label : []));
  expect(labels).toEqual(['backoff 1m', doubles ? 'backoff 2m' : 'backoff 1m']);
});

across('4.19', '4.20')('on %s a kube-system pod stops blocking after an hour: %s', ([openshift, expires]) => {
  const c = withSets({ a: [1, 0, 3], b: [1, 1, 1] }, on(openshift));
  c.load('dns', 1, '100m', { where: 'kube-system', spec: preferring('set', 'a') });
  c.start();
  c.advance(90 * MINUTE);
  expect(c.replicas('a')).toBe(expires ? 0 : 1);
});

across('4.21', '4.22')('on %s a Node exactly at the threshold is unneeded: %s', ([openshift, inclusive]) => {
  const c = withSets({ a: [1, 0, 3], b: [1, 1, 1] }, on(openshift));
  c.load('web', 1, '750m');
  c.start();
  c.settle();
  expect(c.replicas('a')).toBe(inclusive ? 0 : 1);
});

/** The running autoscaler's cloud provider, looking at the true state. */
function providerIn({ api }) {
  const [view, switches] = [api.view(), api.installation.profile];
  const [container] = view.list(Deployments).flatMap((deployment) => autoscalerContainer(deployment) ?? []);
  return { view, catalog: api.catalog, switches, options: (readSettings(container, switches) as any).options };
}

function providerOn(autoscaler: string) {
  const c = cluster({ cluster: 'empty', versions: { autoscaler } });
  c.start([], 'cluster.x-k8s.io');
  return { ...c, provider: providerIn(c.world) };
}

across('1.34', '1.35')("on %s an empty group's architecture is its template's: %s", ([autoscaler, read]) => {
  const { user, provider } = providerOn(autoscaler);
  const template = user.create(AWSMachineTemplates, {
    ...named('arm'),
    spec: { template: { spec: { instanceType: 'm6g.large' } } },
  });
  user.patchStatus(AWSMachineTemplates, template, { nodeInfo: { architecture: 'arm64' } });
  const infrastructureRef = { apiGroup: AWSMachineTemplates.group, kind: AWSMachineTemplates.kind, name: 'arm' };
  const set: any = { ...named('arm'), spec: { template: { spec: { infrastructureRef } } } };
  expect(declaredLabels(provider, set)['kubernetes.io/arch']).toBe(read ? 'arm64' : 'amd64');
});

across('1.35', 'main')('on %s a failure message needs the Failed phase to count: %s', ([autoscaler, needsPhase]) => {
  const status = { phase: 'Provisioning', deprecated: { v1beta1: { failureMessage: 'no capacity' } } };
  const machine: any = { apiVersion: CapiMachines.apiVersion, kind: CapiMachines.kind, ...named('m'), status };
  expect(instancesOf(providerOn(autoscaler).provider, [machine])[0].status).toBe(
    needsPhase ? 'creating' : 'createError',
  );
});

across('4.22', 'main')(
  'on %s a set that has moved to Cluster API is left for its counterpart: %s',
  ([openshift, follows]) => {
    const c = shorthands(pairRig('MachineAPI', openshift));
    c.bound('web', 1, 3);
    c.migrate(MapiMachineSets, 'web', 'ClusterAPI');
    c.start();
    c.load('web', 2, '1');
    c.settle(5 * MINUTE);
    const scaled = () =>
      new Set(
        c.trace.writes
          .filter(({ actor, object }) => actor === 'autoscaler' && object.kind === 'MachineSet')
          .map(({ kind }) => kind),
      );
    expect([c.replicas('web'), ...scaled()]).toEqual(follows ? [1] : [1, MapiMachineSets.id]);
    if (!follows) return;
    expect(c.said()).toContain('it reads only the bounds under cluster.x-k8s.io');
    const annotations = {
      'cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size': '1',
      'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size': '3',
    };
    c.user.patch(CapiMachineSets, capi('web'), { metadata: { annotations } });
    c.settle();
    expect([c.replicas('web'), ...scaled(), c.clock.settled]).toEqual([2, CapiMachineSets.id, true]);
    expect(discover(providerIn(c.world)).dropped).toEqual([]);
  },
);

test.for([
  ['1.34', '1'],
  ['1.35', '0'],
])("on %s, a group's own startup time leaves %s of its unready Nodes starting", async ([autoscaler, starting]) => {
  const run = `
    sim new machinedeployment web | oc create -f -
    oc annotate machinedeployment web cluster.x-k8s.io/autoscaling-options-maxnodestartuptime=10s
    sleep 1m
    sim node $(oc get machine -o jsonpath='{.items[0].status.nodeRef.name}') not-ready
    sim new autoscaler web | oc apply -f -
    sleep 20s`;
  const status = `oc get configmap cluster-autoscaler-status -n kube-system -o jsonpath='{.data.status}'`;
  await playOk({
    cluster: 'cluster-api',
    versions: { autoscaler },
    timing: { launch: '5s', boot: '20s' },
    settle: '1s',
    steps: [
      run,
      { expect: `${status} | yq '.nodeGroups[0].health.nodeCounts.registered.notStarted'`, equals: starting },
    ],
  });
});
