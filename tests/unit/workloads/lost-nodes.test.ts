import { describe, expect, test } from 'vitest';
import { hasTaint, Nodes, OUT_OF_SERVICE_TAINT } from '../../../src/api/kinds/node';
import { Pods, StatefulSets, UNREACHABLE_TAINT } from '../../../src/api/kinds/workloads';
import { isDeleting, nameOf } from '../../../src/api/object';
import { playOk } from '../../support/play';
import { template, withNodes } from './rig';

describe('NoExecute taints', () => {
  test.each([
    ['one in ten seconds', 10, 5, [1, 2, 5]],
    ['none, with 55% of a small zone down', 50, 28, [0, 0, 0]],
    ['one in a hundred seconds, with 55% of a large zone down', 51, 29, [1, 1, 2]],
    ['as usual, with only two down', 3, 2, [1, 2, 2]],
    ['none, with every Node down', 2, 2, [0, 0, 0]],
  ])('come %s', (_, size, down, wanted) => {
    const names = Array.from({ length: size }, (_, index) => `n${index}`);
    const { setReady, advance, view } = withNodes(...names);
    for (const name of names.slice(0, down)) setReady(name, 'Unknown');
    const tainted = () => view.list(Nodes).filter((node) => hasTaint(node, UNREACHABLE_TAINT, 'NoExecute')).length;
    expect([1000, 10_000, 90_000].map((ms) => (advance(ms), tainted()))).toEqual(wanted);
  });
});

test("a StatefulSet's pod on a lost Node is replaced only once the Node is out of service", () => {
  const { user, settle, advance, setReady, pods } = withNodes('a', 'b');
  const spec = { selector: { matchLabels: { app: 'db' } }, template: template('db') };
  user.create(StatefulSets, { metadata: { name: 'db' }, spec });
  settle();
  const name = pods()[0].spec.nodeName!;
  setReady(name, 'Unknown');
  advance(3_600_000);
  expect(pods().map(isDeleting)).toEqual([true]);
  const node = user.get(Nodes, { metadata: { name } });
  user.patch(Nodes, node, {
    spec: { taints: [...node.spec!.taints!, { key: OUT_OF_SERVICE_TAINT, effect: 'NoExecute' }] },
  });
  advance(21_000);
  expect(pods().map((pod) => [nameOf(pod), isDeleting(pod), pod.spec.nodeName === name])).toEqual([
    ['db-0', false, false],
  ]);
});

test('a pod that a finalizer holds on a deleted Node is marked Failed, 40 seconds after the next sweep', () => {
  const { user, settle, advance, clock, pods } = withNodes('a');
  user.create(Pods, { metadata: { name: 'held', finalizers: ['example.com/hold'] }, spec: template('held').spec });
  settle();
  advance(25_000 - clock.nowMs);
  user.delete(Nodes, { metadata: { name: 'a' } });
  expect([54_000, 2000].map((ms) => (advance(ms), pods()[0].status?.phase))).toEqual(['Running', 'Failed']);
});

const SET = 'sim new machineset web --api machine --replicas 2 | oc create -f -; sim settle';
const PICK = `M=$(oc get machines.machine.openshift.io -o jsonpath='{.items[0].metadata.name}')
N=$(oc get machines.machine.openshift.io $M -o jsonpath='{.status.nodeRef.name}')`;
const TAINTS = `oc get node $N -o json | jq -r '[.spec.taints[]?.key] | unique | join(" ")'`;

test.each([
  ['4.18', 40],
  ['4.19', 50],
])(
  'on %s the Node of a stopped instance is lost after %i s, and has the shutdown taint until it is back',
  (openshift, seconds) =>
    playOk({
      cluster: 'empty',
      versions: { openshift },
      steps: [
        `${SET}; ${PICK}; sim instance stop $M; sleep ${seconds - 1}`,
        { expect: TAINTS, equals: '' },
        {
          expect: TAINTS,
          equals: 'node.cloudprovider.kubernetes.io/shutdown node.kubernetes.io/unreachable',
          within: '2s',
        },
        'sim instance start $M',
        { expect: TAINTS, equals: '', within: '4m' },
        'sim instance stop $M; sleep 5m; sim instance terminate $M',
        { expect: 'oc get node $N --ignore-not-found', equals: '', within: '31s' },
      ],
    }),
);

test('pressure taints a Node until it ends', () =>
  playOk({
    cluster: 'empty',
    steps: [
      `${SET}; ${PICK}; sim node $M disk-pressure; sim node $N pid-pressure --for 1m`,
      { expect: TAINTS, equals: 'node.kubernetes.io/disk-pressure node.kubernetes.io/pid-pressure' },
      { expect: TAINTS, equals: 'node.kubernetes.io/disk-pressure', within: '61s' },
      'sim node $N ready',
      { expect: TAINTS, equals: '' },
    ],
  }));

test('a NoExecute taint is taken back once every Node is down', () => {
  const { setReady, advance, view } = withNodes('a', 'b');
  const lose = (name: string) => {
    setReady(name, 'Unknown');
    advance(20_000);
    return view.list(Nodes).map((node) => hasTaint(node, UNREACHABLE_TAINT, 'NoExecute'));
  };
  expect([lose('a'), lose('b')]).toEqual([
    [true, false],
    [false, false],
  ]);
});
