import { describe, expect, test } from 'vitest';
import { annotation, autoscale, createPool, hosted, INSTALL, notesOf, patchPool, shows, workload } from './support';

const FIXED = { versions: { openshift: '4.22' } };
const BROKEN = { ...FIXED, switches: { scaleFromZeroWriter: 'machineDeploymentsOnly' } };
const UNFILLED = { hostedTemplatesHaveStatus: false };
const IN_PLACE = createPool('--node-upgrade-type InPlace --replicas 0');
const REPLACE = createPool('--replicas 0');
const SET = 'machineset a -n clusters-demo';
const DEPLOYMENT = 'machinedeployment a -n clusters-demo';
const CAPACITY = ['vCPU', 'memoryMb', 'GPU'].map((key) => annotation(`machine.openshift.io/${key}`)).join(' ');
const LABELS = annotation('capacity.cluster-autoscaler.kubernetes.io/labels');
const TAINTS = annotation('capacity.cluster-autoscaler.kubernetes.io/taints');

const grows = shows('nodepool a', '{.status.replicas}', '3', { within: '6m' });
const noMachines = { expect: 'oc get machines -n clusters-demo -o name', equals: '' };
const staysEmpty = { ...noMachines, throughout: '5m' };
const empties = { ...noMachines, within: '25m' };
const scaleWork = (replicas) => `oc --context hosted scale deployment work -n default --replicas ${replicas}`;
const causes = (run) => notesOf(run, 'nodepool/unseen-when-empty').map(({ facts }) => facts.cause);
const giveTemplateCapacity = `oc patch -n clusters-demo $(oc get awsmachinetemplate -n clusters-demo -o name) --subresource=status --type=merge -p '{"status":{"capacity":{"cpu":"2","memory":"8Gi"}}}'`;

describe('while only MachineDeployments are annotated', () => {
  test('an InPlace pool stays empty, and the cause is recorded', async () => {
    const run = await hosted([INSTALL, IN_PLACE, autoscale(0, 3), workload(3), staysEmpty], BROKEN);
    expect(causes(run).at(-1)).toBe('onlyDeployments');
    expect(run.trace.findings.map(({ check }) => check)).toContain('group-invisible');
  });

  test('a Replace pool grows', async () => {
    await hosted([INSTALL, REPLACE, autoscale(0, 3), workload(3), grows], BROKEN);
  });

  test('it grows if the template has status.capacity', async () => {
    await hosted([INSTALL, IN_PLACE, autoscale(0, 3), giveTemplateCapacity, workload(3), grows], BROKEN);
  });

  test('it grows if the annotations are added by hand', async () => {
    const annotate = `oc annotate ${SET} machine.openshift.io/vCPU=2 machine.openshift.io/memoryMb=8192`;
    await hosted([INSTALL, IN_PLACE, autoscale(0, 3), annotate, workload(3), grows], BROKEN);
  });

  test('it grows from a minimum of 1', async () => {
    await hosted([INSTALL, IN_PLACE, autoscale(1, 3), 'sleep 4m', workload(3), grows], BROKEN);
  });

  test('from one Node it goes up and down, and is stuck once it reaches 0', async () => {
    const pool = createPool('--node-upgrade-type InPlace --replicas 1');
    const steps = [INSTALL, pool, 'sleep 4m', autoscale(0, 3), workload(3), grows, scaleWork(0), empties];
    await hosted([...steps, scaleWork(3), staysEmpty], BROKEN);
  });

  test('the writer annotates a fixed pool too, in its own format', async () => {
    const extras = patchPool({
      nodeLabels: { 'kubernetes.io/arch': 'x' },
      taints: [{ key: 'k', effect: 'NoSchedule' }],
    });
    const written = shows(DEPLOYMENT, `${CAPACITY} ${LABELS} ${TAINTS}`, '2 8192 0 kubernetes.io/arch=x k=:NoSchedule');
    const run = await hosted([INSTALL, REPLACE, extras, written], BROKEN);
    expect(notesOf(run, 'aws-region-types/known').filter(({ facts }) => !facts.cached)).toHaveLength(1);
  });

  test('the writer warns of an unknown type', async () => {
    const warned = { expect: 'oc get events -n clusters-demo', matches: 'UnknownInstanceType' };
    await hosted([INSTALL, createPool('--replicas 0 --instance-type m5.nosuch'), warned], BROKEN);
  });
});

describe.each([
  ['before the fix', BROKEN],
  ['after the fix', FIXED],
])('with no credentials, %s', (_, settings) => {
  test.each([IN_PLACE, REPLACE])('a pool stays empty: %s', async (pool) => {
    const run = await hosted([pool, autoscale(0, 3), workload(3), staysEmpty], settings);
    expect(causes(run).at(-1)).toBe('noProvider');
  });
});

