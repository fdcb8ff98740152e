import { test } from 'vitest';
import { playOk } from '../../support/play';

const create = (flags = '') => `sim new machineset web --replicas 1 ${flags} | oc create -f -; sleep 4m`;
const NAME = '$(oc get machine -o jsonpath={.items[0].metadata.name})';
const PHASE = 'oc get machine -o jsonpath={.items[0].status.phase}';
const on = (platform, steps, versions: object = { capi: '1.10' }) =>
  playOk({ cluster: 'cluster-api', platform, versions, steps, settle: '0' });

test.each([
  ['aws', 'stop', 'Running'],
  ['azure', 'stop', 'Running'],
  ['gcp', 'stop', 'Failed'],
  ['aws', 'terminate', 'Failed'],
  ['azure', 'terminate', 'Failed'],
])('on %s, two minutes after "%s" a Machine is %s', async (platform, verb, phase) => {
  await on(platform, [create(), `sim instance ${verb} ${NAME}; sleep 2m`, { expect: PHASE, equals: phase }]);
});

test('the GCP provider launches a vanished instance again', async () => {
  const ready = `oc get node ${NAME} --ignore-not-found -o jsonpath='{.status.conditions[?(@.type=="Ready")].status}'`;
  await on('gcp', [
    create(),
    `sim instance terminate ${NAME}; sleep 2m`,
    { expect: ready, equals: 'True', within: '4m' },
  ]);
});

test.each([
  ['aws', 'Provisioning'],
  ['azure', 'Failed'],
])('on %s a Machine of an unknown size is %s', async (platform, phase) => {
  await on(platform, [create('--instance-type nothing'), { expect: PHASE, equals: phase }]);
});

test.each([
  ['aws', { openshift: '4.20' }, ''],
  ['aws', { openshift: '4.21' }, '4'],
  ['aws', { capi: '1.10' }, ''],
  ['azure', {}, '4'],
  ['gcp', {}, ''],
])('a template on %s with %j states "%s" CPUs', async (platform, versions, cpu) => {
  const steps = [
    'sim new machineset web --replicas 0 | oc create -f -; sleep 5',
    { expect: `oc get ${platform}machinetemplate web -o jsonpath={.status.capacity.cpu}`, equals: cpu },
  ];
  await on(platform, steps, versions);
});

test('"why" gives the failure that the provider has given up on, though the Machine is only Provisioning', async () => {
  const why = { expect: `sim why machine/${NAME} --brief | head -1`, matches: 'has failed, and is never tried again' };
  await on('azure', ['sim fail launch --reason invalid', create(), { expect: PHASE, equals: 'Provisioning' }, why], {});
});
