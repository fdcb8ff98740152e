import { expect, test } from 'vitest';
import { parseScenario } from '../../../src/scenario/parse';
import { minorOf, refusalOf } from '../../../src/versions/releases';
import { parseVersion } from '../../../src/versions/version';

test.each([
  ['4.20', { minor: '4.20' }],
  ['4.14.10', { minor: '4.14', tag: '4.14.10' }],
  ['v4.14.10-x86_64', { minor: '4.14', tag: '4.14.10' }],
  ['4.16.0-rc.3-multi', { minor: '4.16', tag: '4.16.0-rc.3' }],
  ['4.19.0-ec.2', { minor: '4.19', tag: '4.19.0-ec.2' }],
  ['4.15.0-0.nightly-2023-11-16-173006', { minor: '4.15', builtAt: '2023-11-16T17:30' }],
  ['4.15.0-0.nightly-2023-12-02', { minor: '4.15', builtAt: '2023-12-02T23:59', builtAfter: '2023-12-02T00:00' }],
  ['4.18.0-0.nightly-arm64-2024-09-18-031502', { minor: '4.18', builtAt: '2024-09-18T03:15' }],
  ['4.18.0-0.nightly-multi-2024-09-18-031502', { minor: '4.18', builtAt: '2024-09-18T03:15' }],
  ['4.22.0-0.ci-2026-01-05-010203', { minor: '4.22', builtAt: '2026-01-05T01:02' }],
  ['4.20.0-0.ci.test-2025-06-11-010203-ci-ln-7x2k9vb-latest', { minor: '4.20', builtAt: '2025-06-11T01:02' }],
  ['4.15.0-0.okd-scos-2024-01-18-223523', { minor: '4.15', builtAt: '2024-01-18T22:35' }],
  ['5.0.0-0.nightly-2026-06-20-000000', { minor: '5.0', builtAt: '2026-06-20T00:00' }],
])('%s is an OpenShift version', (text, version) => {
  expect([parseVersion(text), minorOf(text), refusalOf('openshift', text)]).toEqual([
    version,
    version.minor,
    undefined,
  ]);
});

test.each([
  ['openshift', '4.12.30', /^OpenShift 4\.12\.30 is older than the model/],
  ['openshift', '4.13.0-0.nightly-2023-01-01-000000', /is older than the model/],
  ['openshift', '4.14.0-0.nightly-2022-01-01-000000', /is older than the model/],
  ['openshift', '4.99', /^OpenShift 4\.99 is newer than the model/],
  ['openshift', '10.4.15.23', /is no OpenShift version/],
  ['openshift', '4.15.0-0.nightly-2023-02-30-000000', /is no OpenShift version/],
  ['openshift', '4.15.0-0.nightly', /is no OpenShift version/],
  ['capi', '0.3.9', /^Cluster API 0\.3\.9 is older than the model/],
  ['capi', 'main', /is newer than the model/],
  ['capi', '1.10.0-0.nightly-2025-01-01-000000', /is no Cluster API version/],
  ['autoscaler', '5.0', /is no Autoscaler version/],
] as const)('%s %s is refused', (component, text, refusal) => {
  expect(refusalOf(component, text)).toMatch(refusal);
});

test('a scenario takes patch releases, quoted or not', () => {
  const { versions } = parseScenario('format: 1\nversions: { openshift: 4.14.10, capi: 1.10, autoscaler: v1.32.1 }');
  expect(versions).toEqual({ openshift: '4.14.10', capi: '1.10', autoscaler: 'v1.32.1' });
});
