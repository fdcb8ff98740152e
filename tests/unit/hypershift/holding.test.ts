import { test } from 'vitest';
import { hosted, patchPool, shows } from './support';

test.each([
  [
    'a rolling update with no settings',
    patchPool({ management: { replace: { strategy: 'RollingUpdate', rollingUpdate: null } } }),
  ],
  ['no section for its platform', patchPool({ platform: { aws: null } })],
  ['a missing tuning config', patchPool({ tuningConfig: [{ name: 'absent' }] })],
  [
    'a missing trust bundle',
    `oc patch hostedcluster demo --type=merge -p '{"spec":{"additionalTrustBundle":{"name":"absent"}}}'`,
  ],
])('a pool with %s does not scale', (_, change) =>
  hosted([
    `sim new nodepool a --replicas 0 | oc create -f -; sleep 10; ${change}; sleep 1; oc scale nodepool a --replicas 1; sleep 10`,
    shows('machinedeployment a -n clusters-demo', '{.spec.replicas}', '0'),
  ]),
);
