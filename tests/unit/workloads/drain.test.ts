import { describe, expect, test } from 'vitest';
import { CapiMachines } from '../../../src/controllers/cluster-api/api/kinds';
import { MapiMachines } from '../../../src/controllers/machine-api/api/kinds';
import {
  DaemonSets,
  Deployments,
  isDaemonPod,
  isPodReady,
  PodDisruptionBudgets,
  Pods,
} from '../../../src/api/kinds/workloads';
import { reportReadiness } from '../../../src/cloud/kubelet';
import { makeWorld } from '../../support/world';
import { withWorkers } from './cluster-api-rig';
import { template } from './rig';

const MINUTE = 60_000;
const APIS = {
  'Machine API': () => [makeWorld({ cluster: 'openshift' }), MapiMachines] as const,
  'Cluster API': (timeout = 0) =>
    [withWorkers({ deletion: { nodeDrainTimeoutSeconds: timeout } }), CapiMachines] as const,
};

/** Two pods with two minutes of grace under a budget, beside a DaemonSet. `machine` runs one of them. */
function loaded([rig, kind]: readonly [ReturnType<typeof makeWorld>, any], minAvailable: number) {
  const { user, view } = rig;
  const selector = (app: string) => ({ matchLabels: { app } });
  const small = { resources: { requests: { cpu: '100m' } } };
  const web = template('web', { terminationGracePeriodSeconds: 120 }, small);
  user.create(Deployments, {
    metadata: { name: 'web' },
    spec: { replicas: 2, selector: selector('web'), template: web },
  });
  user.create(DaemonSets, {
    metadata: { name: 'agent' },
    spec: { selector: selector('agent'), template: template('agent', {}, small) },
  });
  const budget = user.create(PodDisruptionBudgets, {
    metadata: { name: 'web' },
    spec: { minAvailable, selector: selector('web') },
  });
  rig.settle();
  const pods = () => view.list(Pods, 'default').filter((pod) => !isDaemonPod(pod));
  const nodeName = pods()[0].spec.nodeName!;
  const machine = view.list<any>(kind).find(({ status }) => status.nodeRef.name === nodeName);
  return {
    ...rig,
    budget,
    pods,
    nodeName,
    remove: () => user.delete(kind, machine),
    gone: () => !view.get(kind, machine.metadata.namespace, machine.metadata.name),
  };
}

describe.each(Object.entries(APIS))('a drain by the %s', (_name, start) => {
  test('keeps to the budget, waits out the grace period, and leaves daemon pods alone', () => {
    const { world, remove, advance, settle, gone, pods, nodeName } = loaded(start(), 1);
    world.api.onWrite(() => {
      expect(pods().filter((pod) => isPodReady(pod) && !pod.metadata.deletionTimestamp)).not.toEqual([]);
    });
    remove();
    advance(110_000);
    expect(gone()).toBe(false);
    settle();
    expect(gone()).toBe(true);
    expect(pods().map((pod) => isPodReady(pod) && pod.spec.nodeName !== nodeName)).toEqual([true, true]);
  });

  test('with no timeout is blocked for as long as the budget allows nothing', () => {
    const { user, budget, remove, advance, settle, gone } = loaded(start(), 2);
    remove();
    advance(30 * MINUTE);
    expect(gone()).toBe(false);
    user.delete(PodDisruptionBudgets, budget);
    advance(25 * MINUTE);
    settle();
    expect(gone()).toBe(true);
  });

  test('does not wait for pods on an unreachable Node', () => {
    const { world, user, budget, remove, advance, gone, nodeName } = loaded(start(), 1);
    user.delete(PodDisruptionBudgets, budget);
    reportReadiness(world.api, user.server, nodeName, 'Unknown', user.origin);
    remove();
    advance(110_000);
    expect(gone()).toBe(true);
  });
});

test('a Cluster API drain gives up at its timeout, and the pods follow their Node', () => {
  const { remove, advance, gone, pods, nodeName } = loaded(APIS['Cluster API'](300), 2);
  remove();
  advance(4.9 * MINUTE);
  expect(gone()).toBe(false);
  advance(3 * MINUTE);
  expect(gone()).toBe(true);
  expect(pods().map((pod) => isPodReady(pod) && pod.spec.nodeName !== nodeName)).toEqual([true, true]);
});
