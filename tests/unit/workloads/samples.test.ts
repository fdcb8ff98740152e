import { expect, test } from 'vitest';
import { fixture, playOk } from '../../support/play';

const files = {
  'namespace.yaml': '{ "apiVersion": "v1", "kind": "Namespace", "metadata": { "name": "shop" } }',
  'set.yaml': fixture('samples/01-aws-machineset-get.yaml'),
  'check.yaml': fixture('samples/09-machinehealthcheck.yaml'),
  'shop.yaml': fixture('samples/10-deployment-and-pdb.yaml'),
};
const MACHINES = 'oc get machine.m -o name';

test('the sample health check remediates nothing at 40% of two machines, but does at 40% of three', async () => {
  await playOk({
    cluster: 'empty',
    files,
    steps: [
      'oc create -f set.yaml -f check.yaml; sleep 5m',
      `STOPPED=$(${MACHINES} | head -1); sim instance stop \${STOPPED#*/}; sleep 30m`,
      { expect: 'oc get $STOPPED -o jsonpath={.status.phase}', equals: 'Running' },
      { expect: 'oc get mhc.m --no-headers', matches: '^workers-2a +40% +2 +1$' },
      'oc scale machineset.m heron-7k2qd-worker-us-east-2a --replicas 3',
      { expect: 'oc get $STOPPED --ignore-not-found -o name', equals: '', within: '8m' },
    ],
  });
});

test('the sample Deployment takes one Node a pod, is ready after its delay, and its budget allows no eviction', async () => {
  const run = await playOk({
    cluster: 'empty',
    files,
    steps: [
      'oc create -f set.yaml -f namespace.yaml; sleep 5m; oc create -f shop.yaml; sleep 15',
      { expect: 'oc get deploy -n shop --no-headers', matches: '^checkout +0/2 +2 +0 ' },
      { expect: 'oc get deploy -n shop --no-headers', matches: '^checkout +2/2 +2 +2 ', within: '7s' },
      { expect: "oc get pods -n shop -o json | jq '[.items[].spec.nodeName] | unique | length'", equals: '2' },
      'sleep 1',
      { expect: 'oc get pdb -n shop --no-headers', matches: '^checkout +2 +N/A +0 ' },
      `DOOMED=$(${MACHINES} | head -1); oc delete $DOOMED --wait=false; sleep 20m`,
      { expect: 'oc get $DOOMED -o jsonpath={.status.phase}', equals: 'Deleting' },
    ],
  });
  expect([...run.trace.notices].join()).toContain('Service');
});