describe("the NodePool's own writer", () => {
  test('takes an InPlace pool from 0 to 3, back to 0, and up again', async () => {
    const steps = [INSTALL, IN_PLACE, autoscale(0, 3), workload(5), grows, scaleWork(0), empties, scaleWork(3), grows];
    await hosted(steps, FIXED);
  });

  test('writes labels and taints only while the pool autoscales, and gives way to status.capacity', async () => {
    const all = `${CAPACITY} ${LABELS} ${TAINTS}`;
    const taints = [
      { key: 'k', effect: 'NoSchedule' },
      { key: 'a', value: 'b', effect: 'NoExecute' },
    ];
    await hosted(
      [
        INSTALL,
        createPool('--replicas 0 --instance-type g4dn.xlarge'),
        patchPool({ nodeLabels: { 'kubernetes.io/arch': 'x', app: 'y' }, taints }),
        shows(DEPLOYMENT, all, ''),
        autoscale(0, 3),
        shows(DEPLOYMENT, all, '4 16384 1 app=y,kubernetes.io/arch=amd64 a=b:NoExecute,k:NoSchedule'),
        giveTemplateCapacity,
        shows(DEPLOYMENT, all, ''),
      ],
      FIXED,
    );
  });

  test('asks AWS about an unknown type every 30 s', async () => {
    const run = await hosted(
      [INSTALL, createPool('--replicas 0 --instance-type m5.nosuch'), autoscale(0, 3), 'sleep 95s'],
      FIXED,
    );
    const retries = run.trace.logs.filter(({ atMs, text }) => atMs > 5000 && text.includes('will retry'));
    expect(retries).toHaveLength(3);
    expect(causes(run).at(-1)).toBe('unknownType');
  });
});

describe('on main', () => {
  test('a minimum of 0 counts as 1 until the platform has a provider', async () => {
    const minimum = annotation('cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size');
    await hosted([
      INSTALL.replace('aws', 'azure'),
      IN_PLACE,
      autoscale(0, 3),
      shows(SET, `{.spec.replicas} ${minimum}`, '1 1'),
      INSTALL,
      shows(SET, minimum, '0'),
    ]);
  });

  test.each([
    ['aws', '2 8Gi amd64'],
    ['azure', '4 16Gi amd64'],
  ])('on %s the provider fills the template, so the annotations go and the pool grows', async (platform, size) => {
    const stated =
      '{.items[0].status.capacity.cpu} {.items[0].status.capacity.memory} {.items[0].status.nodeInfo.architecture}';
    const steps = [
      INSTALL.replace('aws', platform),
      createPool('--node-upgrade-type InPlace --replicas 0', platform),
      `${autoscale(0, 3)}; sleep 5`,
      shows(`${platform}machinetemplates -n clusters-demo`, stated, size),
      shows(SET, CAPACITY + LABELS, ''),
      workload(1),
      shows('nodepool a', '{.status.replicas}', '1', { within: '6m' }),
    ];
    await hosted(steps, { platform });
  });

  test('without that, the autoscaler ignores the keys that HyperShift writes, and the user is told', async () => {
    const run = await hosted(
      [INSTALL, IN_PLACE, autoscale(0, 3), workload(3), shows(SET, CAPACITY, '2 8192'), staysEmpty],
      { switches: UNFILLED },
    );
    expect([...run.trace.notices].join('\n')).toMatch(/cannot grow NodePool a from 0.*machine\.openshift\.io\/vCPU/);
  });

  test('writing the upstream keys too would cure that', async () => {
    await hosted([INSTALL, IN_PLACE, autoscale(0, 3), workload(3), grows], {
      switches: { ...UNFILLED, upstreamCapacityKeys: true },
    });
  });

  test('Azure keeps its list for an hour, and does not retry an unknown size', async () => {
    const run = await hosted(
      [
        INSTALL.replace('aws', 'azure'),
        createPool('--replicas 0', 'azure'),
        autoscale(0, 3),
        shows(DEPLOYMENT, CAPACITY, '4 16384'),
        `sleep 50m; ${autoscale(0, 4)}; sleep 11m; ${autoscale(0, 5)}`,
        patchPool({ platform: { azure: { vmSize: 'Standard_Nothing' } } }),
        'sleep 2m',
      ],
      { platform: 'azure', switches: UNFILLED },
    );
    expect(notesOf(run, 'azure-instance-types/known').filter(({ facts }) => !facts.cached)).toHaveLength(2);
    const failures = run.trace.logs.filter(({ text }) => text.includes('Standard_Nothing" not found'));
    expect(failures.at(-1).atMs - failures[0].atMs).toBeLessThan(5000);
  });

  test('the hypothetical GCP provider works once it is switched on', async () => {
    const pool = {
      apiVersion: 'hypershift.openshift.io/v1beta1',
      kind: 'NodePool',
      metadata: { name: 'a' },
      spec: {
        clusterName: 'demo',
        autoScaling: { min: 0, max: 3 },
        management: { upgradeType: 'Replace' },
        platform: { type: 'GCP', gcp: { machineType: 'n2-standard-2' } },
        release: { image: 'example.com/release:4.22.1' },
      },
    };
    await hosted(
      [INSTALL.replace('aws', 'gcp'), `echo '${JSON.stringify(pool)}' | oc create -f -`, workload(3), grows],
      {
        ...FIXED,
        platform: 'gcp',
        switches: { gcpScaleFromZero: true },
      },
    );
  });
});
