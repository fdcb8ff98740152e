import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { toy } from './toy-cloud';

const LIST = '../../../src/platforms/list';

async function loadWithToy() {
  vi.resetModules();
  vi.doMock(LIST, async (original) => ({ ...(await original<object>()), toy }));
  return {
    ...(await import('../../support/play')),
    ...(await import('../../support/stage')),
    ...(await import('../../../src/import/import')),
  };
}

let app: Awaited<ReturnType<typeof loadWithToy>>;
beforeAll(async () => void (app = await loadWithToy()), 120_000);
// Test files share their modules, and the next must not get these.
afterAll(() => {
  vi.doUnmock(LIST);
  vi.resetModules();
});

const play = (cluster: string, steps: unknown[]) => app.playOk({ cluster, platform: 'toy', steps });
const outputs = (run) => run.steps.map(({ stdout }) => stdout.trim());
const tilesOf = (run, prefix: string) => app.tilesOf(app.stageAtEnd(run)).filter(({ name }) => name.startsWith(prefix));

test("the Machine API's machines run on it, in its zones and with its words", async () => {
  const machine = '$(oc get machine -o name | grep worker-attic-right)';
  const run = await play('openshift', [
    `oc get ${machine} -o jsonpath='{.spec.providerID} {.status.providerStatus.spring} {.status.nodeRef.name}'`,
    'sim fail launch --reason quota; oc scale machineset demo-worker-attic-left --replicas 2; sim settle',
    'sim why $(oc get machine | awk \'/Failed/ { print "machine/" $1 }\')',
  ]);
  const [fields, , why] = outputs(run);
  expect(fields).toMatch(/^toy:\/\/attic-right\/\w+ Wound demo-worker-attic-right-\w+\.toy$/);
  expect(why).toContain('The toy box has no brick-4: quota.');
  expect(why).toContain('$ oc scale machineset demo-worker-attic-left');
  expect(tilesOf(run, 'demo-worker-attic-left')).toMatchObject([
    { phase: 'Running', instanceType: 'brick-4' },
    { phase: 'Failed', instanceType: 'brick-4' },
  ]);
});

test.each([
  ['cluster-api', 'machinedeployment'],
  ['hypershift', 'nodepool'],
])("in the %s cluster, the stage's Roll out moves a %s to its next size", async (cluster, kind) => {
  const create = `sim new ${kind} web --replicas 2 | oc apply -f -; sim settle`;
  const offers = app.boxesOf(app.stageAtEnd(await play(cluster, [create]))).flatMap((box) => box.offers);
  const rollOut = offers.find(({ id }) => id === 'roll-out')!;
  const run = await play(cluster, [
    create,
    `${rollOut.run}; sim settle`,
    'oc get toymachines -A -o jsonpath="{.items[*].spec.brickName}"',
    'sim instances',
  ]);
  expect(tilesOf(run, 'web')).toMatchObject(Array(2).fill({ phase: 'Running', instanceType: 'brick-8' }));
  expect(outputs(run)[2]).toBe('brick-8 brick-8');
  expect(outputs(run)[3].match(/brick-8 +attic-left +running/g)).toHaveLength(2);
});

test.each([
  [3, ['group-invisible']],
  [5, []],
])('a check knows whether a pod of %i CPUs would fit its workers', async (cpu, findings) => {
  const run = await play('cluster-api', [
    'sim new machinedeployment web --replicas 0 | oc apply -f -',
    'sim new autoscaler web --min 0 --max 3 | oc apply -f -',
    `sim new workload load --cpu ${cpu} | oc apply -f -; sleep 1m`,
  ]);
  expect(run.trace.findings.map(({ check }) => check)).toEqual(findings);
});

test('an import recognises it, and keeps the fields that it reads', async () => {
  const dump = await play('openshift', ['sim new machineset web']);
  const { scenario } = await app.importSources([{ name: 'dump', text: outputs(dump)[0] }]);
  expect(scenario.platform).toBe('toy');
  expect(tilesOf(await app.playOk(scenario), 'web')).toMatchObject([{ phase: 'Running', instanceType: 'brick-4' }]);
});
