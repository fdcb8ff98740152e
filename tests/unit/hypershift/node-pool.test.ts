import { describe, expect, test } from 'vitest';
import { fixture } from '../../support/play';
import {
  annotation,
  autoscale,
  condition,
  createPool,
  hosted,
  INSTALL,
  patchPool,
  shows,
  upgradeTo,
  workload,
} from './support';

const DEPLOYMENT = 'machinedeployment a -n clusters-demo';
const BOUNDS = ['min', 'max']
  .map((end) => annotation(`cluster.x-k8s.io/cluster-api-autoscaler-node-group-${end}-size`))
  .join(' ');
const up = (flags = '') => `${createPool(flags)}; sim settle --timeout 1h`;
const machinesCreated = (run) =>
  run.trace.writes.filter(({ kind, verb }) => kind === 'machines.cluster.x-k8s.io' && verb === 'create').length;

describe('admission', () => {
  test.each([
    [{ autoScaling: { min: 1, max: 3 } }, 'Both replicas or autoScaling should not be set'],
    [
      { replicas: null, autoScaling: { min: -1, max: 3 } },
      'spec.autoScaling.min in body should be greater than or equal to 0',
    ],
    [
      { replicas: null, autoScaling: { min: 0, max: 0 } },
      'spec.autoScaling.max in body should be greater than or equal to 1',
    ],
    [{ replicas: null, autoScaling: { min: 4, max: 3 } }, 'max must be equal or greater than min'],
    [
      { management: { inPlace: { maxUnavailable: 1 } } },
      "The 'inPlace' field can only be set when 'upgradeType' is 'InPlace'",
    ],
    [
      { management: { replace: { strategy: 'OnDelete' } } },
      "The 'rollingUpdate' field can only be set when 'strategy' is 'RollingUpdate'",
    ],
    [{ management: { upgradeType: 'InPlace' } }, 'UpgradeType is immutable'],
    [{ pausedUntil: 'tomorrow' }, 'PausedUntil must be a date in RFC3339 format'],
  ])('refuses %j, and changes nothing', async (spec, message) => {
    const run = await hosted([
      createPool('--replicas 0'),
      { run: patchPool(spec), mayFail: true },
      shows('nodepool a', '{.metadata.generation}', '1'),
    ]);
    expect(run.steps[1]).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
  });

  test.each([
    ['4.21', 'aws', 'spec.autoScaling.min in body should be greater than or equal to 1'],
    ['4.22', 'azure', 'only supported for AWS platform'],
  ])('refuses a minimum of 0 on %s with %s', async (openshift, platform, message) => {
    const steps = [createPool('--replicas 0', platform), { run: autoscale(0, 3), mayFail: true }];
    const run = await hosted(steps, { platform, versions: { openshift } });
    expect(run.steps[1]).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
  });
});

test('a new pool is Updating until its first completion, and then fills its columns', async () => {
  const updating = ['Version', 'Config', 'PlatformMachineTemplate']
    .map((what) => condition(`Updating${what}`))
    .join(' ');
  await hosted([
    createPool(),
    shows('nodepool a', updating, 'True True True'),
    'sim settle --timeout 1h',
    shows(
      'nodepool a',
      ['Ready', 'AllMachinesReady', 'AllNodesHealthy', 'ReachedIgnitionEndpoint']
        .map((type) => condition(type))
        .join(' '),
      'True True True True',
    ),
    { expect: 'oc get nodepool --no-headers', matches: '^a +demo +2 +2 +False +False +4.22.1 +False +False$' },
    { expect: 'oc get nodes -o name', equals: '' },
    { expect: 'oc --context hosted get nodes -l hypershift.openshift.io/nodePool=a -o name | wc -l', equals: '2' },
  ]);
});

test('replicas and bounds are kept on the child, and the autoscaler runs only while needed', async () => {
  const autoscaler = 'deployment cluster-autoscaler -n clusters-demo';
  await hosted([
    createPool(),
    `oc scale ${DEPLOYMENT} --replicas 5`,
    shows(DEPLOYMENT, `{.spec.replicas} ${BOUNDS}`, '2 0 0'),
    autoscale(3, 6),
    shows(DEPLOYMENT, `{.spec.replicas} ${BOUNDS}`, '3 3 6'),
    shows(autoscaler, '{.spec.replicas}', '1'),
    `oc scale ${DEPLOYMENT} --replicas 9`,
    shows(DEPLOYMENT, '{.spec.replicas}', '6'),
    patchPool({ autoScaling: null }),
    shows(DEPLOYMENT, `{.spec.replicas} ${BOUNDS}`, '0 0 0'),
    shows(autoscaler, '{.spec.replicas}', '0'),
  ]);
});

test.each(['Replace', 'InPlace'])(
  'labels and taints of a %s pool roll nothing, and reach only new Nodes',
  async (type) => {
    const run = await hosted([
      up(`--replicas 1 --node-upgrade-type ${type}`),
      workload(2),
      patchPool({
        nodeLabels: { tier: 'gold' },
        taints: [{ key: 'gold', effect: 'NoSchedule' }],
        nodeDrainTimeout: '5m',
      }),
      patchPool({ platform: { aws: { resourceTags: [{ key: 'team', value: 'qe' }] } } }),
      'oc scale nodepool a --replicas 2; sim settle --timeout 1h',
      shows('--context hosted nodes', '{.items[*].metadata.labels.tier} {.items[*].spec.taints[*].key}', 'gold gold'),
      shows('--context hosted deployment work -n default', '{.status.readyReplicas}', '1'),
      shows('machines -n clusters-demo', '{.items[*].spec.deletion.nodeDrainTimeoutSeconds}', '300 300'),
    ]);
    expect(machinesCreated(run)).toBe(2);
  },
);

