import { expect, test } from 'vitest';
import { Events } from '../../../src/api/kinds/core';
import { MapiHealthChecks } from '../../../src/controllers/machine-api/api/health-check';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { Nodes } from '../../../src/api/kinds/node';
import { MAPI_NAMESPACE as namespace, MAPI_ROLE_LABEL } from '../../../src/controllers/machine-api/api/names';
import { isDeleting } from '../../../src/api/object';
import { reportReadiness } from '../../../src/cloud/kubelet';
import { makeWorld } from '../../support/world';

const MINUTE = 60_000;

function checked(spec: Record<string, any> = {}, settings: Record<string, any> = {}) {
  const rig = makeWorld({ cluster: 'openshift', ...settings });
  const { user, view, world, trace } = rig;
  const selector = { matchLabels: { [MAPI_ROLE_LABEL]: 'worker' } };
  const unhealthyConditions = [{ type: 'Ready', status: 'False', timeout: '5m' }];
  const metadata = { name: 'workers', namespace };
  const check = user.create(MapiHealthChecks, { metadata, spec: { selector, unhealthyConditions, ...spec } });
  rig.settle();
  const workers = view.select(MapiMachines, namespace, selector);
  return {
    ...rig,
    check,
    workers,
    grow: () => user.scale(MapiMachineSets, view.list(MapiMachineSets)[0], 2),
    setReady: (index: number, status: any) =>
      reportReadiness(world.api, user.server, workers[index].status!.nodeRef!.name, status, user.origin),
    status: () => user.get(MapiHealthChecks, check).status,
    deletedAtMs: () =>
      trace.writes
        .filter(({ actor, object }) => actor === 'mapi-healthcheck' && isDeleting(object))
        .map(({ atMs }) => atMs),
  };
}

test('a Machine is deleted a second after its timeout, unless its Node recovers first', () => {
  const { setReady, advance, settle, deletedAtMs, status } = checked();
  setReady(0, 'False');
  setReady(1, 'False');
  advance(4 * MINUTE);
  expect(status()).toMatchObject({ expectedMachines: 3, currentHealthy: 1, remediationsAllowed: 1 });
  setReady(1, 'True');
  settle();
  expect(deletedAtMs().map((atMs) => Math.round(atMs / 1000))).toEqual([301]);
  expect(status()).toMatchObject({ expectedMachines: 3, currentHealthy: 3 });
});

test.each([['66%'], [1], ['1']])('maxUnhealthy %j holds back two of three, until one recovers', (maxUnhealthy) => {
  const { setReady, advance, deletedAtMs, status, view } = checked({ maxUnhealthy });
  setReady(0, 'False');
  setReady(1, 'False');
  advance(20 * MINUTE);
  expect(deletedAtMs()).toEqual([]);
  expect(status()?.conditions).toMatchObject([
    { type: 'RemediationAllowed', status: 'False', reason: 'TooManyUnhealthy' },
  ]);
  expect(view.list(Events).some(({ reason }) => reason === 'RemediationRestricted')).toBe(true);
  setReady(1, 'True');
  advance(1000);
  expect(deletedAtMs()).toHaveLength(1);
});

test('a Machine whose Node is gone goes at once, but not while the check is paused', () => {
  const { user, check, workers, advance, deletedAtMs } = checked();
  user.patch(MapiHealthChecks, check, { metadata: { annotations: { 'cluster.x-k8s.io/paused': '' } } });
  user.delete(Nodes, { metadata: { name: workers[0].status!.nodeRef!.name } });
  advance(5000);
  expect(deletedAtMs()).toEqual([]);
  user.patch(MapiHealthChecks, check, { metadata: { annotations: null } });
  advance(1000);
  expect(deletedAtMs()).toHaveLength(1);
});

test('a Machine with no owner is left alone', () => {
  const { user, view, setReady, settle, deletedAtMs } = checked();
  user.delete(MapiMachineSets, view.list(MapiMachineSets)[0], { cascade: 'orphan' });
  setReady(0, 'False');
  settle();
  expect(deletedAtMs()).toEqual([]);
  expect(view.list(Events).some(({ reason }) => reason === 'SkippedNoController')).toBe(true);
});

test('machines that boot slower than the startup timeout are deleted one after another', () => {
  const { grow, advance, deletedAtMs } = checked({}, { timing: { boot: '12m' } });
  grow();
  advance(35 * MINUTE);
  expect(deletedAtMs()).toHaveLength(3);
});

test.each([true, false])('a startup timeout of 0s means none only where it can be off (%s)', (canBeOff) => {
  const switches = { startupTimeoutCanBeOff: canBeOff };
  const { grow, advance, deletedAtMs } = checked({ nodeStartupTimeout: '0s' }, { switches });
  grow();
  advance(500);
  expect(deletedAtMs().length > 0).toBe(!canBeOff);
});

test('with the strategy external-baremetal, an unhealthy Machine is annotated, and stays', () => {
  const { user, check, workers, setReady, advance, deletedAtMs } = checked();
  const annotations = { 'machine.openshift.io/remediation-strategy': 'external-baremetal' };
  user.patch(MapiHealthChecks, check, { metadata: { annotations } });
  setReady(0, 'False');
  advance(6 * MINUTE);
  expect(user.get(MapiMachines, workers[0]).metadata.annotations).toHaveProperty([
    'host.metal3.io/external-remediation',
  ]);
  expect(deletedAtMs()).toEqual([]);
});

test('a remediation template that is missing is an error, and deletes nothing', () => {
  const remediationTemplate = { apiVersion: 'example.com/v1', kind: 'RebootTemplate', name: 'absent' };
  const { setReady, advance, deletedAtMs, trace } = checked({ remediationTemplate });
  setReady(0, 'False');
  advance(6 * MINUTE);
  expect(JSON.stringify(trace.logs)).toContain('error retrieving remediation template');
  expect(deletedAtMs()).toEqual([]);
});
