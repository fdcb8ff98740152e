import { expect, test } from 'vitest';
import { bundledScenario } from '../../../src/scenario/bundled';
import { playOk } from '../../support/play';

const timing = { launch: '5s', boot: '20s' };
const group = (name: string, replicas: number, flags = '') => `
  sim new machinedeployment ${name} --replicas ${replicas} ${flags} | oc create -f -
  oc annotate machinedeployment ${name} cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size=3`;
const SIZES = "oc get machinedeployment -o jsonpath='{.items[*].spec.replicas}'";

/** What the last of some commands prints. */
async function output(settings: Record<string, any>, ...steps: string[]) {
  const run = await playOk({ cluster: 'cluster-api', timing, settle: '1s', steps, ...settings });
  return run.steps.at(-1)!.stdout;
}

test.each([
  ['1.34', '', '1', 'could not compute total resources: No node info for: MachineDeployment/default/web'],
  ['1.35', '', '1', 'node(s) were unschedulable'],
  ['1.35', '--scale-from-unschedulable', '2', 'size to 2'],
])('on %s %s a cordoned group of unknown capacity ends at %s', async (autoscaler, flag, size, logged) => {
  const printed = await output(
    { platform: 'gcp', versions: { autoscaler } },
    `${group('web', 1)}; sleep 1m; oc cordon $(oc get machine -o jsonpath='{.items[*].status.nodeRef.name}')`,
    `sim autoscaler ${flag}; sim new workload app | oc create -f -; sleep 20s`,
    `${SIZES}; echo; oc logs autoscaler`,
  );
  expect([printed.split('\n')[0], printed]).toEqual([size, expect.stringContaining(logged)]);
});

test.each([
  ['1.34', 'max cluster cpu limit reached'],
  ['1.35', 'exceeded quota: "cluster-wide", resources: cpu'],
])("on %s a pod's event names the core limit as: %s", async (autoscaler, message) => {
  const steps = `${group('web', 0)}; sim autoscaler --cores-total=0:1; sim new workload app | oc create -f -; sleep 20s`;
  expect(await output({ versions: { autoscaler } }, steps, 'oc get events')).toContain(message);
});

test.each([
  ['1.26', '1 1'],
  ['1.27', expect.stringMatching(/^(2 0|0 2)$/)],
])('on %s two groups that differ in their EBS zone grow by %s', async (autoscaler, sizes) => {
  const inZone = (name: string) => `${group(name, 1, '--instance-type m5.large')}; sleep 1m
    oc label node --overwrite \\
      $(oc get machine -l cluster.x-k8s.io/deployment-name=${name} -o jsonpath='{.items[*].status.nodeRef.name}') \\
      topology.ebs.csi.aws.com/zone=${name}`;
  const printed = await output(
    { versions: { autoscaler } },
    inZone('a'),
    inZone('b'),
    'sleep 1m; sim autoscaler --balance-similar-node-groups; sim new workload app --cpu 1 --replicas 4 | oc create -f -',
    `sleep 20s; ${SIZES}`,
  );
  const added = printed.split(' ').map((size) => Number(size) - 1);
  expect(added.join(' ')).toEqual(sizes);
});

test('an autoscaler that panics at a taint starts again once the taint has a value', async () => {
  const scenario = bundledScenario('taint-without-value-crashes-autoscaler')!;
  const ready = "oc get deployment cluster-autoscaler-default -o jsonpath='{.status.readyReplicas}'";
  const value = '[{"op":"add","path":"/spec/template/spec/taints/0/value","value":"maps"}]';
  await playOk(
    {
      ...scenario,
      steps: [
        ...scenario.steps!,
        { expect: ready, equals: '' },
        { expect: 'oc logs autoscaler', matches: 'panic: interface conversion' },
        `oc patch machineset reserved --type=json -p '${value}'`,
        { expect: "oc get machineset reserved -o jsonpath='{.spec.replicas}'", equals: '1', within: '1m' },
        { expect: ready, equals: '1' },
      ],
    },
    'before',
  );
});
