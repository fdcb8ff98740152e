import { expect, test } from 'vitest';
import { mergePatch } from '../../../src/api/merge-patch';
import { MachineDrainRules } from '../../../src/controllers/cluster-api/api/drain-rule';
import { CapiHealthChecks } from '../../../src/controllers/cluster-api/api/health-check';
import { INFRA_PROVIDERS } from '../../../src/controllers/cluster-api/api/infrastructure';
import { CapiMachineSets, MachineDeployments } from '../../../src/controllers/cluster-api/api/kinds';
import { makeWorld } from '../../support/world';

const users = Object.fromEntries(
  ['1.7', '1.10', '1.11', '1.12'].map((capi) => [capi, makeWorld({ cluster: 'cluster-api', versions: { capi } }).user]),
);
const infrastructureRef = { apiGroup: 'infrastructure.cluster.x-k8s.io', kind: 'AWSMachineTemplate', name: 'small' };
const machine = { clusterName: 'demo', bootstrap: { dataSecretName: 'data' }, infrastructureRef };
const GROUP = { clusterName: 'demo', template: { spec: machine } };
const CHECK = { clusterName: 'demo', selector: { matchLabels: { a: 'b' } } };
let serial = 0;
const create = (capi, kind, spec, name = `object-${serial++}`): any =>
  users[capi].create(kind, { metadata: { name }, spec });
const group = (patch) => mergePatch(GROUP, patch);

test.each([
  [MachineDeployments, { rollout: { strategy: { rollingUpdate: { maxSurge: 0 } } } }, 'cannot both be 0'],
  [MachineDeployments, { template: { spec: { clusterName: 'other' } } }, 'must be set to the same value'],
  [CapiMachineSets, { template: { spec: { clusterName: 'other' } } }, 'must be set to the same value'],
  [CapiMachineSets, { template: { spec: { bootstrap: { dataSecretName: null } } } }, 'configRef to be populated'],
])('1.11 refuses what 1.10 took: %#', (kind, patch, message) => {
  expect(create('1.10', kind, group(patch)).metadata.uid).not.toBe('');
  expect(() => create('1.11', kind, group(patch))).toThrow(message);
});

test.each([
  ['1.12', MachineDeployments, group({ machineNaming: { template: 'db' } }), '{{ .random }} is missing'],
  [
    '1.12',
    CapiMachineSets,
    group({ machineNaming: { template: 'DB-{{ .random }}' } }),
    'not be valid Kubernetes object names',
  ],
  [
    '1.12',
    CapiMachineSets,
    group({ template: { spec: { taints: [{ key: 'a' }] } } }),
    'MachineTaintPropagation is disabled',
  ],
  [
    '1.12',
    CapiMachineSets,
    group({ template: { metadata: { labels: { a: 'b c' } } } }),
    'spec.template.metadata.labels',
  ],
  ['1.12', MachineDrainRules, { drain: { behavior: 'Skip', order: 1 } }, 'order must not be set'],
  ['1.7', MachineDrainRules, { drain: { behavior: 'WaitCompleted' } }, 'Unsupported value'],
  ['1.7', CapiHealthChecks, CHECK, 'must have at least one entry'],
  [
    '1.12',
    CapiHealthChecks,
    { ...CHECK, checks: { unhealthyMachineConditions: [{ type: 'Ready' }] } },
    'must not be one of',
  ],
])('%s refuses an object: %#', (capi, kind, spec, message) => {
  expect(() => create(capi, kind, spec)).toThrow(message);
});

test("a deployment's name must be a label value", () => {
  expect(() => create('1.7', MachineDeployments, GROUP, 'a'.repeat(64))).toThrow('must be a valid label value');
});

test('a health check keeps its Machine conditions only from 1.12', () => {
  const spec = { ...CHECK, checks: { unhealthyMachineConditions: [{ type: 'NodeHealthy', status: 'False' }] } };
  const kept = (capi) => create(capi, CapiHealthChecks, spec).spec.checks.unhealthyMachineConditions;
  expect([kept('1.11'), kept('1.12')]).toEqual([undefined, spec.checks.unhealthyMachineConditions]);
});

test.each(Object.values(INFRA_PROVIDERS))(
  "$platform refuses an edit of a template's machine",
  ({ templates, typeField }) => {
    const template = create('1.12', templates, { template: { spec: { [typeField]: 'a' } } });
    const edit = (patch) => users['1.12'].patch(templates, template, { spec: { template: patch } });
    expect(() => edit({ spec: { [typeField]: 'b' } })).toThrow(/immutable|cannot be modified/);
    expect(edit({ metadata: { labels: { a: 'b' } } }).spec!.template!.metadata).toEqual({ labels: { a: 'b' } });
  },
);
