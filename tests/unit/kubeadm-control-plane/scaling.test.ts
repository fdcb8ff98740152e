import { expect, test } from 'vitest';
import { fixture, playOk } from '../../support/play';
import { field, findingsIn, MACHINES, members, patch, reason, says, sizesIn, voters, withPlane } from './rig';

const zones = (equals) => ({
  expect: `${MACHINES} -o json | jq -r '[.items[].spec.failureDomain[-1:]] | sort | join("")'`,
  equals,
});

test.each([
  ['1.12', patch({ rollout: { strategy: { rollingUpdate: { maxSurge: 0 } } }, version: 'v1.34.0' }), '232323'],
  ['1.4', patch({ rolloutStrategy: { rollingUpdate: { maxSurge: 0 } }, version: 'v1.34.0' }), '232323'],
  ['1.14', 'clusterctl alpha rollout restart kubeadmcontrolplane/wren', '434343'],
  ['1.10', patch({ kubeadmConfigSpec: { clusterConfiguration: { apiServer: { extraArgs: { v: '2' } } } } }), '434343'],
])('on %s, a rollout after `%s` goes through %s Machines', async (capi, edit, sizes) => {
  const run = await withPlane(3, [`${edit}; sim settle`, voters(3), zones('abc')], capi);
  expect([sizesIn(run), findingsIn(run)]).toEqual([`123${sizes}`, []]);
});

test('it grows and shrinks one Machine at a time, and shrinks the fullest zones', async () => {
  const run = await withPlane(1, [
    ...[3, 5].flatMap((replicas) => [`oc scale kcp wren --replicas ${replicas}; sim settle`, voters(replicas)]),
    'oc scale kcp wren --replicas 3; sim settle',
    voters(3),
    zones('abc'),
    field('cluster wren', '.status.controlPlane.availableReplicas', '3'),
  ]);
  expect([sizesIn(run), findingsIn(run)]).toEqual(['1234543', []]);
});

test('a Machine in a failure domain that is no longer listed goes first, and moves nothing by itself', async () => {
  const failureDomains = Object.fromEntries(['a', 'b'].map((zone) => [`us-east-2${zone}`, { controlPlane: true }]));
  const run = await withPlane(3, [
    `oc patch awscluster wren --subresource status --type merge -p '${JSON.stringify({ status: { failureDomains } })}'; sim settle`,
    zones('abc'),
    'oc scale kcp wren --replicas 1; sleep 10',
    field('machine', '.items[?(@.status.phase=="Deleting")].spec.failureDomain', 'us-east-2c'),
  ]);
  expect(sizesIn(run)).toBe('12321');
});

test('a later rolloutAfter waits, and labels and timeouts roll nothing', async () => {
  const machineTemplate = { metadata: { labels: { team: 'a' } }, spec: { deletion: { nodeDrainTimeoutSeconds: 60 } } };
  const run = await withPlane(1, [
    `${patch({ machineTemplate })}; sleep 1`,
    field('machine -l team=a', '.items[*].spec.deletion.nodeDrainTimeoutSeconds', '60'),
    `oc patch kcp wren --type merge -p "{\\"spec\\":{\\"rollout\\":{\\"after\\":\\"$(date -u -d '+20 minutes' +%FT%TZ)\\"}}}"; sleep 19m`,
    says('sim why kcp/wren', 'a time that has not come'),
    says('clusterctl alpha rollout restart kubeadmcontrolplane/wren', "remove 'spec.rollout.after' first"),
    voters(1),
  ]);
  expect(sizesIn(run)).toBe('121');
});

test('an unhealthy Machine holds a scale-up, and "why" names it', () =>
  withPlane(3, [
    'SICK=$(nth 2); sim instance stop $SICK; sleep 1m; oc scale kcp wren --replicas 5; sleep 5m',
    says('sim why kcp/wren', 'adds none while $SICK has APIServerPodHealthy Unknown'),
    says('oc get kcp wren -o yaml', 'waiting for control plane components to become healthy'),
    says('oc get events', 'ControlPlaneUnhealthy'),
    reason('kcp wren', 'Available', 'Available'),
    'sim instance start $SICK; sim settle',
    voters(5),
  ]));

