import { expect, test } from 'vitest';
import { playOk } from '../../support/play';
import { field, findingsIn, HEALTH_CHECK, members, patch, reason, says, sizesIn, voters, withPlane } from './rig';

const ASK = (machine) => `oc annotate machine ${machine} cluster.x-k8s.io/remediate-machine=yes`;

test('the only Machine is never remediated, and the request goes once it is healthy', async () => {
  const run = await withPlane(1, [
    `${HEALTH_CHECK}; M=$(nth 1); ${ASK('$M')}; sleep 15m`,
    reason('machine $M', 'OwnerRemediated', 'CannotBeRemediated'),
    says('sim why machine/$M', 'it is the only Machine'),
    'oc annotate machine $M cluster.x-k8s.io/remediate-machine-; sleep 1m',
    reason('machine $M', 'OwnerRemediated', ''),
  ]);
  expect(sizesIn(run)).toBe('1');
});

test.each(['1.5', '1.14'])('on %s, nothing is remediated once two of three have failed', async (capi) => {
  const steps = [
    `${HEALTH_CHECK}; A=$(nth 1); B=$(nth 2); sim instance stop $A; sim instance stop $B; sleep 10m`,
    members('voter/false voter/false voter/true'),
    says('sim why kcp/wren', 'has no quorum'),
    field('machine', '.items[*].metadata.deletionTimestamp', ''),
    'sim instance start $B; sim settle',
    voters(3),
  ];
  const run = await withPlane(3, steps, capi);
  expect([sizesIn(run), findingsIn(run)]).toEqual(['12323', ['quorum-lost']]);
});

test.each([
  ['1.9', 'Unknown', 'CannotBeRemediated'],
  ['1.10', 'True', 'MachineDeleting'],
])('on %s, a dead member reads %s, so a request to remediate another is %s', (capi, health, outcome) =>
  withPlane(
    3,
    [
      `${HEALTH_CHECK.replace('1m', '1h')}; DEAD=$(nth 2); M=$(nth 3); sim instance stop $DEAD; sleep 1m; ${ASK('$M')}; sleep 1m`,
      field('machine $DEAD', '.status.conditions[?(@.type=="EtcdMemberHealthy")].status', health),
      field('machine $M', '.status.v1beta2.conditions[?(@.type=="OwnerRemediated")].reason', outcome),
      members('voter/false voter/true voter/true'),
    ],
    capi,
    { settle: '0' },
  ),
);

test('a replacement that fails in turn waits for the retry period, and counts as a retry', async () => {
  const run = await withPlane(3, [
    `${HEALTH_CHECK}; ${patch({ remediation: { retryPeriodSeconds: 1200 } })}; ${ASK('$(nth 1)')}; sleep 1; sim settle`,
    `M=$(nth 3); ${ASK('$M')}; sleep 5m`,
    reason('machine $M', 'OwnerRemediated', 'RemediationDeferred'),
    'sim settle',
    field('kcp wren', '.status.lastRemediation.retryCount', '1'),
    voters(3),
  ]);
  expect(sizesIn(run)).toBe('1232323');
});

test('a first Machine that never comes up is replaced', async () => {
  const run = await playOk({
    cluster: 'cluster-api',
    steps: [
      `sim new controlplane wren | oc create -f -; ${HEALTH_CHECK}; sleep 5; sim fail join --for 12m; sim settle`,
      reason('kcp wren', 'Initialized', 'Initialized'),
      voters(1),
    ],
  });
  expect(sizesIn(run)).toBe('101');
});

test('a worker is neither remediated nor created against the skew, unless its set skips the check', () =>
  withPlane(1, [
    'sim new machineset web | oc create -f -; sim new healthcheck web | oc create -f -; sim settle',
    `W=$(oc get machine -l cluster.x-k8s.io/set-name=web -o name); ${patch({ version: 'v1.34.0' })}; sleep 1`,
    'oc annotate $W cluster.x-k8s.io/remediate-machine=yes; sleep 1m',
    reason('$W', 'OwnerRemediated', 'RemediationDeferred'),
    says('sim why $W', 'its control plane is still upgrading'),
    `sim settle; oc patch ms web --type merge -p '{"spec":{"replicas":2,"template":{"spec":{"version":"v1.35.0"}}}}'; sleep 1m`,
    says('oc get ms web -o yaml', 'KubernetesVersionSkew'),
    field('ms web', '.status.replicas', '1'),
    'oc annotate ms web machineset.cluster.x-k8s.io/skip-preflight-checks=KubernetesVersionSkew; sleep 5',
    field('ms web', '.status.replicas', '2'),
  ]));

test.each([
  ['1.13', '0'],
  ['1.14', '1'],
])("on %s, a set whose kubeadm template skips kubeadm's check makes %s Machines", (capi, made) => {
  const template = {
    apiVersion: 'bootstrap.cluster.x-k8s.io/v1beta2',
    kind: 'KubeadmConfigTemplate',
    metadata: { name: 'web' },
  };
  const spec = {
    version: 'v1.32.0',
    bootstrap: {
      dataSecretName: null,
      configRef: { apiGroup: 'bootstrap.cluster.x-k8s.io', kind: template.kind, name: 'web' },
    },
  };
  const steps = [
    `echo '${JSON.stringify(template)}' | oc create -f -; sim new machineset web --replicas 0 | oc create -f -`,
    `oc patch ms web --type merge -p '${JSON.stringify({ spec: { replicas: 1, template: { spec } } })}'; sleep 5`,
    says('sim why ms/web', "kubeadm joins only at the control plane's minor version"),
    'oc annotate kubeadmconfigtemplate web machineset.cluster.x-k8s.io/skip-preflight-checks=All; sleep 20',
    field('ms web', '.status.replicas', made),
  ];
  return withPlane(1, steps, capi, { settle: '0' });
});

test('a replacement that fails stays once maxRetry is spent', async () => {
  const run = await withPlane(3, [
    `${HEALTH_CHECK}; ${patch({ remediation: { maxRetry: 0 } })}; ${ASK('$(nth 1)')}; sleep 1; sim settle`,
    `M=$(nth 3); ${ASK('$M')}; sleep 5m`,
    reason('machine $M', 'OwnerRemediated', 'CannotBeRemediated'),
  ]);
  expect(sizesIn(run)).toBe('12323');
});

test('a remediation waits for another Machine that has no Node yet', async () => {
  const run = await withPlane(
    3,
    [
      `${HEALTH_CHECK}; M=$(nth 2); ${patch({ replicas: 5 })}; sleep 5; ${ASK('$M')}; sleep 30`,
      reason('machine $M', 'OwnerRemediated', 'RemediationDeferred'),
    ],
    '1.12',
    { settle: '0' },
  );
  expect(sizesIn(run)).toBe('1234');
});

test('from 1.13, one of five is replaced while a second is down, and then that one', async () => {
  const run = await withPlane(
    5,
    [`${HEALTH_CHECK}; sim instance stop $(nth 3); sleep 55; ${ASK('$(nth 2)')}; sleep 5m`],
    '1.13',
    { settle: '0' },
  );
  expect(sizesIn(run)).toBe('123454545');
});
