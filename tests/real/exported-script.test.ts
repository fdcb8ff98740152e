import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { bashScript } from '../../src/scenario/export/bash';
import { checkScenario } from '../../src/scenario/parse';
import { simulate } from '../../src/scenario/simulate';
import { ControlPlane, pathOf } from './control-plane';
import { Recorder } from './recorder';
import { kubeletAction } from './stand-in-kubelet';
import { containersOf, Dice, HOST } from './workloads';

const SEED = 0;
const labels = { app: 'web' };
const nodes = ['a', 'b'].map((name) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, labels: { [HOST]: name } },
  spec: { providerID: `test:///${name}` },
  status: { allocatable: { cpu: '4', memory: '8Gi', pods: '10' }, conditions: [{ type: 'Ready', status: 'True' }] },
}));
const template = {
  metadata: { labels },
  spec: { containers: containersOf('v0', { cpu: '1' }), terminationGracePeriodSeconds: 1 },
};
const selector = { matchLabels: labels };
const app = [
  { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' }, spec: { replicas: 2, selector, template } },
  {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name: 'web' },
    spec: { selector, minAvailable: 2 },
  },
];
const yamlOf = (objects: object[]) => objects.map((object) => JSON.stringify(object)).join('\n---\n');
const HOSTS = `oc get pods -o jsonpath='{range .items[*]}{.spec.nodeName}{"\\n"}{end}' | sort | xargs`;

const scenario = checkScenario({
  format: 1,
  cluster: 'empty',
  files: { 'nodes.yaml': yamlOf(nodes), 'app.yaml': yamlOf(app) },
  steps: [
    {
      run: `oc config set-context --current --namespace run-${SEED}\noc create namespace run-${SEED}\noc create -f nodes.yaml`,
    },
    { name: 'the Nodes open', expect: 'oc get nodes -o jsonpath={..taints}', equals: '', within: '1m' },
    { run: 'oc create -f app.yaml\noc rollout status deployment web' },
    { name: 'the pods spread', expect: HOSTS, equals: 'a b' },
    { run: 'oc drain a --timeout 3s', mayFail: true },
    { name: 'the drain got past the budget', expect: HOSTS, equals: 'b b' },
    { run: `oc patch pdb web --type merge -p '{"spec":{"minAvailable":1}}'\noc drain a` },
    { name: 'a looser budget lets it', expect: HOSTS, equals: 'b b', within: '1m' },
    { run: 'oc uncordon a\noc delete node b' },
    { name: 'the pods outlast their Node', expect: HOSTS, equals: 'b b', throughout: '25s' },
    { name: 'then they are replaced', expect: HOSTS, equals: 'a a', within: '1m' },
  ],
});

const plane = new ControlPlane();
afterAll(() => plane.stop());

test('an exported script reaches the same verdicts with real kubectl on real Kubernetes', async () => {
  const run = await simulate(scenario);
  const verdicts = run.steps.flatMap(({ held, name }) =>
    held === undefined ? [] : `${held ? 'held' : 'BROKE'}: ${name}`,
  );
  expect(verdicts).toHaveLength(6);
  expect(verdicts.filter((line) => line.startsWith('BROKE'))).toEqual(['BROKE: the drain got past the budget']);

  await plane.start();
  await plane.startControllers('24h', ['podgc']);
  const real = new Recorder(plane);
  await real.listen();
  const bin = join(plane.folder, 'bin');
  mkdirSync(bin);
  symlinkSync(pathOf('kubectl')!, join(bin, 'oc'));
  writeFileSync(join(plane.folder, 'script.sh'), bashScript(scenario, run));
  const env = { PATH: bin + delimiter + process.env.PATH, KUBECONFIG: plane.kubeconfig, HOME: plane.folder };
  const script = spawn('bash', ['script.sh'], { cwd: plane.folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = Promise.all([text(script.stdout), text(script.stderr), once(script, 'exit')]);
  const dice = new Dice(SEED);
  const runKubelets = async () => {
    const action = kubeletAction(dice, real.all('Node'), real.all('Pod'));
    if (action) await real.perform(action, SEED);
    return script.exitCode !== null;
  };
  await plane.until(runKubelets, () => 'The script did not end', 280_000).finally(() => script.kill());

  const [stdout, stderr, [exitCode]] = await ended;
  expect(stdout.match(/^(?:held|BROKE): .*/gm), stderr).toEqual(verdicts);
  expect(stderr).toContain("Cannot evict pod as it would violate the pod's disruption budget.");
  expect(exitCode).toBe(1);
});