test('a config rolls the Machines once its ConfigMap exists, and again when that changes', async () => {
  const configMap = (name) => {
    const config = `{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: ${name}}}`;
    return JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'tuned' }, data: { config } });
  };
  const run = await hosted([
    up('--replicas 1'),
    patchPool({ config: [{ name: 'tuned' }] }),
    shows('nodepool a', `${condition('ValidMachineConfig')} ${condition('UpdatingConfig')}`, 'False False'),
    `echo '${configMap('one')}' | oc apply -f -`,
    shows('nodepool a', `${condition('UpdatingConfig')} ${condition('UpdatingVersion')}`, 'True False'),
    `sim settle --timeout 1h; echo '${configMap('two')}' | oc apply -f -; sim settle --timeout 1h`,
    shows('nodepool a', condition('UpdatingConfig'), 'False'),
  ]);
  expect(machinesCreated(run)).toBe(3);
});

test('a paused pool passes nothing on until its time', async () => {
  await hosted([
    createPool('--replicas 1'),
    patchPool({ pausedUntil: '2026-01-01T00:10:00Z', replicas: 2 }),
    shows(DEPLOYMENT, `{.spec.replicas} ${annotation('cluster.x-k8s.io/paused')}`, '1 true', { throughout: '9m' }),
    shows(DEPLOYMENT, `{.spec.replicas} ${annotation('cluster.x-k8s.io/paused')}`, '2', { within: '1m' }),
  ]);
});

test('OnDelete replaces only the Machine that is deleted', async () => {
  const run = await hosted([
    up(),
    patchPool({ management: { replace: { strategy: 'OnDelete', rollingUpdate: null } } }),
    `${upgradeTo('4.22.2')}; sleep 10m`,
    'oc delete -n clusters-demo $(oc get machines -n clusters-demo -o name | head -1); sim settle --timeout 1h',
    shows('nodepool a', condition('UpdatingVersion'), 'True'),
  ]);
  expect(machinesCreated(run)).toBe(3);
});

test.each(['nodepool a', 'hostedcluster demo'])(
  'deleting %s waits for the Machines, and leaves nothing',
  async (what) => {
    await hosted([
      up('--auto-repair'),
      `oc delete ${what}`,
      {
        expect: 'oc get machines,machinesets,awsmachinetemplates,secrets,nodepools -A -o name',
        equals: '',
        within: '2s',
      },
      // The Machines of a deleting Cluster leave their Nodes to the cloud's Node controller.
      { expect: 'oc --context hosted get nodes -o name', equals: '', ...(what !== 'nodepool a' && { within: '2m' }) },
    ]);
  },
);

test('rendered manifests bring up a second hosted cluster with both of its pools', async () => {
  const burst = { nodeSelector: { pool: 'burst' }, tolerations: [{ key: 'dedicated', value: 'burst' }] };
  const flags = '{.spec.template.spec.containers[0].args}';
  await hosted(
    [
      INSTALL,
      'oc apply -f marten.yaml; sim settle --timeout 1h',
      shows('nodepools', '{.items[*].status.replicas}', '0 2'),
      shows('deployment cluster-autoscaler -n clusters-marten', flags, undefined, {
        matches: 'max-nodes-total=10.*provision-time=20m',
      }),
      shows(
        'machinehealthchecks.cluster.x-k8s.io -n clusters-marten',
        '{.items[*].metadata.name}',
        'marten-us-east-1a',
      ),
      shows(
        'machineset marten-burst -n clusters-marten',
        `${BOUNDS} {.spec.template.spec.deletion.nodeDrainTimeoutSeconds}`,
        '0 4 300',
      ),
      workload(1, burst).replace('--context hosted', '--context marten'),
      shows('--context marten nodes -l pool=burst', '{.items[*].spec.taints[*].key}', 'dedicated', { within: '5m' }),
      shows('--context marten deployment work -n default', '{.status.readyReplicas}', '1', { within: '1m' }),
      { expect: 'oc --context demo get nodes -o name', equals: '' },
    ],
    {
      versions: { openshift: '4.22', capi: '1.11' },
      files: { 'marten.yaml': fixture('samples/08-hostedcluster-nodepools.yaml') },
    },
  );
});

test('auto-repair replaces a Machine whose Node has been NotReady for 8 minutes', async () => {
  await hosted([
    up('--auto-repair'),
    shows('nodepool a', condition('AutorepairEnabled'), 'True'),
    `NODE=$(oc --context hosted get nodes -o jsonpath='{.items[0].metadata.name}'); sim node $NODE not-ready`,
    shows('machines -n clusters-demo', '{.items[*].status.phase}', 'Running Running', { throughout: '7m50s' }),
    { expect: 'oc --context hosted get node $NODE --ignore-not-found -o name', equals: '', within: '2m' },
    patchPool({ management: { autoRepair: false } }),
    { expect: 'oc get machinehealthchecks.cluster.x-k8s.io -n clusters-demo -o name', equals: '' },
  ]);
});

test.each(['--fail', '--crash'])('a new pool comes up though each of its first writes meets %s', async (fault) => {
  const faults = [1, 3, 5, 7, 9, 11].map((nth) => `sim write nodepool --nth ${nth} ${fault}`).join('; ');
  const run = await hosted([
    faults,
    up('--replicas 1'),
    shows('nodepool a', '{.status.replicas} {.status.version}', '1 4.22.1'),
  ]);
  expect(machinesCreated(run)).toBe(1);
});
