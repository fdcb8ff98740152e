import { describe, expect, onTestFinished, test } from 'vitest';
import { ConfigMaps } from '../../../src/api/kinds/core';
import { MapiMachines, MapiMachineSets } from '../../../src/controllers/machine-api/api/kinds';
import { Nodes } from '../../../src/api/kinds/node';
import { Deployments, Pods } from '../../../src/api/kinds/workloads';
import { failWrites, interceptWrites } from '../../support/failing';
import { MINUTE, named, withSets, preferring } from './cluster';

const HARD = 'ToBeDeletedByClusterAutoscaler';
const SOFT = 'DeletionCandidateOfClusterAutoscaler';
const REMOVAL = 'autoscaler-node-deletion';
const tainted = (c, key: string) => c.view.list(Nodes).filter(({ spec }) => spec.taints?.some((t) => t.key === key));
const marked = (c) => c.view.list(MapiMachines).filter((machine) => JSON.stringify(machine).includes('delete-machine'));

/** Runs `act` once, on the first write that satisfies `when`. */
function once(c, when: (write) => unknown, act: (write) => void) {
  const stop = c.world.api.onWrite((write) => {
    if (!when(write)) return;
    stop();
    c.clock.after(0, () => act(write));
  });
}

describe('starting', () => {
  test('with a bad flag leaves its Deployment unready, and scans nothing', () => {
    const c = withSets({ a: [0, 0, 3] });
    const deployment = c.start(['--expander=cheapest']);
    c.fill('a', 1);
    c.settle();
    expect(c.user.get(Deployments, deployment).status).toEqual({
      observedGeneration: 1,
      replicas: 1,
      updatedReplicas: 1,
    });
    expect(c.replicas('a')).toBe(0);
    expect([...c.trace.notices].join()).toContain('cannot start: invalid argument');
  });

  test('goes on though no report can be written, and writes its status later', () => {
    const c = withSets({ a: [0, 0, 3] });
    failWrites('autoscaler', 'run', 'createStatus', 'updateConfigMap');
    c.start();
    c.fill('a', 1);
    c.settle();
    expect(c.replicas('a')).toBe(1);
    expect(c.view.get(ConfigMaps, 'kube-system', 'cluster-autoscaler-status')?.data?.status).toContain('Running');
  });

  test.each([0, 1, 2])('tries each leftover taint once, so %i refused stay', (refused) => {
    const c = withSets({ a: [2, 2, 3] });
    for (const node of c.view.list(Nodes))
      c.user.patch(Nodes, node, { spec: { taints: [{ key: HARD, effect: 'NoSchedule' }] } });
    failWrites('autoscaler', ...Array(refused).fill('cleanTaint.updateNode'));
    c.start();
    c.advance(MINUTE);
    expect(tainted(c, HARD)).toHaveLength(refused);
  });
});

describe('scale-up', () => {
  test('that is refused backs the group off, even with Nodes on their way', () => {
    const c = withSets({ a: [0, 0, 5] }, { versions: { openshift: '4.18' } });
    c.start();
    const web = c.fill('a', 1);
    c.advance(30_000);
    failWrites('autoscaler', 'increaseSize.setSize');
    c.user.scale(Deployments, web, 2);
    c.advance(4 * MINUTE);
    expect([c.replicas('a'), c.events('FailedToScaleUpGroup').length]).toEqual([1, 1]);
    c.settle();
    expect(c.replicas('a')).toBe(2);
  });

  test('stops at --max-nodes-total, counting the Nodes on their way', () => {
    const c = withSets({ a: [1, 0, 5] }, { versions: { openshift: '4.14' } });
    c.start(['--max-nodes-total=2']);
    c.fill('a', 4);
    c.settle();
    expect(c.replicas('a')).toBe(2);
  });

  test('that timed out in two groups is taken back in the second, though the first refuses', () => {
    const c = withSets({ a: [0, 0, 3], b: [0, 0, 3] });
    c.world.cloud.addFault({ stage: 'join' });
    c.start(['--max-node-provision-time=2m']);
    c.fill('a', 1);
    c.fill('b', 1);
    failWrites('autoscaler', 'undoScaleUp.setSize');
    c.advance(150_000);
    expect([c.events('ScaleUpTimedOut').length, c.events('FailedToRevertScaleUp').length]).toEqual([2, 1]);
    expect(c.replicas('a')! + c.replicas('b')!).toBeLessThan(2);
  });

  test('that no Machine ever answered is taken back', () => {
    const c = withSets({ a: [0, 0, 3] });
    c.world.runners.get('mapi-machineset')!.hold();
    c.start(['--max-node-provision-time=2m']);
    c.fill('a', 1);
    c.advance(MINUTE);
    expect(c.replicas('a')).toBe(1);
    c.advance(90_000);
    expect([c.replicas('a'), c.events('ScaleUpTimedOut').length]).toEqual([0, 1]);
  });

  test('lowers every target that no Machine answers', () => {
    const c = withSets({ a: [1, 0, 3], b: [1, 0, 3] }, { versions: { openshift: '4.18' } });
    c.world.runners.get('mapi-machineset')!.hold();
    for (const set of ['a', 'b']) c.user.scale(MapiMachineSets, named(set), 2);
    c.start(['--max-node-provision-time=2m', '--scale-down-enabled=false']);
    c.advance(3 * MINUTE);
    expect(['a', 'b'].map(c.replicas)).toEqual([1, 1]);
  });
});

