import { expect, test } from 'vitest';
import { scalable, withObject } from '../../support/cluster-api';
import { fixture, playOk } from '../../support/play';

const MACHINES = 'oc get machine -o name | wc -l';
/** With no spec, its control plane is up at once. */
const WORKERS_ONLY = `yq 'if .kind == "KubeadmControlPlane" then del(.spec) else . end' sample.yaml > all.yaml`;
const sample = (steps, more = {}) =>
  playOk({
    cluster: 'cluster-api',
    files: { 'sample.yaml': fixture('samples/05-clusterctl-v1beta1.yaml') },
    steps: [WORKERS_ONLY, ...steps],
    ...more,
  });
const except = (kind) => `yq 'select(.kind != "${kind}")' all.yaml | oc apply -f -`;

test('a deleted Cluster loses its workers undrained, then its control plane, then its infrastructure', async () => {
  const { trace } = await sample([
    'oc apply -f all.yaml; sleep 5m; oc create deployment web --image nginx; sleep 10',
    'oc create pdb web --selector app=web --min-available 1',
    {
      expect: 'oc get cluster finch -o jsonpath="{.status.phase} {.status.workers.availableReplicas}"',
      equals: 'Provisioned 4',
    },
    'oc delete cluster finch --wait=false; sleep 10',
    {
      expect: `oc get cluster finch -o jsonpath='{.status.phase} {.status.conditions[?(@.type=="Deleting")].reason}'`,
      equals: 'Deleting WaitingForWorkersDeletion',
    },
    { expect: 'oc get md,ms,machine,kubeadmconfig,kubeadmconfigtemplate -o name', equals: '', within: '1m' },
  ]);
  const gone = trace.writes.filter(({ verb }) => verb === 'delete').map(({ object }) => object.kind);
  const order = ['Machine', 'MachineDeployment', 'KubeadmControlPlane', 'AWSCluster', 'Cluster', 'AWSMachineTemplate'];
  expect([...new Set(gone.filter((kind) => order.includes(kind)))]).toEqual(order);
  expect(trace.writes.filter(({ note }) => note?.rule.id === 'capi-machine/cordoned')).toEqual([]);
});

test.each([
  ['Cluster', '0'],
  ['KubeadmConfigTemplate', '0'],
  ['AWSCluster', '4'],
])('without the %s there are %s Machines and no instance, until it comes', async (kind, machines) => {
  await sample(
    [
      `${except(kind)}; sleep 40`,
      { expect: MACHINES, equals: machines },
      { expect: 'oc get awsmachines -o jsonpath={.items[*].spec.providerID}', equals: '' },
      'oc apply -f all.yaml',
      { expect: 'oc get machine --no-headers | grep -c Provisioned', equals: '4', within: '2m' },
    ],
    { settle: '0' },
  );
});

test("a kubeadm worker joins with its config's labels and taints, and is initialized", async () => {
  const nodeRegistration = {
    kubeletExtraArgs: { 'node-labels': 'pool=db' },
    taints: [{ key: 'dedicated', effect: 'NoSchedule' }],
  };
  const edit = `.spec.template.spec.joinConfiguration.nodeRegistration = ${JSON.stringify(nodeRegistration)}`;
  const { trace } = await sample([
    `yq 'if .kind == "KubeadmConfigTemplate" then ${edit} else . end' all.yaml | oc apply -f -; sleep 4m`,
    { expect: 'oc get nodes -l pool=db -o jsonpath={.items[0].spec.taints[*].key}', equals: 'dedicated' },
  ]);
  const joined: any = trace.writes.findLast(({ kind, verb }) => kind === 'nodes' && verb === 'create')!.object;
  expect(joined.spec.taints).toContainEqual({ key: 'node.cluster.x-k8s.io/uninitialized', effect: 'NoSchedule' });
});

test.each([
  ['1.8', ''],
  ['1.9', 'md'],
])('on %s a deleted deployment with Machines leaves "%s"', async (capi, left) => {
  const steps = [
    'oc delete md md --wait=false; sleep 5',
    { expect: 'oc get md -o jsonpath={.items[*].metadata.name}', equals: left },
    { expect: MACHINES, equals: '2' },
    { expect: MACHINES, equals: '0', within: '1m' },
  ];
  await playOk(withObject(scalable('MachineDeployment', 'md'), steps, { versions: { capi } }));
});

test.each([
  ['1.8', '2'],
  ['1.9', '1'],
])('on %s a set that has lost its template and is scaled to 1 has %s Machines', async (capi, left) => {
  const steps = [
    'sleep 5m; oc delete awsmachinetemplate small; oc scale ms ms --replicas 1; sleep 1m',
    { expect: MACHINES, equals: left },
  ];
  await playOk(withObject(scalable('MachineSet', 'ms'), steps, { versions: { capi }, settle: '0' }));
});

test("a deployment's naming template names its Machines", async () => {
  const machineNamingStrategy = { template: '{{ .cluster.name }}-db-{{ .random }}' };
  const steps = [{ expect: "oc get machine -o name | grep -cE '/demo-db-[a-z0-9]{5}$'", equals: '2' }];
  await playOk(withObject(scalable('MachineDeployment', 'md', { machineNamingStrategy }), steps));
});

test.each([
  ['1.12', false],
  ['1.13', true],
])('on %s two reconciles of a set are a second apart: %s', async (capi, limited) => {
  const { trace } = await playOk(withObject(scalable('MachineSet', 'ms'), [], { versions: { capi } }));
  const starts = trace.reconciles.filter(({ chart }) => chart === 'capi-machineset').map(({ startMs }) => startMs);
  expect(starts.slice(1).every((startMs, index) => startMs - starts[index] >= 1000)).toBe(limited);
});

test.each([
  ['1.13', false],
  ['1.14', true],
])(
  'on %s a deployment waits beyond ten seconds for its cache to show the set that it scaled: %s',
  async (capi, waits) => {
    const steps = [
      'sleep 5m; sim lag capi-machinedeployment --kind machinesets --by 30s; oc scale md md --replicas 3; sleep 5; oc scale md md --replicas 4; sleep 10',
      { expect: 'oc get ms -o jsonpath={.items[0].spec.replicas}', equals: waits ? '3' : '4' },
      { expect: 'oc get ms -o jsonpath={.items[0].spec.replicas}', equals: '4', within: '1m' },
    ];
    await playOk(withObject(scalable('MachineDeployment', 'md'), steps, { versions: { capi }, settle: '0' }));
  },
);
