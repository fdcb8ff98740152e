import { expect, test } from 'vitest';
import { MachineDeployments } from '../../../src/controllers/cluster-api/api/kinds';
import { HostedClusters } from '../../../src/controllers/hypershift/api/kinds';
import { makeWorld } from '../../support/world';
import { annotation, autoscale, condition, createPool, hosted, INSTALL, notesOf, shows, upgradeTo } from './support';

const DEPLOYMENT = 'machinedeployment a -n clusters-demo';
const CPU = annotation('machine.openshift.io/vCPU');
const ONLY_DEPLOYMENTS = {
  versions: { openshift: '4.22' },
  switches: { scaleFromZeroWriter: 'machineDeploymentsOnly' },
};

function applyPool(spec: object) {
  const common = {
    clusterName: 'demo',
    management: { upgradeType: 'Replace' },
    release: { image: 'example.com/release:4.22.1' },
  };
  const pool = {
    apiVersion: 'hypershift.openshift.io/v1beta1',
    kind: 'NodePool',
    metadata: { name: 'a' },
    spec: { ...common, ...spec },
  };
  return `echo '${JSON.stringify(pool)}' | oc create -f -; sleep 1`;
}

test('a second HostedCluster of one name gets no control plane', () => {
  const { world, user, view, settle, trace } = makeWorld({ cluster: 'hypershift' });
  const [{ spec }] = view.list(HostedClusters);
  const second = user.create(HostedClusters, { metadata: { name: 'demo', namespace: 'default' }, spec });
  settle();
  expect([user.get(HostedClusters, second).status, world.api.servers.length, trace.notices.size]).toEqual([
    undefined,
    2,
    1,
  ]);
});

test.each([
  [
    'has no HostedCluster',
    { clusterName: 'other', platform: { type: 'AWS', aws: { instanceType: 'm5.large', subnet: { id: 'subnet-1' } } } },
    'other',
  ],
  ['is on a platform that is not simulated', { platform: { type: 'KubeVirt' } }, 'platform KubeVirt is not simulated'],
])('a pool that %s gets no Machines, with a notice', async (_, spec, notice) => {
  const { world, trace } = await hosted([applyPool({ replicas: 1, ...spec })]);
  expect(world.api.view().list(MachineDeployments)).toEqual([]);
  expect([...trace.notices].join()).toContain(notice);
});

test('the capacity writer for deployments withdraws once the template has a size of its own', async () => {
  await hosted(
    [
      `${INSTALL}; ${createPool('--replicas 0')}; ${autoscale(0, 3)}`,
      shows(DEPLOYMENT, CPU, '2'),
      `oc patch -n clusters-demo $(oc get awsmachinetemplate -n clusters-demo -o name) --subresource=status --type=merge -p '{"status":{"capacity":{"cpu":"2","memory":"8Gi"}}}'`,
      shows(DEPLOYMENT, CPU, ''),
    ],
    ONLY_DEPLOYMENTS,
  );
});

test('it passes over a pool that is not on AWS', async () => {
  const steps = [`${INSTALL}; ${createPool('--replicas 0', 'azure')}; sleep 1`, shows(DEPLOYMENT, CPU, '')];
  await hosted(steps, { ...ONLY_DEPLOYMENTS, platform: 'azure' });
});

test.each([
  ['azure', { type: 'Azure', azure: { vmSize: 'nothing' } }, false],
  ['gcp', { type: 'GCP', gcp: { machineType: 'nothing' } }, true],
])('on %s, a type that was never known is asked about again only if it retries', async (platform, block, retries) => {
  const run = await hosted(
    [INSTALL.replace('aws', platform), applyPool({ autoScaling: { min: 0, max: 3 }, platform: block }), 'sleep 2m'],
    {
      platform,
      switches: { gcpScaleFromZero: true },
    },
  );
  expect(notesOf(run, `${platform}-instance-types/unknown`)).not.toEqual([]);
  const asked = run.trace.reconciles.filter(({ chart }) => chart === `${platform}-instance-types`);
  expect(asked.some(({ lastStartMs }) => lastStartMs > 60_000)).toBe(retries);
});

test('a Node that turns Degraded in the middle of its upgrade is not rebooted', async () => {
  await hosted([
    `${createPool('--node-upgrade-type InPlace --replicas 1')}; sleep 5m; sim hold inplace-drainer; ${upgradeTo('4.22.2')}; sleep 1m`,
    'oc --context hosted annotate nodes --all --overwrite machineconfiguration.openshift.io/state=Degraded; sim resume inplace-drainer',
    shows('--context hosted nodes', '{.items[*].status.conditions[?(@.type=="Ready")].status}', 'True', {
      throughout: '5m',
    }),
    shows('nodepool a', '{.status.version}', '4.22.1'),
  ]);
});

test('a HostedCluster reports a new release', () => {
  const { user, view, settle } = makeWorld({ cluster: 'hypershift' });
  const image = 'example.com/release:5.1.9';
  user.patch(HostedClusters, view.list(HostedClusters)[0], { spec: { release: { image } } });
  settle();
  expect(view.list(HostedClusters)[0].status?.version?.history?.[0].image).toBe(image);
});

test('where the API stores a pool whose maximum is below its minimum, the pool is held', async () => {
  const platform = { type: 'AWS', aws: { instanceType: 'm5.large', subnet: { id: 'subnet-1' } } };
  const { world } = await hosted(
    [
      applyPool({ autoScaling: { min: 3, max: 1 }, platform }),
      shows('nodepool a', condition('AutoscalingEnabled', 'reason'), 'ValidationFailed'),
    ],
    { switches: { replicasRule: 'controller' } },
  );
  expect(world.api.view().list(MachineDeployments)).toEqual([]);
});