describe('Machines that fail to launch in two groups', () => {
  /** The first scan, after 10 s, finds one in each. */
  function withFailures(settings = {}) {
    const c = withSets({ a: [1, 0, 3], b: [1, 0, 3] }, settings);
    c.world.cloud.addFault({ stage: 'launch', reason: 'invalid' });
    for (const set of ['a', 'b']) c.user.scale(MapiMachineSets, named(set), 2);
    c.start(['--scale-down-enabled=false']);
    return c;
  }

  test.each([
    [[], [1, 1], 0],
    [['markMachineForDeletion'], [2, 1], 0],
    [['setSize'], [2, 1], 0],
    [['setSize', 'unmarkMachineForDeletion'], [2, 1], 1],
  ])('with %j refused, leave the sizes %j and %i marked', (states, sizes, marks) => {
    const c = withFailures();
    failWrites('autoscaler', ...states);
    c.advance(10_500);
    expect(['a', 'b'].map(c.replicas)).toEqual(sizes);
    expect(marked(c).filter(({ metadata }) => !metadata.deletionTimestamp)).toHaveLength(marks);
  });

  test("stay where the groups' options cannot be read", () => {
    const c = withFailures({ switches: { perGroupOptions: false, toleratesMissingOptions: false } });
    c.advance(MINUTE);
    expect(['a', 'b'].map(c.replicas)).toEqual([2, 2]);
    expect(c.trace.logs.filter(({ text }) => text.includes('Failed to get node group options'))).toHaveLength(2);
  });

  test('lower no size for a Machine that was deleted meanwhile', () => {
    const c = withFailures();
    c.advance(9000);
    for (const name of ['mapi-machine', 'mapi-machineset']) c.world.runners.get(name)!.hold();
    const failed = c.view.list(MapiMachines).findLast(({ status }) => status?.phase === 'Failed')!;
    once(
      c,
      ({ actor, kind }) => actor === 'autoscaler' && kind === MapiMachines.id,
      () => c.user.delete(MapiMachines, failed),
    );
    c.advance(1500);
    expect(['a', 'b'].map(c.replicas)).toEqual([1, 2]);
  });

  test.each([
    ['4.17', 0, false],
    ['4.17', 1, false],
    ['4.18', 0, true],
  ])('on %s, with %i of the groups at its minimum, let that scan go on: %s', (openshift, atMinimum, goesOn) => {
    const c = withFailures({ versions: { openshift } });
    c.bound('b', 2 * atMinimum, 3);
    c.advance(10_001 + 20);
    expect(['a', 'b'].map(c.replicas)).toEqual([1, 1 + atMinimum]);
    const removing = c.trace.reconciles.find(({ path }) => path.some(({ state }) => state.endsWith('.setSize')))!;
    expect(removing.path.some(({ state }) => state === 'scaleUp.filterPods')).toBe(goesOn);
  });
});

test('an unregistered Machine that cannot be marked is removed by the next scan', () => {
  const c = withSets({ a: [1, 0, 3] }, { versions: { openshift: '4.18' } });
  c.world.cloud.addFault({ stage: 'join' });
  c.user.scale(MapiMachineSets, named('a'), 2);
  failWrites('autoscaler', 'markMachineForDeletion');
  c.start(['--max-node-provision-time=2m', '--scale-down-enabled=false']);
  c.settle();
  expect([c.replicas('a'), c.events('DeleteUnregisteredFailed').length]).toEqual([1, 1]);
});

test.each([
  [[], [1, 1]],
  [['markMachineForDeletion'], [2, 2]],
])('unregistered Machines of two groups, with %j refused, leave the sizes %j after one scan', (states, sizes) => {
  const c = withSets({ a: [1, 0, 3], b: [1, 0, 3] }, { versions: { openshift: '4.18' } });
  c.world.cloud.addFault({ stage: 'join' });
  for (const set of ['a', 'b']) c.user.scale(MapiMachineSets, named(set), 2);
  c.advance(2 * MINUTE);
  failWrites('autoscaler', ...states);
  c.start(['--max-node-provision-time=2m', '--scale-down-enabled=false']);
  c.advance(145_000);
  expect(['a', 'b'].map(c.replicas)).toEqual(sizes);
});

test.each([
  [[], [1, 1]],
  [['increaseSize.setSize'], [0, 0]],
])('two groups below their minimum, with %j refused, have the sizes %j after one scan', (states, sizes) => {
  const c = withSets({ a: [0, 1, 3], b: [0, 1, 3] }, { versions: { openshift: '4.18' } });
  failWrites('autoscaler', ...states);
  c.start(['--enforce-node-group-min-size']);
  c.advance(15_000);
  expect(['a', 'b'].map(c.replicas)).toEqual(sizes);
});

