import { beforeAll, describe, expect, test } from 'vitest';
import { importSources } from '../../../src/import/import';
import { withoutBulk, worthImporting } from '../../../src/import/must-gather';
import { objectsIn } from '../../../src/import/objects';
import type { Scenario } from '../../../src/scenario/format';
import { toYaml } from '../../../src/shell/serialize';
import { clusterObjects, machineName, mustGather, nodeName } from '../../support/must-gather';
import { playOk } from '../../support/play';

const OBJECTS = clusterObjects(3, 1);
const FILES = mustGather(OBJECTS);
const PODS = `oc get pods -A --no-headers -o custom-columns=N:.metadata.name,H:.spec.nodeName,P:.status.phase`;
const MACHINES = 'oc get machines --no-headers -o custom-columns=N:.metadata.name,P:.status.phase';

function sourcesOf(files: Map<string, string>) {
  return worthImporting([...files], ([path]) => path).map(([name, text]) => ({ name, text: withoutBulk(name, text) }));
}

async function after(scenario: Scenario, ...commands: string[]) {
  const run = await playOk({ ...scenario, settle: '1s', steps: [...scenario.steps!, ...commands] });
  const out = run.steps.slice(scenario.steps!.length).map(({ stdout }) => stdout.trim().replace(/ +/g, ' '));
  const podsMade = run.trace.writes
    .filter(({ verb, object, actor }) => object.kind === 'Pod' && verb !== 'update' && actor !== 'user')
    .map(({ verb, object }) => `${verb} ${object.metadata.name}`);
  return { run, out, podsMade };
}

describe('a must-gather', () => {
  let scenario: Scenario;
  beforeAll(async () => ({ scenario } = await importSources(sourcesOf(FILES))));

  test('keeps every pod on its Node, in its state, and no controller replaces one', async () => {
    const { out, podsMade, run } = await after(scenario, 'sleep 1h', PODS, 'oc get pods,pdb -n openshift-ingress');
    const pods = OBJECTS.filter(({ kind }) => kind === 'Pod');
    expect(out[1]!.split('\n').sort()).toEqual(
      pods.map(({ metadata, spec, status }) => `${metadata.name} ${spec.nodeName} ${status.phase}`).sort(),
    );
    expect(podsMade).toEqual([]);
    expect(out[2]).toMatch(/router-7b9c64-p1 0\/1 CrashLoopBackOff[^]*router N\/A 50% 0 /);
    expect([...run.trace.notices]).toEqual([
      expect.stringMatching(/^StatefulSet spec.serviceName is stored/),
      expect.stringMatching(/^The budget shop\/cart allowed no eviction/),
    ]);
  });

  test('its budget blocks a drain, until the broken pod is replaced', async () => {
    const { out } = await after(
      scenario,
      `oc delete machine ${machineName(0)} --wait=false; sleep 30m; ${MACHINES}`,
      `oc delete pod -n openshift-ingress router-7b9c64-p1; sleep 10m; ${MACHINES}`,
    );
    expect(out[0]).toContain(`${machineName(0)} Deleting`);
    expect(out[1]!.split('\n').slice(1)).toHaveLength(3);
    expect(out[1]).not.toContain(machineName(0));
  });

  test("a StatefulSet's pods come back, so their Nodes can be drained in turn", async () => {
    const drain = (node: number) => `oc adm drain ${nodeName(node)} --ignore-daemonsets --timeout 5m`;
    const { out, podsMade } = await after(scenario, drain(1), drain(2), 'sleep 1m; oc get sts -A --no-headers', PODS);
    expect(out[2]).toContain('prometheus 2/2');
    expect(out[3]).toContain(`prometheus-1 ${nodeName(0)} Running`);
    expect(podsMade.filter((line) => /agent|proxy/.test(line))).toEqual([]);
  });

  test('holds a small part of its bulk, and nothing of its containers', () => {
    const text = JSON.stringify(scenario);
    expect(text).not.toMatch(/hunter2|SETTING|cri-o/);
    expect(text.length).toBeLessThan([...FILES.values()].join('').length / 5);
  });

  test("gives the same objects from the pods' own files, and with its bulk", () => {
    const podsOf = (sources: { name: string; text: string }[]) =>
      sources
        .flatMap(({ name, text }) => objectsIn({ source: name, text, line: 1 }))
        .filter(({ kind }) => kind === 'Pod')
        .map((pod) => toYaml(pod))
        .sort();
    const single = new Map([...FILES].filter(([path]) => !path.endsWith('core/pods.yaml')));
    const whole = sourcesOf(FILES).map(({ name }) => ({ name, text: FILES.get(name)! }));
    expect(podsOf(sourcesOf(FILES))).toHaveLength(13);
    expect(podsOf(sourcesOf(single))).toEqual(podsOf(sourcesOf(FILES)));
    expect(podsOf(whole)).toEqual(podsOf(sourcesOf(FILES)));
  });
});

test('a typed list that is read in parts gives its items their kind', () => {
  const [name, text] = [...FILES].find(([path]) => path.endsWith('monitoring/core/pods.yaml'))!;
  const read = (list: string) => objectsIn({ source: name, text: list, line: 1 });
  expect(read(`${text}${'# padding\n'.repeat(60_000)}`)).toEqual(read(text));
});

test.each([['Pod'], ['Pod|Deployment']])('the owners that a dump of %s lacks are made from its pods', async (kinds) => {
  const wanted = new RegExp(`^(Machine|MachineSet|Node|${kinds})$`);
  const items = OBJECTS.filter(({ kind, metadata }) => wanted.test(kind) && !metadata.name.startsWith('cluster-auto'));
  const files = { dump: JSON.stringify({ apiVersion: 'v1', kind: 'List', items }) };
  const steps = [{ run: 'sim load -f dump' }];
  const { podsMade } = await after(
    { format: 1, bare: true, start: '2026-02-09T12:01:00Z', files, steps },
    `sleep 10m; oc adm drain ${nodeName(0)} --ignore-daemonsets`,
  );
  expect(podsMade).toEqual([expect.stringMatching(/^create router-7b9c64-/), 'delete router-7b9c64-p0']);
});

test('a StatefulSet grows in order, rolls from the top, and shrinks from the top', async () => {
  const set = OBJECTS.find(({ kind }) => kind === 'StatefulSet');
  const podSpec = { ...set.spec.template.spec, priorityClassName: undefined };
  const spec = { replicas: 3, selector: set.spec.selector, template: { ...set.spec.template, spec: podSpec } };
  const files = { set: toYaml({ apiVersion: 'apps/v1', kind: 'StatefulSet', metadata: { name: 'db' }, spec }) };
  const { run } = await after(
    { format: 1, files, steps: [] },
    'oc create -f set; sleep 5m',
    `oc patch sts db --type merge -p '{"spec":{"updateStrategy":{"rollingUpdate":{"partition":1}},"template":{"metadata":{"labels":{"v":"2"}}}}}'; sleep 5m`,
    'oc scale sts db --replicas 1; sleep 5m',
  );
  const lives = run.trace.writes
    .slice(run.trace.firstWrite)
    .filter(({ verb, object }) => object.kind === 'Pod' && verb !== 'update');
  expect(lives.map(({ verb, object, atMs }) => `${Math.floor(atMs / 1000)} ${verb} ${object.metadata.name}`)).toEqual([
    ...['0 create db-0', '10 create db-1', '20 create db-2'],
    ...['330 delete db-2', '330 create db-2', '370 delete db-1', '370 create db-1'],
    ...['630 delete db-2', '660 delete db-1'],
  ]);
});
