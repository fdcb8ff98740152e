import { expect, test } from 'vitest';
import type { Scenario } from '../../../src/scenario/format';
import { simulate } from '../../../src/scenario/simulate';
import type { Versions } from '../../../src/versions/releases';

const patch = (what: string, spec: object) => `oc patch ${what} --type merge -p '${JSON.stringify({ spec })}'`;
const deployment = 'sim new machinedeployment web --replicas 0 | oc create -f -';

test.each<[string, Scenario['cluster'], string, Versions, Versions]>([
  [
    '--startup-taint',
    'cluster-api',
    'sim autoscaler --startup-taint=a',
    { autoscaler: '1.28' },
    { autoscaler: '1.29.0' },
  ],
  [
    '--max-empty-bulk-delete',
    'cluster-api',
    'sim autoscaler --max-empty-bulk-delete 2',
    { autoscaler: '1.33' },
    { autoscaler: '1.32' },
  ],
  [
    'spec.strategy.remediation',
    'cluster-api',
    `${deployment}; ${patch('md web', { strategy: { remediation: { maxInFlight: 1 } } })}`,
    { capi: '1.7.3' },
    { capi: '1.7.4' },
  ],
  [
    'readinessGates.polarity',
    'cluster-api',
    `${deployment}; ${patch('md web', { template: { spec: { readinessGates: [{ conditionType: 'A', polarity: 'Negative' }] } } })}`,
    { capi: '1.9' },
    { capi: '1.10' },
  ],
  [
    'spec.autoscaling.expanders',
    'hypershift',
    patch('hostedcluster demo', { autoscaling: { expanders: ['Random'] } }),
    { openshift: '4.18.10' },
    { openshift: '4.18' },
  ],
  [
    'authoritativeAPI',
    'openshift-tech-preview',
    patch('$(oc get machine.m -o name | grep worker | head -1)', { authoritativeAPI: 'ClusterAPI' }),
    { openshift: '4.19.0-ec.2' },
    { openshift: '4.19.0-0.nightly-2025-04-22-210438' },
  ],
])('a run knows that its release lacks %s', async (name, cluster, run, without, withIt) => {
  const lackingOn = async (versions: Versions) => {
    const { ok, trace } = await simulate({ format: 1, cluster, versions, settle: '5s', steps: [{ run }] });
    expect(ok).toBe(true);
    return [...trace.lacking];
  };
  expect(await lackingOn(without)).toEqual([expect.stringContaining(name)]);
  expect(await lackingOn(withIt)).toEqual([]);
});
