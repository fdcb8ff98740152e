import { expect, test } from 'vitest';
import { play, playOk } from '../../support/play';

// What comes of copying an object and changing only its name.

const SETTINGS = { cluster: 'cluster-api', versions: { openshift: '4.18' } };
const WEB = 'sim new machinedeployment web | oc create -f -; sim settle';
const copy = (kind: string, more = '.') =>
  `oc get ${kind} -l cluster.x-k8s.io/deployment-name=web -o json | jq '.items[0] | .metadata = {name: "copy"} | del(.status) | ${more}' | oc create -f -`;

test("a Machine does not take another's infrastructure", async () => {
  await playOk({
    ...SETTINGS,
    steps: [
      WEB,
      `${copy('machine')}; sleep 1m`,
      { expect: 'oc get awsmachine -o jsonpath={..ownerReferences[*].name} | grep -c copy || true', equals: '0' },
      { expect: 'sim why machine/copy', matches: 'belongs to Machine web-' },
    ],
  });
});

test('two Machines that fight over one Node end the run, which says so', async () => {
  const steps = [WEB, copy('awsmachine'), copy('machine', '.spec.infrastructureRef.name = "copy"'), 'sleep 1h'];
  const run = await play({ ...SETTINGS, steps });
  expect(run.limit).toMatch(/^capi-machine changes Node ip-\S+ back and forth without end/);
  expect(run.trace.writes.length).toBeLessThan(6000);
});

test('a renamed deployment keeps its one set, which never finds its Machines', async () => {
  const { trace } = await playOk({
    ...SETTINGS,
    settle: '0s',
    steps: [
      WEB,
      `oc get md web -o json | jq '.metadata = {name: "copy"} | del(.status)' | oc create -f -; sleep 1`,
      { expect: 'oc get ms -o name | grep -c copy', equals: '1' },
      { expect: 'test $(oc get machine -o name | grep -c copy) -gt 2' },
    ],
  });
  expect([...trace.notices].join()).toMatch(/MachineSet copy-\w+ creates Machines without end/);
});
