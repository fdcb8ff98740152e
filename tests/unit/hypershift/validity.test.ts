import { describe, expect, test } from 'vitest';
import { condition, createPool, hosted, IMAGE, notesOf, patchPool, shows, upgradeTo } from './support';

const on = (openshift: string) => ({ versions: { openshift } });
const POOL = 'sim new nodepool a --replicas 1 | oc create -f -; sleep 6m';
const REMEMBER = 'OLD=$(oc get machines -n clusters-demo -o name)';
const patchCluster = (spec: object) => `oc patch hostedcluster demo --type=merge -p '${JSON.stringify({ spec })}'`;
const configMap = (key: string, text: string) =>
  `oc create configmap c --from-literal=${key}='${text}' --dry-run=client -o yaml | oc apply -f -`;
const pool = (type: string, field: string, equals: string, more = {}) =>
  shows('nodepool a', condition(type, field), equals, more);
const rolled = (equals: boolean) => ({
  expect: 'test "$(oc get machines -n clusters-demo -o name)" = "$OLD" && echo false || echo true',
  equals: String(equals),
});
const MACHINE_CONFIG = 'apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfig\nspec: {fips: false}';
const tuned = (recommend: string) =>
  `{apiVersion: tuned.openshift.io/v1, kind: Tuned, spec: {profile: [{data: "[bootloader]\\ncmdline_a=hugepages=50"}], recommend: [{${recommend}}]}}`;

describe('releases', () => {
  test('a pool, and its replicas, wait until the control plane has finished its upgrade', async () => {
    const release = { image: `${IMAGE}:4.22.0-multi` };
    await hosted(
      [
        { run: `${POOL}; ${patchPool({ release, replicas: 2 })}; ${patchCluster({ release })}; sleep 9m` },
        pool(
          'ValidReleaseImage',
          'message',
          'Failed to get release image: the latest version supported is: "4.21.0". Attempting to use: "4.22.0"',
        ),
        shows('hostedcluster demo', '{.status.version.history[*].state}', 'Partial Completed'),
        shows('machinedeployment a -n clusters-demo', '{.spec.replicas}', '1'),
        shows('nodepool a', '{.status.version} {.status.replicas}', '4.22.0 2', { within: '20m' }),
        { run: `${upgradeTo('4.21.0')}; ${patchCluster({ release: { image: `${IMAGE}:4.21.9-multi` } })}; sleep 1s` },
        pool(
          'ValidReleaseImage',
          'message',
          'Failed to get release image: y-stream downgrade from "4.22.0" to "4.21.0" is not supported',
        ),
        shows(
          'hostedcluster demo',
          `${condition('ValidReleaseImage')} {.status.version.desired.version}`,
          'False 4.22.0',
        ),
      ],
      on('4.21'),
    );
  });

  test.each([
    ['4.21', '4.17.3', 'True', 'False'],
    ['4.21', '4.18.3', 'True', 'True'],
    ['4.21', '4.21.3', 'True', 'False'],
    ['4.20', '4.14.3', 'True', ''],
    ['4.17', '4.13.3', 'False', ''],
    ['4.16', '4.13.3', 'True', ''],
    ['5.0', '4.20.0', 'True', 'True'],
    ['5.0', 'nonsense', 'False', ''],
  ])(
    'on %s, a pool of %s has ValidReleaseImage %s and SupportedVersionSkew "%s"',
    async (cluster, version, valid, skew) => {
      await hosted(
        [
          { run: `${createPool(`--replicas 0 --release-image ${IMAGE}:${version}-multi`)}; sleep 1s` },
          pool('ValidReleaseImage', 'status', valid),
          pool('SupportedVersionSkew', 'status', skew),
        ],
        on(cluster),
      );
    },
  );
});

test("a pool has upstream's conditions, in its order, and counts its Nodes by version", async () => {
  const types = [
    'AutoscalingEnabled UpdateManagementEnabled ValidReleaseImage ValidArchPlatform ReconciliationActive',
    'SupportedVersionSkew ValidMachineConfig UpdatingConfig UpdatingVersion ValidGeneratedPayload',
    'ReachedIgnitionEndpoint AllMachinesReady AllNodesHealthy ValidPlatformConfig ValidPlatformImage',
    'AWSSecurityGroupAvailable ValidTuningConfig UpdatingPlatformMachineTemplate AutorepairEnabled Ready',
  ];
  await hosted(
    [
      { run: POOL },
      shows('nodepool a', '{.status.conditions[*].type}', types.join(' ')),
      shows(
        'nodepool a',
        '{.status.nodesInfo.nodeVersions[*].ocpVersion} {..readyNodeCount} {..unreadyNodeCount}',
        '4.22.0 1 0',
      ),
    ],
    on('4.22'),
  );
});

