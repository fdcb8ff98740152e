import { test } from 'vitest';
import { condition, hosted, patchPool, shows } from './support';

const on = (openshift: string) => ({ versions: { openshift } });
const POOL = 'sim new nodepool a --replicas 0 | oc create -f -; sleep 5s';
const sets = (count: number) => ({ expect: 'oc get machineset -n clusters-demo -o name | wc -l', equals: `${count}` });
const pool = (type: string, field: string, equals: string) => shows('nodepool a', condition(type, field), equals);
const kubeletConfig = (name: string) =>
  `oc create configmap ${name} --from-literal=config='{apiVersion: machineconfiguration.openshift.io/v1, kind: KubeletConfig}'`;
const useConfigs = (...names: string[]) => `${patchPool({ config: names.map((name) => ({ name })) })}; sleep 1s`;

test('a second KubeletConfig holds a pool, and the copy of one goes with it', async () => {
  const copies = (equals: string) => ({
    expect: 'oc get configmap -n clusters-demo -l hypershift.openshift.io/mirrored-config -o name',
    equals,
  });
  await hosted([
    { run: `${POOL}; ${kubeletConfig('x')}; ${kubeletConfig('y')}; ${useConfigs('x')}; ${useConfigs('x', 'y')}` },
    pool('ValidMachineConfig', 'status', 'False'),
    copies('configmap/x-a'),
    { run: useConfigs('y') },
    pool('ValidMachineConfig', 'status', 'True'),
    copies('configmap/y-a'),
  ]);
});

test("a release's default stream rolls nothing, and a later release's holds the pool", async () => {
  const stream = (name: string) => ({ run: `${patchPool({ osImageStream: { name } })}; sleep 5s` });
  const refusal = 'stream "rhel-10" requires OCP >= 5.0, but release version is 4.23.0';
  await hosted(
    [{ run: POOL }, stream('rhel-9'), sets(1), stream('rhel-10'), pool('ValidMachineConfig', 'message', refusal)],
    on('4.23'),
  );
});

test.each([
  ['4.15', 'nodepool a', 'ec2-instance-metadata-http-tokens=required', 1],
  ['4.16', 'nodepool a', 'ec2-instance-metadata-http-tokens=required', 2],
  ['4.19', 'hostedcluster demo', 'aws-machine-public-ips=true', 2],
  ['4.21', 'nodepool a', 'haproxy-image=example.com/haproxy', 2],
])('in %s, annotating %s with %s leaves %i sets', async (openshift, what, annotation, count) => {
  const run = `${POOL}; oc annotate ${what} hypershift.openshift.io/${annotation}; sleep 5s`;
  await hosted([{ run }, sets(count)], on(openshift));
});

test('4.14 drops idle conditions, misses the Machines of an empty pool, and keeps unused settings', async () => {
  await hosted(
    [
      { run: `${POOL}; ${patchPool({ management: { inPlace: { maxUnavailable: 1 } } })}; sleep 1s` },
      pool('UpdatingConfig', 'status', ''),
      pool('AllMachinesReady', 'reason', 'NotFound'),
    ],
    on('4.14'),
  );
});

test.each([
  ['4.21', 1],
  ['4.22', 2],
])("in %s, an Azure cluster's registry identity leaves %i sets", async (openshift, count) => {
  const azure = { containerRegistry: { credentials: { managedIdentity: { resourceID: '/puller' } } } };
  const patch = `oc patch hostedcluster demo --type merge -p '${JSON.stringify({ spec: { platform: { azure } } })}'`;
  await hosted([{ run: `${POOL}; ${patch}; sleep 5s` }, sets(count)], { ...on(openshift), platform: 'azure' });
});
