import { describe, expect, test } from 'vitest';
import { conditionOf } from '../../../src/api/conditions';
import { Events } from '../../../src/api/kinds/core';
import { PodDisruptionBudgets, Pods, PriorityClasses } from '../../../src/api/kinds/workloads';
import { isDeleting, nameOf } from '../../../src/api/object';
import { KUBERNETES_1_34 } from '../../../src/controllers/kubernetes/scheduler/dialect';
import { predict } from '../../../src/controllers/kubernetes/scheduler/predict';
import { numFeasibleNodesToFind } from '../../../src/controllers/kubernetes/scheduler/search';
import { exponential, naturalLog } from '../../../src/engine/arithmetic';
import { template, withNodes } from './rig';

const [HOST, ZONE] = ['kubernetes.io/hostname', 'topology.kubernetes.io/zone'];
const [REQUIRED, PREFERRED] = ['required', 'preferred'].map((how) => `${how}DuringSchedulingIgnoredDuringExecution`);
const web = { matchLabels: { app: 'web' } };

/** Its zone is the first letter of its name. */
const node = (name: string, spec = {}, labels: any = { [ZONE]: name[0] }): any => ({
  kind: 'Node',
  metadata: { name, labels: { [HOST]: name, ...labels } },
  spec,
  status: { allocatable: { cpu: '4', memory: '8Gi', pods: '110' } },
});
let serial = 0;
const pod = (spec: any = {}, requests: any = { cpu: '1', memory: '1Gi' }, metadata = {}): any => ({
  kind: 'Pod',
  metadata: { name: `p${serial++}`, namespace: 'default', labels: { app: 'web' }, ...metadata },
  spec: { containers: [{ name: 'main', resources: { requests } }], ...spec },
});
const on = (nodeName: string, spec = {}, metadata = {}) => pod({ nodeName, ...spec }, undefined, metadata);
const fitting = (subject, objects) => Object.keys(predict(subject, objects).scores).sort();

describe('scores', () => {
  test('room and balance round down, and a missing request weighs 100m and 200Mi', () => {
    const { scores, best } = predict(pod(), [node('a1'), node('a2'), pod({ nodeName: 'a2' }, {})]);
    expect(scores.a1).toMatchObject({ NodeResourcesFit: 81, NodeResourcesBalancedAllocation: 93, total: 474 });
    expect(scores.a2).toMatchObject({ NodeResourcesFit: 78, NodeResourcesBalancedAllocation: 93 });
    expect(best).toEqual(['a1']);
  });

  test('from 1.36 the balance is what the pod changes', () => {
    const lopsided = pod({ nodeName: 'a2' }, { memory: '1Gi' });
    const { scores } = predict(pod(), [node('a1'), node('a2'), lopsided], { ...KUBERNETES_1_34, balance: 'change' });
    expect([scores.a1, scores.a2].map((row) => row.NodeResourcesBalancedAllocation)).toEqual([71, 78]);
  });

  test('siblings are spread by host and by zone', () => {
    const set = { kind: 'ReplicaSet', metadata: { name: 'web', namespace: 'default' }, spec: { selector: web } };
    const ownerReferences = [{ apiVersion: 'apps/v1', kind: 'ReplicaSet', name: 'web', controller: true }];
    const { scores } = predict(pod({}, undefined, { ownerReferences }), [
      node('a1'),
      node('a2'),
      node('b1'),
      on('a1'),
      set,
    ]);
    // Crowding: round(ln 5 + 2 + ln 4 + 4) = 9, round(2 + ln 4 + 4) = 7, and 6.
    expect(['a1', 'a2', 'b1'].map((name) => scores[name].PodTopologySpread)).toEqual([2 * 66, 2 * 88, 2 * 100]);
  });

  test("another pod's preference counts too", () => {
    const term = { weight: 5, podAffinityTerm: { topologyKey: ZONE, labelSelector: web } };
    const shy = on('a1', { affinity: { podAntiAffinity: { [PREFERRED]: [term] } } }, { labels: { app: 'db' } });
    const { scores } = predict(pod(), [node('a1'), node('a2'), node('b1'), shy]);
    expect([scores.a2.InterPodAffinity, scores.b1.InterPodAffinity]).toEqual([0, 200]);
  });

  test('a large cluster is only sampled', () =>
    expect([99, 100, 500, 5000, 10_000].map(numFeasibleNodesToFind)).toEqual([99, 100, 230, 500, 500]));

  test('the logarithm and the exponential that every browser agrees on are right', () => {
    for (const value of [1, 2, 3, 7, 502, 5002]) expect(naturalLog(value)).toBeCloseTo(Math.log(value), 13);
    for (const value of [0, -1e-6, -0.5, -3, -36, -800]) expect(exponential(value)).toBeCloseTo(Math.exp(value), 15);
  });
});

