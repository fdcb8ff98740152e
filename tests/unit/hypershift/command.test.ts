import { expect, test } from 'vitest';
import { createPool, hosted, INSTALL, shows } from './support';

test.each([
  [createPool('', 'azure'), 'platform type Azure must be HostedCluster type AWS'],
  ['hcp create nodepool aws --name b --cluster-name other', 'failed to get HostedCluster clusters/other'],
  [createPool('--node-upgrade-type Sideways'), 'must be one of Replace, InPlace'],
  ['hypershift install --scale-from-zero-creds creds', '--scale-from-zero-provider is required'],
  [INSTALL.replace('aws', 'gcp'), 'must be one of: [aws azure]'],
  [`${INSTALL} --scale-from-zero-secret s`, 'only one of'],
])('%s is refused, and changes nothing', async (command, message) => {
  const run = await hosted([{ run: command, mayFail: true }]);
  expect(run.steps[0]).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
  expect(run.trace.writes.filter(({ actor }) => actor === 'user')).toEqual([]);
});

test('a rendered pool takes its defaults from the cluster, and can be applied', async () => {
  await hosted(
    [
      'hcp create nodepool aws --name a --cluster-name demo --arch arm64 --render > pool.yaml',
      { expect: 'oc get nodepools -o name', equals: '' },
      'oc apply -f pool.yaml',
      shows('nodepool a', '{.spec.replicas} {.spec.platform.aws.instanceType}', '2 m6g.large'),
      shows('nodepool a', '{.spec.release.image}', 'quay.io/openshift-release-dev/ocp-release:4.20.0-multi'),
    ],
    { versions: { openshift: '4.20' } },
  );
});
