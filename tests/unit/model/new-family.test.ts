import { expect, test } from 'vitest';
import { FAMILIES } from '../../../src/controllers/families';
import { checkScenario } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';
import { stageOffers } from '../../../src/ui/stage/model/stager';
import { boxesOf, labelsOf, stageAtEnd, stagesOf, tilesOf } from '../../support/stage';
import { aviary } from './toy-family';

const patch = (spec: object) => `oc patch flock web --type=merge -p '${JSON.stringify({ spec })}'`;
const MOULT = patch({ colour: 'blue' });

function play(flaw: string | undefined, ...commands: string[]) {
  const spec = { size: 2, colour: 'red', flaw };
  const flock = { apiVersion: 'toy.example/v1', kind: 'Flock', metadata: { name: 'web' }, spec };
  const steps = [`echo '${JSON.stringify(flock)}' | oc create -f -; sim settle`, ...commands].map((run) => ({ run }));
  const scenario = checkScenario({ format: 1, cluster: 'cluster-api', steps });
  return simulate(scenario, undefined, { families: [...FAMILIES, aviary] });
}

test('the stage draws its group, with its machines, their revisions and its counts', async () => {
  const run = await play(undefined, MOULT);
  expect(run.ok).toBe(true);
  const surging = stagesOf(run).find((model) => tilesOf(model).length === 3)!;
  expect(boxesOf(surging)).toMatchObject([
    { kind: 'Flock', apiName: 'Aviary', name: 'web', wanted: 2, counts: [{ label: 'birds', actual: 3, reported: 2 }] },
  ]);
  expect(surging.change?.label).toBe('created');
  const looks = (model) => tilesOf(model).map(({ phase, hue }) => `${phase} ${hue}`);
  expect(looks(surging)).toEqual(['Running 0', 'Running 0', 'Provisioning 1']);
  expect(looks(stageAtEnd(run))).toEqual(['Running 1', 'Running 1']);
  expect(tilesOf(stageAtEnd(run)).map(({ instanceType }) => instanceType)).toEqual(['m5.large', 'm5.large']);
  expect(run.trace.findings).toEqual([]);
});

test("a button of the stage marks one of its machines, and a check sees that the mark wasn't obeyed", async () => {
  const before = await play(undefined);
  const [first, last] = tilesOf(stageAtEnd(before)).sort((a, b) => (a.name < b.name ? -1 : 1));
  const { offers } = stageOffers(before, { atMs: before.endMs }, last.key).selected!;
  const run = await play(undefined, offers.find(({ id }) => id === 'mark')!.run, patch({ size: 1 }));
  expect(tilesOf(stageAtEnd(run))).toMatchObject([{ name: last.name, flag: { label: 'marked' } }]);
  expect(run.trace.findings.map(({ message }) => message)).toEqual([
    `${first.name} was deleted, although ${last.name} is marked with toy.example/first-to-go.`,
  ]);
});

test.each([
  ['hatches-all', 'surge-exceeded', /^Flock web has 4 Machines, past its 2 replicas plus a surge of 1/],
  ['culls-early', 'availability-breached', /leaves Flock web with 1 available, and it needs 2/],
  ['boasts', 'complete-too-early', /^Flock web says it has moulted with 2 old Machines still there/],
])('if its controller %s, only %s finds something', async (flaw, check, message) => {
  const run = await play(flaw, MOULT);
  expect([...new Set(run.trace.findings.map((finding) => finding.check))]).toEqual([check]);
  expect(run.trace.findings[0].message).toMatch(message);
  const chips = stagesOf(run).flatMap(boxesOf).flatMap(labelsOf);
  expect(chips.includes('reports finished, but 2 old machines remain')).toBe(flaw === 'boasts');
});

test('"why" follows its decisions back to the command, and says what it waits for', async () => {
  const newest = `$(oc get birds -o jsonpath='{.items[?(@.spec.colour=="blue")].metadata.name}')`;
  const { steps } = await play(undefined, `${MOULT}; sleep 5`, `sim why bird ${newest}`);
  const why = steps[2].stdout;
  expect(why).toContain('Flock controller: The flock needs a blue bird, so it hatches one.');
  expect(why).toContain('$ oc patch flock web');
  expect(why).toMatch(/waiting for:\n.*Flock controller: No bird leaves until the new one flies/);
});

test('its admission refuses a write, and no other run has its kinds', async () => {
  expect((await play(undefined, patch({ colour: 'plaid' }))).steps[1].stderr).toContain('no bird is plaid');
  const plain = await simulate(checkScenario({ format: 1, cluster: 'empty', steps: [{ run: 'oc get flocks' }] }));
  expect(plain.steps[0].exitCode).toBe(1);
});
