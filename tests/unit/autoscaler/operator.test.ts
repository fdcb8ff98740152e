import { describe, expect, test } from 'vitest';
import { autoscalerContainer } from '../../../src/controllers/autoscaler/api/deployment';
import { ClusterAutoscalers, MachineAutoscalers } from '../../../src/controllers/autoscaler/api/kinds';
import { MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { Deployments, Pods } from '../../../src/api/kinds/workloads';
import { pairRig } from '../migration/rig';
import { A, B, cluster, named, namespace, withSets } from './cluster';

const target = (name: string) => ({ apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineSet', name });
const machineAutoscaler = (name: string, set: string, minReplicas = 1, maxReplicas = 3) => ({
  ...named(name),
  spec: { minReplicas, maxReplicas, scaleTargetRef: target(set) },
});
const maxOf = (c, set: string) =>
  c.view.get(MapiMachineSets, namespace, set).metadata.annotations?.[
    'machine.openshift.io/cluster-api-autoscaler-node-group-max-size'
  ];

describe('a ClusterAutoscaler', () => {
  test.for([
    ['4.15', false],
    ['4.16', true],
  ] as const)('on %s runs an autoscaler with its settings, until it is deleted', ([openshift, hasExpanders]) => {
    const c = cluster({ versions: { openshift } });
    const created = c.user.create(ClusterAutoscalers, {
      metadata: { name: 'default' },
      spec: { maxNodeProvisionTime: '3m', expanders: ['Priority'] },
    });
    c.settle();
    const deployment = c.view.get(Deployments, namespace, 'cluster-autoscaler-default')!;
    const { args } = autoscalerContainer(deployment)!;
    expect(args).toContain('--max-node-provision-time=3m');
    expect(args!.includes('--expander=priority')).toBe(hasExpanders);
    expect([...c.trace.notices].some((notice) => notice.includes('spec.expanders'))).toBe(!hasExpanders);
    expect([deployment.status?.readyReplicas, c.view.list(Pods, namespace)]).toEqual([1, []]);
    c.user.delete(ClusterAutoscalers, created);
    c.settle();
    expect(c.view.list(Deployments, namespace)).toEqual([]);
  });

  test.for([
    ['other', {}, 'Name "other" is invalid, only "default" is allowed'],
    [
      'default',
      { scaleDown: { enabled: true, unneededTime: '1d' } },
      'ScaleDown.UnneededTime: time: unknown unit "d" in duration "1d"',
    ],
    ['default', { scaleDown: { enabled: true, delayAfterAdd: '-5m' } }, 'cannot use a negative time'],
    ['default', { scaleDown: { enabled: true, utilizationThreshold: '10.5' } }, 'must be a value between 0 and 1'],
    [
      'default',
      { resourceLimits: { cores: { min: 8, max: 4 } } },
      'ResourceLimits.Cores: Max must be greater than or equal to Min',
    ],
  ] as const)('is refused by the webhook, or else by the operator: %s %j', ([name, spec, message]) => {
    expect(() => cluster().user.create(ClusterAutoscalers, { metadata: { name }, spec })).toThrow(message);
    const bare = cluster({ cluster: 'empty' });
    bare.user.create(ClusterAutoscalers, { metadata: { name }, spec });
    bare.settle();
    expect([bare.events('FailedValidation'), bare.view.list(Deployments)]).toEqual([
      [expect.stringContaining(message)],
      [],
    ]);
  });
});

describe('a MachineAutoscaler', () => {
  test('moves its bounds with its target, and never changes replicas', () => {
    const c = cluster();
    const created = c.user.create(MachineAutoscalers, machineAutoscaler('one', A, 2, 4));
    c.settle();
    expect([maxOf(c, A), c.replicas(A)]).toEqual(['4', 1]);
    expect(c.said()).toContain('no ClusterAutoscaler named default');
    c.user.patch(MachineAutoscalers, created, { spec: { scaleTargetRef: target(B) } });
    c.settle();
    expect([maxOf(c, A), maxOf(c, B)]).toEqual([undefined, '4']);
    c.user.delete(MachineAutoscalers, created);
    c.settle();
    expect([maxOf(c, B), c.view.list(MachineAutoscalers)]).toEqual([undefined, []]);
  });

  test('waits for a set that another one owns', () => {
    const c = cluster();
    const first = c.user.create(MachineAutoscalers, machineAutoscaler('one', A, 1, 4));
    c.settle();
    c.user.create(MachineAutoscalers, machineAutoscaler('two', A, 1, 9));
    c.settle();
    expect([maxOf(c, A), c.events('FailedSetOwner').length]).toEqual(['4', 1]);
    c.user.delete(MachineAutoscalers, first);
    c.settle();
    expect(maxOf(c, A)).toBe('9');
  });

  test.for([
    [{ ...machineAutoscaler('one', 'a'), ...named('one', 'default') }, 'reads MachineAutoscalers only in'],
    [machineAutoscaler('one', 'a', 5, 2), 'max replicas must be greater than or equal to min'],
  ] as const)(
    'has no effect in another namespace, or if it is invalid and no webhook runs: %#',
    ([manifest, notice]) => {
      const c = withSets({ a: [0, 0, 9] });
      c.user.create(MachineAutoscalers, manifest);
      c.settle();
      expect([maxOf(c, 'a'), ...c.trace.notices]).toEqual(['9', expect.stringContaining(notice)]);
    },
  );

  test('reports a set that goes in the middle of its pass', () => {
    const c = withSets({ a: [0, 0, 9] });
    c.world.runners.get('autoscaler-operator')!.process.disturbWrite(1, { effect: 'delay', delayMs: 1000 });
    c.user.create(MachineAutoscalers, machineAutoscaler('one', 'a'));
    c.advance(100);
    c.user.delete(MapiMachineSets, named('a'));
    c.settle();
    expect([c.events('FailedGetTarget').length, c.events('SuccessfulUpdate')]).toEqual([1, []]);
  });

  test('leaves the mirror of a Cluster API set alone, and says why', () => {
    const c = pairRig('ClusterAPI', 'main', { replicas: 0 });
    c.user.create(MachineAutoscalers, machineAutoscaler('one', 'web'));
    c.settle();
    expect(maxOf(c, 'web')).toBeUndefined();
    expect([...c.trace.notices].join()).toContain('is a mirror of a Cluster API set');
  });

  test('is refused if its bounds are inverted', () => {
    expect(() => cluster().user.create(MachineAutoscalers, machineAutoscaler('one', A, 5, 2))).toThrow(
      'max replicas must be greater than or equal to min',
    );
  });
});
