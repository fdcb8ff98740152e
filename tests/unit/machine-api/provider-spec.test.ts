import { expect, test } from 'vitest';
import { MapiHealthChecks } from '../../../src/controllers/machine-api/api/health-check';
import { MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { changesIn } from '../../../src/controllers/machine-api/spec-changes/changes';
import { Profile } from '../../../src/versions/profile';
import { PLATFORMS } from '../../../src/platforms';
import { mergePatch } from '../../../src/api/merge-patch';
import { machineSpec } from '../../../src/cluster/openshift-install';
import { playOk } from '../../support/play';
import { machineRig, setManifest } from './rig';

const spec = (platform, patch) =>
  mergePatch(machineSpec(platform, 'worker', PLATFORMS[platform].zones[0]).providerSpec!.value!, patch);
const subnet = (name) => ({ subnet: { filters: [{ name: 'tag:Name', values: [name] }] } });
const place = (region, availabilityZone) => ({ placement: { region, availabilityZone } });

test.each([
  ['aws', {}, ''],
  ['azure', {}, ''],
  ['gcp', {}, ''],
  ['aws', { ami: null }, 'providerSpec.ami: Required value'],
  ['aws', { instanceTipe: 'a' }, 'Unknown field (instanceTipe) will be ignored'],
  ['aws', { subnet: null }, 'No subnet has been provided'],
  ['azure', { osDisk: null }, 'diskSizeGB must be greater than zero'],
  ['azure', { vnet: null }, 'must provide a virtual network'],
  ['gcp', { zone: 'europe-west1-b' }, 'zone not in configured region (us-central1)'],
  ['gcp', { disks: [{ sizeGb: 8 }] }, 'must be at least 16GB'],
])('the webhook on %s, given %j, says "%s"', (platform, patch, said) => {
  const { problems, warnings } = PLATFORMS[platform].machineApi.validate(spec(platform, patch), () => true);
  expect([...problems, ...warnings]).toEqual(said ? [expect.stringContaining(said)] : []);
});

const changesOf = (openshift) => changesIn(new Profile({ openshift }));
const reservation = { capacityReservationId: 'cr-0123456789abcdef0' };
const volume = (volumeType, throughputMib) => ({ blockDevices: [{ ebs: { volumeType, throughputMib } }] });

test.each([
  ['aws', { placementGroupPartition: 2 }, '4.16', 'Unknown field', '4.17', 'placementGroupName is empty'],
  ['aws', { placementGroupName: 'a', placementGroupPartition: 0 }, '4.16', 'Unknown field', '4.17', 'between 1 and 7'],
  ['aws', { capacityReservationId: 'cr-1' }, '4.17', '', '4.18', "must start with 'cr-'"],
  ['aws', { ...reservation, spotMarketOptions: {} }, '4.18', '', '4.19', 'may not be used together'],
  ['aws', { ...reservation, marketType: 'Spot' }, '4.18', 'Unknown field', '4.19', 'may not be used together'],
  ['aws', { marketType: 'CapacityBlock' }, '4.18', 'Unknown field', '4.19', 'capacityReservationID is required'],
  ['aws', { marketType: 'Cheap' }, '4.19.0-0.nightly-2025-03-20', '', '4.19', 'valid values are'],
  ['aws', { subnet: { arn: 'a' } }, '4.18', '', '4.19', "can't use providerSpec.subnet.arn"],
  ['aws', { userDataSecret: { name: '' } }, '4.18', '', '4.20', 'userDataSecret.name: Required value'],
  ['aws', { cpuOptions: {} }, '4.20', 'Unknown field', '4.21', 'At least one field must be set'],
  ['aws', volume('gp2', 200), '4.20', '', '4.21', 'only valid for gp3'],
  ['aws', volume('gp3', 100), '4.20', '', '4.21', 'between 125 and 2000'],
  ['gcp', { disks: [{ type: 'hyperdisk-balanced' }] }, '4.16.10', 'Unsupported value', '4.16.11', ''],
  ['gcp', { provisioningModel: 'Spot', preemptible: true }, '4.20', 'Unknown field', '4.21', 'cannot be used together'],
])('on %s, %j gets from %s "%s", and from %s "%s"', (platform, patch, old, saidThen, later, saidLater) => {
  const said = (release) =>
    Object.values(PLATFORMS[platform].machineApi.validate(spec(platform, patch), changesOf(release))).flat();
  expect([said(old), said(later)]).toEqual(
    [saidThen, saidLater].map((text) => (text ? [expect.stringContaining(text)] : [])),
  );
});

test.each([
  ['azure', {}, '4.20', 'gallery_demo/images/demo/'],
  ['azure', {}, '4.21', '"sku":"aro_420"'],
  ['azure', { securityProfile: {} }, '4.22', '"sku":"aro_420"'],
  ['azure', { securityProfile: {} }, '4.23', 'images/demo-gen2/'],
  ['gcp', { disks: [{ sizeGb: 20 }] }, '4.21', '[{"sizeGb":20,"type":"pd-standard","image":'],
  ['gcp', { disks: [{ sizeGb: 20 }] }, '4.22', '[{"sizeGb":20,"type":"pd-standard"}]'],
])('on %s, the defaults for %j in %s include %s', (platform, given, release, part) => {
  const filled = PLATFORMS[platform].machineApi.defaults(given, { cluster: 'demo' }, changesOf(release));
  expect(JSON.stringify(filled)).toContain(part);
});

test.each([
  ['aws', { marketType: 'Spot' }, '4.18', '4.19'],
  ['gcp', { provisioningModel: 'Spot' }, '4.20', '4.21'],
])('on %s, %j is a standard instance in %s, and a spot one in %s', (platform, given, ...releases) => {
  expect(releases.map((one) => PLATFORMS[platform].machineApi.isSpot(given, changesOf(one)))).toEqual([false, true]);
});

test.each([
  ['aws', 'demo', place('us-east-2', 'us-east-2b'), 'no subnet IDs were found'],
  ['aws', 'demo', subnet('nowhere'), 'no subnet IDs were found'],
  ['aws', 'demo', place('us-east-2', 'us-west-2a'), 'Invalid availability zone'],
  ['aws', 'demo', { ami: null }, 'error getting AMI'],
  ['aws', 'prod', subnet('shared-private-1'), ''],
  ['aws', 'prod', { ...place('us-east-1', 'us-east-1f'), ...subnet('prod-x7-private-us-east-1f') }, ''],
  ['aws', 'prod', { ...place('us-gov-west-1', 'us-gov-west-1a'), ...subnet('p-private-us-gov-west-1a') }, ''],
  ['aws', 'prod', { ...place('us-east-1', 'us-east-1-nyc-1a'), ...subnet('p-public-us-east-1-nyc-1a') }, ''],
  ['azure', 'demo', { zone: '9' }, 'has no zone 9'],
  ['azure', 'demo', { zone: '' }, ''],
  ['gcp', 'demo', { zone: 'us-central1-z' }, 'Zone does not exist'],
])('a launch on %s for cluster %s, given %j, fails with "%s"', (platform, cluster, patch, said) => {
  const problem = PLATFORMS[platform].machineApi.launchProblem(spec(platform, patch), { name: 'm', cluster });
  expect(problem).toEqual(said ? expect.stringContaining(said) : undefined);
});

test('an interrupted spot Machine is deleted before its instance goes, and replaced', async () => {
  const mine = 'oc get machines.machine.openshift.io -l machine.openshift.io/interruptible-instance';
  await playOk({
    cluster: 'openshift',
    settle: '1s',
    steps: [
      `sim new machineset spot --replicas 1 | yq '.spec.template.spec.providerSpec.value.spotMarketOptions = {}' | oc create -f -`,
      `sleep 5m; sim instance interrupt $(${mine} -o name); sleep 5s`,
      { expect: `${mine} -o jsonpath='{.items[*].status.phase}'`, matches: 'Deleting' },
      { expect: `${mine} -o jsonpath='{.items[*].status.phase}'`, equals: 'Running', within: '6m' },
    ],
  });
});

test('a check with a remediation template asks for a repair, deletes no Machine, and takes the request back', async () => {
  const type = { apiVersion: 'remediation.example.com/v1', kind: 'RebootTemplate' };
  const template = { ...type, metadata: { name: 't' }, spec: { template: { spec: { tries: 2 } } } };
  const check = {
    apiVersion: MapiHealthChecks.apiVersion,
    kind: MapiHealthChecks.kind,
    metadata: { name: 'c' },
    spec: {
      selector: {},
      unhealthyConditions: [{ type: 'Ready', status: 'False', timeout: '10s' }],
      remediationTemplate: { ...type, name: 't' },
    },
  };
  await playOk({
    cluster: 'openshift',
    settle: '1s',
    steps: [
      ...[template, check].map((one) => `echo '${JSON.stringify(one)}' | oc create -f -`),
      'sim node demo-master-0 not-ready --for 1m; sleep 30s',
      { expect: `oc get reboot demo-master-0 -o jsonpath='{.spec.tries}'`, equals: '2' },
      { expect: `oc get machine.m demo-master-0 -o jsonpath='{.status.phase}'`, equals: 'Running' },
      { expect: 'oc get reboot -o name', equals: '', within: '1m' },
    ],
  });
});

test('the webhook fills in what a spec leaves out', () => {
  const { user } = machineRig({ cluster: 'openshift' });
  const set = user.create(MapiMachineSets, setManifest('web', { replicas: 0 }));
  expect(set.spec.template.spec.providerSpec.value).toMatchObject({
    placement: { region: 'us-east-2' },
    credentialsSecret: { name: 'aws-cloud-credentials' },
    userDataSecret: { name: 'worker-user-data' },
  });
});

test('a set goes on with its other creations after one fails', async () => {
  const run = await playOk({
    cluster: 'openshift',
    settle: '1s',
    steps: [
      'sim write mapi-machineset --nth 1 --fail; oc scale machineset.m demo-worker-us-east-2a --replicas 4; sleep 1s',
    ],
  });
  const created = run.trace.writes.filter(
    ({ atMs, verb, object }) => atMs >= 0 && verb === 'create' && object.kind === 'Machine',
  );
  expect(created.map(({ reconcile }) => reconcile.error !== undefined)).toEqual([true, true, false]);
});