describe('scale-down', () => {
  const QUICK = ['--scale-down-unneeded-time=30s'];

  test.each([
    [['taintNode.updateNode'], 0],
    [['markMachineForDeletion'], 0],
    [['markMachineForDeletion', 'abortNodeDeletion.updateNode'], 1],
    [['setSize', 'unmarkMachineForDeletion'], 0],
  ])('with %j refused keeps the Node, and leaves %i tainted', (states, left) => {
    const c = withSets({ a: [1, 0, 3] });
    failWrites(REMOVAL, ...states);
    c.start(QUICK);
    c.advance(65_000);
    expect([c.replicas('a'), c.events('ScaleDownFailed').length, tainted(c, HARD).length]).toEqual([1, 1, left]);
  });

  test.each([
    ['the group has reached its minimum', (c) => c.user.scale(MapiMachineSets, named('a'), 0), 0, 1],
    ['its Machine is being deleted', (c) => c.user.delete(MapiMachines, c.view.list(MapiMachines)[0]), 1, 0],
  ])('lowers nothing if meanwhile %s', (_, act, replicas, failures) => {
    const c = withSets({ a: [1, 0, 3] });
    once(
      c,
      () => tainted(c, HARD).length,
      () => act(c),
    );
    c.start(QUICK);
    c.advance(65_000);
    expect([c.replicas('a'), c.events('ScaleDownFailed').length, marked(c)]).toEqual([replicas, failures, []]);
  });

  test('gives up on pods that are evicted but never go', () => {
    const c = withSets({ a: [1, 0, 3], b: [1, 1, 1] });
    c.load('web', 2, '100m', { spec: preferring('set', 'a') });
    c.advance(1000);
    c.world.runners.get('kubelet')!.hold();
    c.start([...QUICK, '--max-graceful-termination-sec=10']);
    c.advance(100_000);
    expect(c.view.list(Pods).filter(({ metadata }) => metadata.deletionTimestamp)).toHaveLength(2);
    expect([c.replicas('a'), c.events('ScaleDownFailed')]).toEqual([1, [expect.stringContaining('pods remaining')]]);
  });

  test.each([
    [[], 2],
    [['--enforce-node-group-min-size'], 2],
    [['--enforce-node-group-min-size'], 0],
  ])('with %j gives its soft taints a scan later if %i are refused', (flags, refused) => {
    const c = withSets({ a: [2, 0, 3] });
    failWrites('autoscaler', ...Array(refused).fill('softTaint.updateNode'));
    c.start(flags);
    c.advance(15_000);
    expect(tainted(c, SOFT)).toHaveLength(2 - refused);
    c.advance(10_000);
    expect(tainted(c, SOFT)).toHaveLength(2);
  });

  test('that is off keeps an empty Node, and still lets minimums be enforced', () => {
    const c = withSets({ a: [1, 0, 3], b: [0, 1, 3] });
    c.start([...QUICK, '--scale-down-enabled=false', '--enforce-node-group-min-size']);
    c.advance(20 * MINUTE);
    expect(['a', 'b'].map(c.replicas)).toEqual([1, 1]);
  });
});

test('scans that undo each other, since a marked Machine stays, soon come only once a second', () => {
  const c = withSets({ a: [1, 1, 5] });
  c.world.cloud.addFault({ stage: 'join' });
  c.user.scale(MapiMachineSets, named('a'), 2);
  c.start(['--max-node-provision-time=2m']);
  c.advance(MINUTE);
  c.world.runners.get('mapi-machineset')!.hold();
  c.advance(2 * MINUTE);
  c.fill('a', 3);
  c.advance(30_500);
  const resizes = c.trace.writes.filter(({ actor, kind }) => actor === 'autoscaler' && kind === MapiMachineSets.id);
  expect(resizes.filter(({ atMs }) => atMs > c.clock.nowMs - 10_000)).toHaveLength(20);
});

test("a scan's removal waits for a Node's removal that holds the provider's lock", () => {
  const c = withSets({ a: [1, 0, 3], b: [0, 0, 3] }, { versions: { openshift: '4.18' } });
  c.world.cloud.addFault({ stage: 'join' });
  c.user.scale(MapiMachineSets, named('b'), 1);
  // The call that marks a's Machine is under way when b's has been without a Node for too long.
  onTestFinished(
    interceptWrites((site) => {
      if (site === `${REMOVAL} markMachineForDeletion`)
        c.world.runners.get('autoscaler')!.process.disturbWrite(1, { effect: 'delay', delayMs: 20_000 });
      return false;
    }),
  );
  c.start(['--max-node-provision-time=1m', '--scale-down-unneeded-time=50s', '--scale-down-delay-after-add=0s']);
  c.advance(3 * MINUTE);
  const lowered = c.trace.writes.filter(({ note }) => note?.rule.id === 'autoscaler/size-lowered');
  expect(lowered.map(({ object }) => object.metadata.name)).toEqual(['a', 'b']);
});
