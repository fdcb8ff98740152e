import { expect, test } from 'vitest';
import { importSources, simulate } from '../../../src/cli/library';
import { ALL_RUN, condition, MASTERS, masters, patch, phases, play, provider, says, SET, voters } from './steps';

test.each([
  ['azure', { vmSize: 'Standard_D16s_v3' }, '0:1 1:2 2:3'],
  ['gcp', { machineType: 'n2-standard-16' }, '0:us-central1-a 1:us-central1-b 2:us-central1-c'],
])('on %s, resized masters keep their zones', (platform, value, zones) =>
  play(
    [
      condition(SET, 'Progressing', 'AllReplicasUpdated'),
      `${patch(provider(value))}; sleep 1m`,
      condition('co control-plane-machine-set', 'Progressing', 'NeedsUpdateReplicas'),
      'sleep 1h',
      condition(SET, 'Progressing', 'AllReplicasUpdated'),
      masters('.spec.providerSpec.value.zone', zones),
      { expect: 'sim check' },
    ],
    { platform },
  ),
);

test('under OnDelete, masters that are deleted together leave etcd one by one', () =>
  play(
    [
      `${patch({ strategy: { type: 'OnDelete' }, ...provider({ instanceType: 'm6i.2xlarge' }) })}; sleep 10m`,
      phases(ALL_RUN),
      says('sim why machine.m/demo-master-0', 'under OnDelete the set deletes nothing'),
      'oc delete machine.m demo-master-0 demo-master-1 demo-master-2 --wait=false; sleep 1h',
      masters('.spec.providerSpec.value.instanceType', '0:m6i.2xlarge 1:m6i.2xlarge 2:m6i.2xlarge'),
      voters('true true true'),
      { expect: 'sim check quorum-lost' },
    ],
    { cluster: 'openshift-tech-preview' },
  ));

test('a failed successor stops the rollout until it is deleted', () =>
  play([
    `sim fail launch --reason quota --for 1m; ${patch(provider({ instanceType: 'm6i.2xlarge' }))}; sleep 10m`,
    condition('co control-plane-machine-set', 'Degraded', 'FailedReplacement'),
    `oc delete machine.m $(${MASTERS} | awk '/Failed/ { print $1 }')`,
    condition(SET, 'Progressing', 'AllReplicasUpdated', '1h'),
  ]));

test('only the index whose failure domain is dropped moves', () =>
  play([
    `oc patch ${SET} --type json -p '[{"op":"remove","path":"/spec/template/machines_v1beta1_machine_openshift_io/failureDomains/aws/1"}]'; sleep 30m`,
    masters('.spec.providerSpec.value.placement.availabilityZone', '0:us-east-2a 1:us-east-2a 2:us-east-2c'),
    { expect: 'oc get machine.m demo-master-0 demo-master-2 -o name | wc -l', equals: '2' },
  ]));

test('an unhealthy member blocks the replacement of another, and a second one loses quorum', () =>
  play([
    'sim instance stop demo-master-2; oc delete machine.m demo-master-0 --wait=false; sleep 15m',
    voters('true true false'),
    says('sim why machine.m/demo-master-0', 'not safe to remove with demo-master-2 unhealthy'),
    condition('co etcd', 'Degraded', 'EtcdMembers_UnhealthyMembers'),
    says('oc get etcd -o jsonpath={.items[0].status.conditions[1].message}', '2 of 3 members are available'),
    { expect: 'sim check quorum-lost' },
    'sim instance stop demo-master-1; sleep 1m',
    says('sim check quorum-lost', 'it has 1 healthy voter of 3, and needs 2'),
    condition('co etcd', 'Available', 'EtcdMembers_NoQuorum'),
  ]));

test('a master whose instance is gone is replaced once it is deleted', () =>
  play([
    'sim instance terminate demo-master-1; sleep 20m',
    condition(SET, 'Error', 'ContinuousErrors'),
    'oc delete machine.m demo-master-1 --wait=false; sleep 20m',
    phases(ALL_RUN),
    voters('true true true'),
    condition(SET, 'Error', 'AsExpected'),
  ]));

test('the CRD and the webhook refuse what upstream does', () =>
  play([
    says(`oc scale ${SET} --replicas 5`, 'replicas is immutable'),
    says(patch(provider({ ami: null })), 'providerSpec.ami: Required value'),
    says(`oc get ${SET} -o json | jq '.metadata.name = "two"' | oc create -f -`, 'name must be cluster'),
    `oc delete ${SET}; sleep 5s; ${patch(provider({ instanceType: 'm6i.2xlarge' }))}; sleep 5s`,
    { expect: `oc get ${SET} -o yaml | grep instanceType: | xargs`, equals: 'instanceType: m6i.xlarge' },
  ]));

test('a dump of the masters and their set is restored at rest', async () => {
  const { world } = await simulate({ format: 1, title: 'Dump', cluster: 'openshift', steps: [] });
  const items = ['machines.machine.openshift.io', 'controlplanemachinesets.machine.openshift.io']
    .flatMap((id) => world.api.view().list(world.api.catalog.withId(id)!))
    .filter(({ metadata }) => !metadata.name.includes('worker'));
  const text = JSON.stringify({ apiVersion: 'v1', kind: 'List', items }, null, 2).replaceAll('demo', 'otter-x4m9p');
  const { scenario } = await importSources([{ name: 'dump.json', text }]);
  const status = { expect: `oc get ${SET} --no-headers | cut -c8- | xargs -n5 | head -1`, equals: '3 3 3 3 Active' };
  const run = await simulate({
    ...scenario,
    steps: [...scenario.steps, { run: 'sleep 1m' }, status, voters('true true true')],
  });
  expect([run.broken, run.trace.findings]).toEqual([[], []]);
});

test("a ticket's successor is made by the set, under a name of its own", async () => {
  const table = (...names) =>
    [
      '$ oc get machine -n openshift-machine-api',
      'NAME                         PHASE     TYPE         REGION      ZONE         AGE',
      ...names.map(
        ([name, zone, age]) =>
          `${`otter-x4m9p-master-${name}`.padEnd(29)}Running   m6i.xlarge   us-west-2   us-west-2${zone}   ${age}`,
      ),
    ].join('\n');
  const text = [
    'Steps to Reproduce:',
    table([0, 'a', '3h'], [1, 'b', '3h'], [2, 'c', '3h']),
    '$ oc delete machine otter-x4m9p-master-1 -n openshift-machine-api',
    table([0, 'a', '3h20m'], [2, 'c', '3h20m'], ['k8zqp-1', 'b', '20m']),
  ].join('\n');
  const { verdict, gaps } = await importSources([{ name: 'ticket.txt', text }]);
  expect({ verdict, gaps }).toEqual({ verdict: 'reproduced', gaps: [] });
});
