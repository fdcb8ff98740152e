import { expect, test } from 'vitest';
import { playOk } from '../../support/play';

const is = (script: string, equals: string, within = '1s') => ({ expect: script, equals, within });
const condition = (target: string, type: string) =>
  `oc get ${target} -o jsonpath='{.status.conditions[?(@.type=="${type}")].status}'`;
const notices = async (cluster: string, ...steps: string[]) => [...(await playOk({ cluster, steps })).trace.notices];
const deployment = (pod: object, container: object = {}) =>
  `oc create -n default -f - <<'E'\n${JSON.stringify({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'app' },
    spec: {
      selector: { matchLabels: { app: 'app' } },
      template: {
        metadata: { labels: { app: 'app' } },
        spec: { ...pod, containers: [{ name: 'app', image: 'app', ...container }] },
      },
    },
  })}\nE`;

test.each([
  ['hypershift', 'sim new nodepool a --replicas 2 | oc create -f -', '--context hosted', '4'],
  ['cluster-api', 'sim new machinedeployment a --replicas 1 | oc create -f -', '', '4'],
  ['empty', 'sim new machineset a --api machine --replicas 1 | oc create -f -', '', '0'],
])('each Node of %s runs its daemons', async (cluster, create, context, pods) => {
  const running = `oc get pods -A ${context} -o json | jq '[.items[] | select(.status.phase == "Running")] | length'`;
  await playOk({ cluster, steps: [create, 'sleep 10m', is(running, pods)] });
});

test("OpenShift's own budgets hold its last worker, and the pool and the operators say so", async () => {
  await playOk({
    steps: [
      is("oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'", 'demo'),
      is(condition('mcp worker', 'Updated'), 'True'),
      is(condition('co ingress', 'Progressing'), 'False'),
      'oc scale $(oc get machineset -o name) --replicas 0; sleep 20m',
      is(
        'oc get machine -l machine.openshift.io/cluster-api-machine-role=worker -o name | grep -c . | grep -vx 0 | wc -l',
        '1',
      ),
      is(condition('mcp worker', 'Updating'), 'True'),
      is(condition('mcp master', 'Updated'), 'True'),
      is(condition('co ingress', 'Progressing'), 'True'),
      is(condition('co ingress', 'Available'), 'True'),
      'oc patch mcp worker --type merge -p \'{"spec":{"paused":true}}\'',
      is(condition('mcp worker', 'Updating'), 'False', '1m'),
      'oc delete pod -n openshift-ingress --all',
      is(condition('co ingress', 'Degraded'), 'True', '1m'),
    ],
  });
});

test("a saved object takes the place of the cluster's own", async () => {
  await playOk({
    steps: [
      "oc get pdb router-default -n openshift-ingress -o yaml | yq '.spec.maxUnavailable = 0' > pdb.yaml; sim load -f pdb.yaml",
      is("oc get pdb router-default -n openshift-ingress -o jsonpath='{.status.disruptionsAllowed}'", '0', '1m'),
    ],
  });
});

test('a pod may request ephemeral storage', async () => {
  const requests = { 'ephemeral-storage': '10Gi' };
  await playOk({
    steps: [
      deployment({}, { resources: { requests } }),
      is(condition('deploy app -n default', 'Available'), 'True', '1m'),
    ],
  });
});

test.each([
  ['4.20', 'True'],
  ['4.21', 'False'],
])('on %s, a pod whose own request is too large is available: %s', async (openshift, available) => {
  const steps = [deployment({ resources: { requests: { cpu: '64' } } }), 'sleep 10s'];
  await playOk({
    versions: { openshift },
    steps: [...steps, is(condition('deploy app -n default', 'Available'), available)],
  });
});

test('a field that nothing reads is named once, and one that is read is not', async () => {
  const pod = { runtimeClassName: 'kata', nodeSelector: { a: 'b' }, securityContext: {}, dnsPolicy: 'ClusterFirst' };
  expect(
    await notices('empty', deployment(pod, { workingDir: '/' }), 'oc scale deploy app -n default --replicas 2'),
  ).toEqual([
    'Deployment spec.template.spec.runtimeClassName and spec.template.spec.containers[].workingDir are stored, but nothing simulates them.',
  ]);
});

test("a provider's field that nothing reads is named", async () => {
  const edit = 'yq \'.spec.template.spec.providerSpec.value.keyName = "ops"\'';
  expect(await notices('openshift', `sim new machineset a --replicas 0 | ${edit} | oc create -f -`)).toEqual([
    'MachineSet spec.template.spec.providerSpec.value.keyName is stored, but nothing simulates it.',
  ]);
});