test.each([
  ['1.7', ['quorum-lost'], 'voter/false voter/true'],
  ['1.12', [], 'voter/true voter/true voter/true'],
])('on %s, two Machines that are deleted by hand leave %j', async (capi, findings, left) => {
  const run = await withPlane(3, ['oc delete machine $(nth 1) $(nth 2) --wait=false; sim settle'], capi);
  expect(findingsIn(run)).toEqual(findings);
  if (findings.length === 0) expect(sizesIn(run)).toBe('1232123');
  expect(run.world.model.etcdClusters()[0].members.filter(({ healthy }) => healthy)).toHaveLength(
    left.split('true').length - 1,
  );
});

test.each(['1.7', '1.12'])('on %s, a leader that is deleted by hand is replaced once it is gone', async (capi) => {
  const run = await withPlane(
    3,
    ['oc delete machine $(nth 1) --wait=false; sim settle', voters(3), zones('abc')],
    capi,
  );
  expect([sizesIn(run), findingsIn(run)]).toEqual(['12323', []]);
});

test("from Kubernetes 1.31 the member outlasts a Machine's other pre-terminate hooks", () =>
  withPlane(3, [
    'M=$(nth 2); H=pre-terminate.delete.hook.machine.cluster.x-k8s.io/mine; oc annotate machine $M $H=yes',
    'oc delete machine $M --wait=false; sleep 5m',
    voters(3),
    says('sim why machine/$M', 'until its other pre-terminate hooks are done'),
    'oc annotate machine $M $H-; sleep 5',
    voters(2),
  ]));

test.each([
  ['1.12', 'etcd refuses to remove the member'],
  ['1.13', 'etcd refuses to remove the member'],
])('on %s, a healthy member stays while another is down', async (capi, words) => {
  const steps = [
    'SICK=$(nth 2); M=$(nth 3); sim instance stop $SICK; sleep 1m; oc delete machine $M --wait=false; sleep 5m',
    members('voter/false voter/true voter/true'),
    says('sim why machine/$M', words),
    'sim instance start $SICK; sim settle',
    voters(3),
  ];
  expect(findingsIn(await withPlane(3, steps, capi))).toEqual([]);
});

test('the only Machine is let go undrained, and takes etcd with it', async () => {
  const run = await withPlane(1, ['oc delete machine $(nth 1); sim settle', says('sim why kcp/wren', 'has no quorum')]);
  expect(findingsIn(run)).toEqual(['quorum-lost']);
  expect(run.trace.writes.filter(({ note }) => note?.rule.id === 'capi-machine/cordoned')).toEqual([]);
});

test('a deleted control plane waits for the workers, and then all its Machines go at once', async () => {
  const run = await withPlane(3, [
    'sim new machinedeployment web | oc create -f -; sim settle; oc delete kcp wren --wait=false; sleep 2m',
    reason('kcp wren', 'Deleting', 'WaitingForWorkersDeletion'),
    'oc delete md web; sleep 5',
    field('machine', '.items[*].status.phase', 'Deleting Deleting Deleting'),
    'sim settle',
    { expect: 'oc get kcp,machine,awsmachine,kubeadmconfig,secret,cm -o name', equals: '' },
  ]);
  expect(findingsIn(run)).toEqual([]);
});

test('Machines that were orphaned are adopted, with their etcd', async () => {
  const run = await withPlane(3, [
    'sim hold capi-kubeadm-controlplane; oc delete kcp wren --cascade=orphan --wait=false; sleep 5; sim clear; sleep 5',
    'sim new controlplane wren --replicas 3 --version v1.33.4 | oc apply -f -; sim settle',
    field('kcp wren', '.status.readyReplicas', '3'),
    voters(3),
  ]);
  expect(sizesIn(run)).toBe('123');
});

test('with an external etcd, an even count is allowed', () =>
  playOk({
    cluster: 'cluster-api',
    steps: [
      `sim new controlplane wren --replicas 2 | yq 'select(.kind == "KubeadmControlPlane").spec.kubeadmConfigSpec.clusterConfiguration.etcd.external.endpoints = ["https://etcd:2379"]' | oc create -f -; sim settle`,
      field('kcp wren', '.status.readyReplicas', '2'),
      says('sim etcd', 'no cluster here'),
    ],
  }));

