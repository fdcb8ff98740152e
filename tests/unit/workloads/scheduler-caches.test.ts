import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Snapshot } from '../../../src/api/view';
import { Cluster } from '../../../src/controllers/kubernetes/scheduler/cluster';
import { Cycle, Cycles } from '../../../src/controllers/kubernetes/scheduler/cycle';
import { KUBERNETES_1_34 } from '../../../src/controllers/kubernetes/scheduler/dialect';
import { hostOf } from '../../../src/controllers/kubernetes/scheduler/host';
import { scoresOf } from '../../../src/controllers/kubernetes/scheduler/score';
import { shapeOf } from '../../../src/controllers/kubernetes/scheduler/shape';
import { seeded } from '../../support/seeded';

const NAMES = ['a1', 'a2', 'b1', 'c1'];
const LABELS = [{ app: 'web' }, { app: 'db' }];
const containers = [{ name: 'main', resources: { requests: { cpu: '1' } } }];
const term = { topologyKey: 'zone', labelSelector: { matchLabels: LABELS[0] } };
const requiring = (side: string, more = {}) => ({
  affinity: { [side]: { requiredDuringSchedulingIgnoredDuringExecution: [{ ...term, ...more }] } },
});
const spreading = (whenUnsatisfiable: string) => ({
  topologySpreadConstraints: [{ ...term, maxSkew: 1, whenUnsatisfiable }],
});
const SPECS = [
  {},
  {},
  { overhead: { cpu: '2' } },
  { nodeSelector: { zone: 'a' } },
  spreading('DoNotSchedule'),
  spreading('ScheduleAnyway'),
  requiring('podAffinity'),
  requiring('podAntiAffinity'),
  requiring('podAntiAffinity', { namespaces: ['other'] }),
  requiring('podAntiAffinity', { namespaceSelector: {} }),
];

const node = (name: string): any => ({
  metadata: { name, labels: { zone: name[0] } },
  status: { allocatable: { cpu: '4', memory: '8Gi', pods: '110' } },
});

/** They share what the pods of a workload share. */
const anyPod = fc
  .record({
    spec: fc.constantFrom(...SPECS),
    labels: fc.constantFrom(...LABELS),
    namespace: fc.constantFrom('default', 'default', 'other'),
    deletionTimestamp: fc.constantFrom(undefined, undefined, undefined, '2026-01-01T00:00:00Z'),
    nodeName: fc.constantFrom(undefined, ...NAMES),
  })
  .map(({ spec, nodeName, ...metadata }): any => ({ metadata, spec: { containers, nodeName, ...spec } }));

test('a pod has the shape of a copy that shares nothing with the pods before it', () => {
  const property = fc.property(fc.array(anyPod, { minLength: 20 }), (pods) => {
    expect(pods.map(shapeOf)).toEqual(pods.map((pod) => shapeOf(structuredClone(pod))));
  });
  fc.assert(property, seeded(1, 30));
});

test('a cycle that has followed a cluster judges as one that counts afresh, among all pods', () => {
  const change = fc.record({
    what: fc.constantFrom('place', 'place', 'place', 'unplace', 'addHost', 'removeHost'),
    name: fc.constantFrom(...NAMES),
    pod: anyPod,
    ask: fc.constantFrom('nothing', 'filters', 'filters', 'scores'),
  });
  const view = new Snapshot().view('');
  const property = fc.property(
    fc.array(anyPod, { minLength: 4, maxLength: 4 }),
    fc.array(change, { minLength: 25, maxLength: 25 }),
    (subjects, changes) => {
      const cluster = new Cluster(NAMES.map((name) => hostOf(node(name))));
      const cycles = new Cycles(cluster, view, KUBERNETES_1_34);
      for (const { what, name, pod, ask } of changes) {
        const host = cluster.host(name);
        if (what === 'removeHost') cluster.removeHost(name);
        else if (what === 'addHost' || !host) cluster.addHost(hostOf(node(name), [pod]));
        else if (what === 'place') cluster.place(pod, name);
        else if (host.pods[0]) cluster.place(host.pods[0], name, -1);
        const fresh = new Cluster([...cluster.hosts()].map((each) => hostOf(each.node, each.pods)));
        const { survey } = Cluster.prototype;
        fresh.survey = (_, selects, count) => survey.call(fresh, 'all', selects, count);
        const judge = (cycle: Cycle) => {
          const hosts = [...cycle.cluster.hosts()];
          return ask === 'scores' ? scoresOf(cycle, hosts).totals : hosts.map((each) => cycle.check(each));
        };
        for (const subject of ask === 'nothing' ? [] : subjects)
          expect(judge(cycles.of(subject))).toEqual(judge(new Cycle(subject, fresh, view, KUBERNETES_1_34)));
      }
    },
  );
  fc.assert(property, seeded(1, 60));
});