describe('what rolls a pool', () => {
  const tags = { platform: { aws: { resourceTags: [{ key: 'team', value: 'a' }] } } };
  const tls = patchCluster({ configuration: { apiServer: { tlsSecurityProfile: { type: 'Modern' } } } });
  const useTuning = patchPool({ tuningConfig: [{ name: 'c' }] });
  const sshKey = patchCluster({ sshKey: { name: 'key' } });
  test.each([
    ["the pool's tags", '4.19', true, patchPool(tags)],
    ["the cluster's tags", '4.19', true, patchCluster(tags)],
    ["the cluster's tags", '4.20', false, patchCluster(tags)],
    ['the TLS profile', '4.22', false, tls],
    ['the TLS profile', '5.0', true, tls],
    ['an SSH key', '4.18', true, `${sshKey}; oc create secret generic key --from-literal=id_rsa.pub=abc`],
    ['image mirrors', '4.18', true, patchCluster({ imageContentSources: [{ source: 'a', mirrors: ['b'] }] })],
    ['kernel tuning', '4.18', true, `${configMap('tuning', tuned('priority: 20'))}; ${useTuning}`],
    ['tuning for labelled Nodes', '4.18', false, `${configMap('tuning', tuned('match: [{label: a}]'))}; ${useTuning}`],
  ])('%s on %s: %s', async (_, release, rolls, change) => {
    await hosted([{ run: `${POOL}; ${REMEMBER}; ${change}; sleep 5s` }, rolled(rolls)], on(release));
  });

  test('a config that is no MachineConfig holds the pool, and a reformatted one rolls nothing', async () => {
    const reformatted =
      '# new\nkind: MachineConfig\nspec:\n  fips: false\napiVersion: machineconfiguration.openshift.io/v1';
    await hosted([
      { run: `${POOL}; ${REMEMBER}; ${configMap('config', '{apiVersion: v1, kind: Pod}')}` },
      { run: `${patchPool({ config: [{ name: 'c' }], replicas: 2 })}; sleep 1m` },
      pool('ValidMachineConfig', 'status', 'False'),
      rolled(false),
      { run: `${configMap('config', MACHINE_CONFIG)}; sleep 15m` },
      rolled(true),
      { run: `${REMEMBER}; ${configMap('config', reformatted)}; sleep 1m` },
      rolled(false),
    ]);
  });
});

test.each([
  ['4.17', true],
  ['4.18', false],
])('on %s, Machines come while the HostedCluster is paused: %s', async (release, come) => {
  await hosted(
    [
      {
        run: `${POOL}; ${REMEMBER}; ${patchCluster({ pausedUntil: 'true' })}; ${patchPool({ replicas: 2 })}; sleep 1m`,
      },
      rolled(come),
      { run: `${patchCluster({ pausedUntil: null })}; sleep 5s` },
      rolled(true),
    ],
    on(release),
  );
});

test.each([
  ['4.15', ''],
  ['4.17', '--expander=priority,least-waste'],
  ['4.18', '--expander=random'],
])('on %s, a cluster that asks for the Random expander gets "%s"', async (release, flag) => {
  const autoscale = patchPool({ replicas: null, autoScaling: { min: 1, max: 2 } });
  await hosted(
    [
      { run: `${POOL}; ${patchCluster({ autoscaling: { expanders: ['Random'] } })}; ${autoscale}; sleep 1s` },
      {
        expect: `oc get deployment cluster-autoscaler -n clusters-demo -o json | jq -r '.spec.template.spec.containers[0].args[] | select(startswith("--expander"))'`,
        equals: flag,
      },
    ],
    on(release),
  );
});

test('a lost spot instance is replaced without autoRepair', async () => {
  await hosted([
    { run: `${POOL}; ${patchPool({ platform: { aws: { placement: { marketType: 'Spot' } } } })}; sleep 10m` },
    { run: `${REMEMBER}; sim instance stop $OLD -n clusters-demo; sleep 10m` },
    rolled(true),
  ]);
});

test('the CRDs refuse what the release has a rule against', async () => {
  const taints = Array.from({ length: 51 }, (_, index) => ({ key: `t${index}`, effect: 'NoSchedule' }));
  const refusals = [
    [patchPool({ platform: { aws: { subnet: null } } }), 'spec.platform.aws.subnet: Required value'],
    [patchPool({ taints }), 'spec.taints: Too many: 51: must have at most 50 items'],
    [patchPool({ config: Array(11).fill({ name: 'c' }) }), 'spec.config: Too many: 11'],
    [patchCluster({ infraID: 'other' }), 'infraID is immutable'],
  ];
  const always = [
    [patchCluster({ platform: { type: 'Azure' } }), 'Type is immutable'],
    [patchCluster({ autoscaling: { scaling: 'ScaleUpOnly', scaleDown: {} } }), 'scaleDown can only be set'],
    [patchCluster({ autoscaling: { expanders: Array(4).fill('Random') } }), 'Too many: 4'],
  ];
  const create = { run: 'sim new nodepool a --replicas 0 | oc create -f -' };
  await hosted([
    create,
    ...[...refusals, ...always].flatMap(([edit, matches]) => [
      { run: `SAID=$(${edit} 2>&1 || true)` },
      { expect: 'echo $SAID', matches },
    ]),
  ]);
  await hosted([create, ...refusals.map(([edit]) => ({ run: edit }))], on('4.15'));
});

test.each([
  ['4.22', 'True'],
  ['5.0', 'False'],
])('on %s, a pool whose health check has given up has Ready %s', async (release, ready) => {
  const limit = 'oc annotate nodepool a hypershift.openshift.io/machine-health-check-max-unhealthy=0';
  const rolling = { management: { autoRepair: true, replace: { rollingUpdate: { maxUnavailable: 1 } } } };
  await hosted(
    [
      { run: `${POOL}; ${limit}; ${patchPool(rolling)}; sleep 1s` },
      { run: 'sim node $(oc get machines -n clusters-demo -o name) not-ready -n clusters-demo; sleep 1m' },
      pool('Ready', 'status', ready),
    ],
    on(release),
  );
});

test("a Node that is synced again cannot take the pool's taints twice", async () => {
  const taints = [{ key: 'a', effect: 'NoSchedule' }];
  const synced = 'hypershift.openshift.io/labelsSynced';
  const run = await hosted([
    `sim new nodepool a --replicas 1 | oc create -f -; ${patchPool({ taints })}; sleep 6m`,
    `oc --context hosted annotate nodes --all ${synced}-; sleep 1s`,
    shows('--context hosted nodes', '{.items[*].spec.taints[*].key}', 'a'),
  ]);
  expect(notesOf(run, 'node-sync/taint-repeated')).not.toEqual([]);
});
