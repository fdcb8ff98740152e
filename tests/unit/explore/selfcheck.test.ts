import { expect, test } from 'vitest';
import { Namespaces } from '../../../src/api/kinds/core';
import { generateScenario } from '../../../src/explore/selfcheck/generate';
import { watchInvariants } from '../../../src/explore/selfcheck/invariants';
import { selfCheck } from '../../../src/explore/selfcheck/selfcheck';
import { bundledScenario } from '../../../src/scenario/bundled';
import { checkScenario } from '../../../src/scenario/parse';
import { makeWorld } from '../../support/world';

const checkScript = (cluster: string, run: string) =>
  selfCheck(checkScenario({ format: 1, cluster, steps: [{ run }] }));
const brokenBy = async (run: string) => (await checkScript('cluster-api', run)).violations.map(({ rule }) => rule);
const ONE_MACHINE = 'sim new machineset a | oc create -f -; sleep 5m; M=$(oc get machine -o name | grep /a-)\n';

test.each([1, 2, 3, 4, 5, 6, 7, 8, 189, 392, 473])('seed %i breaks no rule', async (seed) => {
  expect((await selfCheck(checkScenario(generateScenario(seed)))).violations).toEqual([]);
});

test('the seeds reach every starting cluster and platform', () => {
  const scenarios = Array.from({ length: 300 }, (_, seed) => generateScenario(seed));
  expect(new Set(scenarios.map(({ cluster, platform }) => `${cluster} ${platform}`)).size).toBe(15);
  expect(generateScenario(7)).toEqual(scenarios[7]);
});

test('a write that changes a uid is caught', () => {
  const { world } = makeWorld();
  const rules: string[] = [];
  watchInvariants(world, ({ rule }) => rules.push(rule));
  const stored = world.api.view().list(Namespaces)[0]!;
  const forged = { ...stored, metadata: { ...stored.metadata, uid: 'other' } };
  world.api.commit('management', Namespaces, 'update', forged, { actor: 'user' });
  expect(rules).toEqual(['uid stays']);
});

test('a fault that never ends is caught', async () => {
  expect(
    await brokenBy(
      `${ONE_MACHINE}sim hold capi-machine capi-machineset; oc delete $M --wait=false; oc scale ms a --replicas 3`,
    ),
  ).toEqual(expect.arrayContaining(['each deletion ends', 'each group has its Machines']));
});

test('a lost quorum is caught', async () => {
  const script = `sim new controlplane wren --replicas 1 | oc create -f -; sim settle
    M=$(oc get machine -o name | cut -d/ -f2); sim instance stop $M; sleep 2m; sim instance start $M`;
  expect(await brokenBy(script)).toEqual(['etcd keeps its quorum']);
});

test('an instance that loses its Machine is caught at that write', async () => {
  const { violations } = await checkScript(
    'empty',
    `sim new machineset a --api machine | oc create -f -; sleep 1m; sim hold mapi-machine; M=$(oc get machine.m -o name)
    oc patch $M --type=merge -p '{"metadata":{"finalizers":null}}'; oc delete $M; sim clear`,
  );
  expect(violations.map(({ rule }) => rule)).toEqual(['no instance is lost', 'each instance has a Machine']);
});

test('a Node that outlives its instance is caught', async () => {
  const script = `sim new machineset a | oc create -f -; sleep 5m; sim hold cloud-node-lifecycle
    oc get nodes -l node-role.kubernetes.io/worker -o yaml | yq '.items[0] | {"apiVersion": "v1", "kind": "Node", "metadata": {"name": .metadata.name}, "spec": .spec}' > node.yaml
    oc delete ms a; sim settle; oc create -f node.yaml`;
  expect(await brokenBy(script)).toEqual(['each Node has an instance']);
});

test('a known fault does not excuse what is wrong beside it', async () => {
  const bounds = ['min-size=0', 'max-size=1'].map(
    (bound) => `cluster.x-k8s.io/cluster-api-autoscaler-node-group-${bound}`,
  );
  const { known, violations } = await checkScript(
    'cluster-api',
    `sim new machineset big --replicas 3 | oc create -f -; oc annotate ms big ${bounds.join(' ')}; sim autoscaler
    sim new machineset a --replicas 0 | oc create -f -; oc delete awsmachinetemplate a; oc scale ms a --replicas 1`,
  );
  expect(known).toEqual(['oversized-group-never-shrinks']);
  expect(violations.map(({ message }) => message)).toEqual([
    'MachineSet default/a wants 1 and has 0',
    expect.stringMatching(/^capi-machineset keeps failing on \S+\/a: /),
  ]);
});

test('the autoscaler operator does not fight the sync over a mirror', async () => {
  const name = 'demo-worker-us-east-2a';
  const scaleTargetRef = { apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineSet', name };
  const spec = { minReplicas: 1, maxReplicas: 2, scaleTargetRef };
  const autoscaler = {
    apiVersion: 'autoscaling.openshift.io/v1beta1',
    kind: 'MachineAutoscaler',
    metadata: { name },
    spec,
  };
  const verdict = await checkScript(
    'openshift-tech-preview',
    `oc patch machineset.m ${name} --type=merge -p '{"spec":{"authoritativeAPI":"ClusterAPI"}}'; sleep 10
    echo '${JSON.stringify(autoscaler)}' | oc create -f -`,
  );
  expect(verdict).toEqual({ violations: [], known: [] });
});

test('a health check replaces machines that cannot launch at a steady pace', async () => {
  const spec = {
    selector: { matchLabels: { 'machine.openshift.io/cluster-api-machineset': 'a' } },
    unhealthyConditions: [{ type: 'Ready', status: 'False', timeout: '5m' }],
  };
  const check = {
    apiVersion: 'machine.openshift.io/v1beta1',
    kind: 'MachineHealthCheck',
    metadata: { name: 'a' },
    spec,
  };
  const verdict = await checkScript(
    'openshift',
    `echo '${JSON.stringify(check)}' | oc create -f -
    sim fail launch --reason invalid --for 2m; sim new machineset a | oc create -f -`,
  );
  expect(verdict).toEqual({ violations: [], known: [] });
});

test('known upstream faults are named', async () => {
  expect((await selfCheck(bundledScenario('migration-deadlock')!)).known).toEqual(['migrating-deadlock']);
  const stranded = await checkScript(
    'openshift-tech-preview',
    `M=$(oc get machine.m -o name | tail -1); sim hold machine-sync
    oc patch $M --type=merge -p '{"metadata":{"finalizers":null}}'; oc delete $M --wait=false
    oc delete machine.c \${M#*/} -n openshift-cluster-api --wait=false; sim resume machine-sync`,
  );
  expect(stranded.known).toEqual(['sync-finalizer-stranded']);
});