describe('filters', () => {
  const spread = (more = {}) => ({
    topologySpreadConstraints: [
      { topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', labelSelector: web, ...more },
    ],
  });
  const tainted = node('c1', { taints: [{ key: 'x', effect: 'NoSchedule' }] });
  const oneEach = [node('a1'), node('b1'), on('a1'), on('b1')];

  test.for<[string, any, any[], string[]]>([
    ['the emptier zone', spread(), [node('a1'), node('b1'), node('x', {}, {}), on('a1')], ['b1']],
    ['a tainted zone, which counts', spread(), [...oneEach, tainted], []],
    ['nodeTaintsPolicy', spread({ nodeTaintsPolicy: 'Honor' }), [...oneEach, tainted], ['a1', 'b1']],
    ['minDomains', spread({ minDomains: 3 }), oneEach, []],
    ['a node selector', { ...spread(), nodeSelector: { [ZONE]: 'a' } }, [node('a1'), node('b1'), on('a1')], ['a1']],
    [
      'nodeAffinityPolicy',
      { ...spread({ nodeAffinityPolicy: 'Ignore' }), nodeSelector: { [ZONE]: 'a' } },
      [node('a1'), node('b1'), on('a1')],
      [],
    ],
    [
      'a terminating pod',
      spread(),
      [node('a1'), node('b1'), on('a1', {}, { deletionTimestamp: 'soon' })],
      ['a1', 'b1'],
    ],
    [
      'matchLabelKeys',
      spread({ labelSelector: {}, matchLabelKeys: ['app'] }),
      [node('a1'), node('b1'), on('a1'), on('b1', {}, { labels: { app: 'db' } })],
      ['b1'],
    ],
  ])('a hard spread heeds %s', ([, spec, objects, expected]) => expect(fitting(pod(spec), objects)).toEqual(expected));

  const nodes = [node('a1'), node('a2'), node('b1')];
  const wants = (side: string, more = {}) => ({
    affinity: { [side]: { [REQUIRED]: [{ topologyKey: ZONE, labelSelector: web, ...more }] } },
  });
  const abroad = on('a1', {}, { namespace: 'other' });
  const team = { kind: 'Namespace', metadata: { name: 'other', labels: { team: 'x' } } };

  test.for<[string, any, any[], string[]]>([
    ['affinity follows a pod', wants('podAffinity'), [on('a1')], ['a1', 'a2']],
    ['the first of its kind goes anywhere', wants('podAffinity'), [], ['a1', 'a2', 'b1']],
    ['affinity to another kind waits', wants('podAffinity', { labelSelector: { matchLabels: { app: 'db' } } }), [], []],
    ['anti-affinity empties a zone', wants('podAntiAffinity'), [on('a1')], ['b1']],
    ["another's anti-affinity does too", {}, [on('a1', wants('podAntiAffinity'), { labels: {} })], ['b1']],
    ['other namespaces do not count', wants('podAntiAffinity'), [abroad], ['a1', 'a2', 'b1']],
    ['unless they are named', wants('podAntiAffinity', { namespaces: ['other'] }), [abroad], ['b1']],
    [
      'or selected',
      wants('podAntiAffinity', { namespaceSelector: { matchLabels: { team: 'x' } } }),
      [abroad, team],
      ['b1'],
    ],
    [
      'by their labels',
      wants('podAntiAffinity', { namespaceSelector: { matchLabels: { team: 'y' } } }),
      [abroad, team],
      ['a1', 'a2', 'b1'],
    ],
  ])('%s', ([, spec, objects, expected]) => expect(fitting(pod(spec), [...nodes, ...objects])).toEqual(expected));

  test('a pod that waits for company is placed when that arrives', () => {
    const { deploy, settle, hosts } = withNodes('a', 'b');
    const term = { topologyKey: HOST, labelSelector: { matchLabels: { app: 'db' } } };
    deploy('web', 1, template('web', { affinity: { podAffinity: { [REQUIRED]: [term] } } }));
    settle();
    expect(hosts()).toEqual(['pending']);
    deploy('db', 1, template('db', { nodeSelector: { [HOST]: 'b' } }));
    settle();
    expect(hosts()).toEqual(['b', 'b']);
  });
});

describe('preemption', () => {
  const big = (nodeName: string, priority: number, name: string, metadata = {}) =>
    pod({ nodeName, priority }, { cpu: '2' }, { name, ...metadata });
  const urgent = (spec = {}) => pod({ priority: 100, ...spec }, { cpu: '2' });
  const full = [
    node('a1'),
    node('a2'),
    big('a1', 1, 'one'),
    big('a1', 9, 'nine', { labels: {} }),
    big('a2', 5, 'five', { labels: {} }),
    big('a2', 200, 'top'),
  ];

  test('takes the least important pod that is enough', () =>
    expect(predict(urgent(), full).preemptions).toEqual([{ node: 'a1', victims: ['one'] }]));

  test('spares a pod under a budget if it can', () => {
    const budget = {
      kind: 'PodDisruptionBudget',
      metadata: { name: 'web', namespace: 'default' },
      spec: { selector: web },
    };
    expect(predict(urgent(), [...full, budget]).preemptions).toEqual([{ node: 'a2', victims: ['five'] }]);
  });

  test('is not for a pod that forgoes it', () =>
    expect(predict(urgent({ preemptionPolicy: 'Never' }), full)).toMatchObject({
      preemptions: [],
      message: expect.stringMatching(/ preemption: not eligible due to preemptionPolicy=Never\.$/),
    }));

  test('breaks a budget if it must, and keeps the room for the nominated pod', () => {
    const { user, deploy, settle, advance, pods, hosts, view } = withNodes('a');
    user.create(PriorityClasses, { metadata: { name: 'high' }, value: 100 });
    user.create(PodDisruptionBudgets, { metadata: { name: 'web' }, spec: { selector: web, maxUnavailable: 0 } });
    deploy('web', 4);
    settle();
    deploy('urgent', 1, template('urgent', { priorityClassName: 'high' }, { resources: { requests: { cpu: '2' } } }));
    advance(5000);
    const victims = pods().filter(isDeleting);
    expect(victims.map(({ status }) => conditionOf(status?.conditions, 'DisruptionTarget')?.reason)).toEqual([
      'PreemptionByScheduler',
      'PreemptionByScheduler',
    ]);
    expect(view.list(Events).filter(({ reason }) => reason === 'Preempted')).toHaveLength(2);
    expect(pods()[4].status?.nominatedNodeName).toBe('a');
    user.delete(Pods, victims[0], { gracePeriodSeconds: 0 });
    advance(5000);
    expect(hosts()).toEqual(['a', 'a', 'a', 'pending', 'pending', 'pending']);
    settle();
    expect(hosts()).toEqual(['a', 'a', 'a', 'pending', 'pending']);
    expect(nameOf(pods()[2])).toMatch(/^urgent/);
  });
});

describe('admission', () => {
  test.for<[any, any, string]>([
    [Pods, { spec: { ...template('x').spec, priority: 5 } }, 'the integer value of priority (5) must not be provided'],
    [
      Pods,
      { spec: { ...template('x').spec, preemptionPolicy: 'Never' } },
      'the string value of PreemptionPolicy (Never)',
    ],
    [PriorityClasses, { value: 1, globalDefault: true }, 'PriorityClass usual is already marked as default'],
    [PriorityClasses, { value: 1_000_000_001 }, 'maximum allowed value of a user defined priority is 1000000000'],
    [PriorityClasses, { metadata: { name: 'system-mine' } }, "'system-' prefix are reserved"],
  ])('refuses %#', ([kind, fields, message]) => {
    const { user } = withNodes();
    user.create(PriorityClasses, { metadata: { name: 'usual' }, value: 7, globalDefault: true });
    expect(() => user.create(kind, { metadata: { name: 'x' }, ...fields })).toThrow(message);
  });

  test('a gated pod waits until its last gate is removed', () => {
    const { user, settle, pods, hosts } = withNodes('a');
    const gated = user.create(Pods, {
      metadata: { name: 'x' },
      spec: template('x', { schedulingGates: [{ name: 'g' }] }).spec,
    });
    settle();
    expect([hosts(), pods()[0].status?.conditions?.[0].reason]).toEqual([['pending'], 'SchedulingGated']);
    expect(() => user.patch(Pods, gated, { spec: { schedulingGates: [{ name: 'h' }] } })).toThrow(
      'only deletion is allowed',
    );
    user.patch(Pods, gated, { spec: { schedulingGates: null } });
    settle();
    expect(hosts()).toEqual(['a']);
  });
});