test('the webhooks refuse what upstream does', () =>
  withPlane(1, [
    says(
      'oc scale kcp wren --replicas 2',
      'denied the request: replicas cannot be an even number when etcd is stacked',
    ),
    says('oc scale kcp wren --replicas 0', 'denied the request: replicas cannot be 0'),
    says(patch({ replicas: 0 }), 'cannot be less than or equal to 0'),
    says(patch({ version: 'latest' }), 'must be a valid semantic version'),
    says(patch({ version: '1.35.0' }), 'cannot update Kubernetes version from v1.33.4 to v1.35.0'),
    says(patch({ rollout: { strategy: { rollingUpdate: { maxSurge: 0 } } } }), 'needs to be at least 3'),
    says(patch({ rollout: { strategy: { rollingUpdate: { maxSurge: 2 } } } }), 'value must be 1 or 0'),
    says(patch({ machineNaming: { template: 'plain' } }), 'is missing'),
    says(
      patch({ kubeadmConfigSpec: { clusterConfiguration: { certificatesDir: '/pki' } } }),
      'spec.kubeadmConfigSpec.clusterConfiguration.certificatesDir: Forbidden: cannot be modified',
    ),
    says(
      patch({ kubeadmConfigSpec: { clusterConfiguration: { etcd: { external: { endpoints: ['a'] } } } } }),
      'cannot change between external and local etcd',
    ),
    field('kcp wren', '.metadata.generation', '1'),
  ]));

test.each([
  [
    '1.8',
    'NAME CLUSTER INITIALIZED API SERVER AVAILABLE REPLICAS READY UPDATED UNAVAILABLE AGE VERSION finch-control-plane finch true true 3 3 3 0 20m v1.32.4',
  ],
  [
    '1.12',
    'NAME CLUSTER AVAILABLE DESIRED CURRENT READY AVAILABLE UP-TO-DATE INITIALIZED AGE VERSION finch-control-plane finch True 3 3 3 3 3 true 20m v1.32.4',
  ],
])("on %s, clusterctl's manifests give a cluster whose dumps are restored at rest", async (capi, table) => {
  const { steps } = await playOk({
    cluster: 'cluster-api',
    versions: { capi },
    files: { 'all.yaml': fixture('samples/05-clusterctl-v1beta1.yaml') },
    steps: [
      'oc apply -f all.yaml; sleep 3m',
      { expect: 'oc get awsmachine -o jsonpath={.items[*].spec.providerID} | wc -w', equals: '1' },
      'sleep 17m',
      { expect: 'oc get kcp | xargs', equals: table },
      {
        expect:
          'oc get nodes -l node-role.kubernetes.io/control-plane,topology.kubernetes.io/region=us-west-2 -o name | wc -l',
        equals: '3',
      },
      'oc get kcp -o yaml',
      'oc get kcp,machine -l cluster.x-k8s.io/cluster-name=finch,!cluster.x-k8s.io/set-name -o yaml',
      'oc get cluster,awscluster,kcp,md,ms,machine,awsmachine,awsmachinetemplate,kubeadmconfig,kubeadmconfigtemplate -o yaml',
    ],
  });
  for (const { stdout } of steps.slice(-3)) {
    const run = await playOk({
      cluster: 'cluster-api',
      bare: true,
      versions: { capi },
      files: { 'dump.yaml': stdout },
      steps: [
        'sim load -f dump.yaml; sleep 15m',
        voters(3),
        zones('abc'),
        `${MACHINES} -o name | sort > before; oc patch kcp finch-control-plane --type merge -p '{"spec":{"kubeadmConfigSpec":{"preKubeadmCommands":["a"]}}}'; sleep 1m`,
        { expect: `${MACHINES} -o name | wc -l`, equals: '4' },
      ],
      settle: '0',
    });
    const acts = run.trace.writes.filter(
      ({ note, atMs }) => atMs >= 0 && atMs < 15 * 60_000 && note?.rule.effect === 'acts' && /^capi/.test(note.rule.id),
    );
    expect([acts.map(({ note }) => note!.rule.id), findingsIn(run)]).toEqual([[], []]);
  }
});

test('"why" follows a deployment that waits to its control plane', () =>
  withPlane(1, [
    `sim new machinedeployment web | oc create -f -; sim settle; ${patch({ version: 'v1.34.0' })}`,
    `oc patch md web --type merge -p '{"spec":{"template":{"spec":{"version":"v1.34.0"}}}}'; sleep 1m`,
    says('sim why md/web', 'KubeadmControlPlane controller: wren has 2 Machines'),
  ]));
