import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../../../src/controllers/cluster-api/api/kinds';
import { AWSMachineTemplates } from '../../../src/controllers/cluster-api/api/infrastructure';
import { restore } from '../../../src/cluster/restore';
import { limitsOf } from '../../../src/controllers/cluster-api/machinedeployment/counts';
import { rankForDeletion } from '../../../src/controllers/cluster-api/machineset/delete-order';
import { fixture, jsonLines } from '../../support/play';
import { makeWorld } from '../../support/world';

// Each row is restored into a world where every controller is held, and the real chart then runs one pass.
function heldWorld(capi) {
  const rig = makeWorld({ versions: { capi } });
  for (const runner of rig.world.runners.values()) runner.hold();
  const load = (kind, objects) =>
    restore(
      rig.world,
      rig.user,
      objects.map((object) => ({ kind, object })),
    );
  const step = (controller) => {
    let done = false;
    rig.world.runners.get(controller)!.stepOnce(undefined, () => (done = true));
    while (!done) rig.clock.tick();
    return rig.trace.reconciles.findLast((reconcile) => reconcile.controller === controller)!;
  };
  const born = (ageSeconds) => rig.clock.timestamp(-ageSeconds * 1000);
  return { ...rig, load, step, born };
}

const machineSpec = (template) => ({
  clusterName: 'demo',
  bootstrap: { dataSecretName: 'data' },
  infrastructureRef: { apiGroup: AWSMachineTemplates.group, kind: 'AWSMachineTemplate', name: template },
});

// No switch that bears on it differs between 1.11 and 1.12.
describe('delete order', () => {
  test('every recorded scale-down ranks and deletes the same Machines', () => {
    const rows = jsonLines(fixture('vectors/capi-delete-order.jsonl'));
    expect(rows).toHaveLength(200);
    for (const { id, policy, replicas, machines, expected } of rows) {
      const { load, step, born, clock, trace } = heldWorld('1.12');
      const labels = { 'cluster.x-k8s.io/set-name': 'set' };
      const spec = {
        clusterName: 'demo',
        replicas,
        template: { spec: machineSpec('t') },
        deletion: policy ? { order: policy } : undefined,
      };
      load(CapiMachineSets, [{ metadata: { name: 'set', finalizers: ['cluster.x-k8s.io/machineset'] }, spec }]);
      const loaded = load(
        CapiMachines,
        machines.map((machine) => ({
          metadata: {
            name: machine.name,
            labels,
            annotations: machine.annotations,
            creationTimestamp: born(machine.ageSeconds),
            finalizers: ['machine.cluster.x-k8s.io'],
            ownerReferences: [
              { apiVersion: CapiMachineSets.apiVersion, kind: 'MachineSet', name: 'set', controller: true },
            ],
            ...(machine.deleting && { deletionTimestamp: born(0) }),
          },
          spec: {
            ...machineSpec(machine.name),
            infrastructureRef: { ...machineSpec(machine.name).infrastructureRef, kind: 'AWSMachine' },
          },
          status: {
            nodeRef: machine.hasNode ? { name: machine.name } : undefined,
            conditions: [
              { type: 'NodeHealthy', status: machine.nodeHealthy },
              { type: 'HealthCheckSucceeded', status: machine.healthCheckSucceeded },
            ].filter(({ status }) => status),
            deprecated: machine.failureReported ? { v1beta1: { failureMessage: 'failed' } } : undefined,
          },
        })),
      );
      const ranking = {
        order: policy ?? 'Random',
        clock,
        deletingRanksFirst: true,
        failureIsTerminal: false,
        failedCheckRanksFirst: true,
        unknownNodeRanksFirst: false,
        randomOrderPrefersMark: true,
        honoursMapiAnnotation: false,
      };
      expect(
        rankForDeletion(loaded as any, ranking).map(({ machine }) => machine.metadata.name),
        id,
      ).toEqual(expected.order);
      step('capi-machineset');
      const deleted = trace.writes.filter((write) => write.note?.rule.id === 'capi-machineset/surplus-deleted');
      expect(deleted.map(({ object }) => object.metadata.name).sort(), id).toEqual(expected.deleted);
    }
  });
});

function rolloutWorld(capi, { replicas, maxSurge, maxUnavailable }, sets, newSet) {
  const rig = heldWorld(capi);
  rig.load(AWSMachineTemplates, [{ metadata: { name: 'new' }, spec: {} }]);
  const [deployment] = rig.load(MachineDeployments, [
    {
      metadata: { name: 'md', finalizers: ['cluster.x-k8s.io/machinedeployment'] },
      spec: {
        clusterName: 'demo',
        replicas,
        template: { spec: machineSpec('new') },
        rollout: { strategy: { rollingUpdate: { maxSurge, maxUnavailable } } },
      },
    },
  ]);
  const counters = (replicas, availableReplicas) => ({
    replicas,
    availableReplicas,
    deprecated: { v1beta1: { availableReplicas } },
  });
  rig.load(
    CapiMachineSets,
    sets.map((set, index) => ({
      metadata: {
        name: set.name,
        labels: { 'cluster.x-k8s.io/deployment-name': 'md' },
        creationTimestamp: rig.born(set.ageSeconds ?? 1000 - index),
        ownerReferences: [
          { apiVersion: MachineDeployments.apiVersion, kind: 'MachineDeployment', name: 'md', controller: true },
        ],
      },
      spec: {
        clusterName: 'demo',
        replicas: set.specReplicas,
        template: { spec: machineSpec(set.name === newSet ? 'new' : set.name) },
      },
      status: counters(set.statusReplicas, set.availableReplicas),
    })),
  );
  const nameOf = (set) => (set.spec.template.spec.infrastructureRef.name === 'new' ? newSet : set.metadata.name);
  const specs = () => Object.fromEntries(rig.view.list(CapiMachineSets).map((set) => [nameOf(set), set.spec.replicas]));
  const catchUp = (name) => {
    const set = rig.view.list(CapiMachineSets).find((candidate) => nameOf(candidate) === name)!;
    rig.user.patchStatus(CapiMachineSets, set, counters(set.spec.replicas, set.spec.replicas));
  };
  return { ...rig, deployment, specs, catchUp };
}

test.each(['1.10', '1.11'])('every recorded rollout pass scales the same on %s', (capi) => {
  const rows = jsonLines(fixture('vectors/capi-rollout-step.jsonl'));
  expect(rows).toHaveLength(200);
  for (const row of rows) {
    const { id, newSet, oldSets, expected } = row;
    const name = newSet?.name ?? 'created';
    const { step, specs, deployment } = rolloutWorld(capi, row, [...oldSets, ...(newSet ? [newSet] : [])], name);
    const reconcile = step('capi-machinedeployment');
    expect(limitsOf(deployment as any), id).toMatchObject({
      surge: expected.resolvedMaxSurge,
      unavailable: expected.resolvedMaxUnavailable,
    });
    expect(specs(), id).toEqual({ ...expected.oldSetReplicas, [name]: expected.newSetReplicas });
    expect(reconcile.error !== undefined, id).toBe(expected.error);
  }
});

// These traces derive from upstream's own test files, so they are not copied into this repository.
const TRACES =
  process.env.CAPI_ROLLOUT_TRACES ?? new URL('../../../../shared/vectors/capi-rollout-traces.jsonl', import.meta.url);

test.skipIf(!existsSync(TRACES)).each(['1.11', '1.12'])("upstream's whole rollouts replay on %s", (capi) => {
  const rows = jsonLines(readFileSync(TRACES, 'utf8'));
  expect(rows.length).toBeGreaterThan(0);
  for (const row of rows) {
    const { step, specs, catchUp } = rolloutWorld(capi, row, row.sets, row.newSet);
    for (const [index, { reconcile, specReplicas }] of row.steps.entries()) {
      if (reconcile !== 'deployment') catchUp(reconcile);
      else {
        step('capi-machinedeployment');
        expect(specs(), `${row.id} step ${index}`).toEqual(specReplicas);
      }
    }
    expect(specs(), row.id).toEqual(row.finalMachines);
  }
});
