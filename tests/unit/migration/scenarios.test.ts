import { expect, test } from 'vitest';
import { bundledScenario } from '../../../src/scenario/bundled';
import { simulate } from '../../../src/scenario/simulate';

const run = (name: string, variant: string) => simulate(bundledScenario(name)!, variant);

test("the deleted set's tables are those of the report", async () => {
  const { steps } = await run('deleted-set-machine-returns', 'reported');
  const [capiSets, capiMachines, mapiSets, mapiMachines] = steps[2].stdout.split(/^NAME .*\n/m).slice(1);
  expect(capiSets.match(/^demo-worker-us-east-2. +demo +67m *$/gm)).toHaveLength(3);
  expect(capiSets).toMatch(/^demo-worker3 +demo +1 +0 +0 /m);
  expect(capiMachines.match(/^demo-worker-us-east-2\S+ +demo +aws:\S+ +67m *$/gm)).toHaveLength(3);
  expect(capiMachines.match(/^demo-worker3-.*/gm)).toEqual([expect.stringContaining('Provisioned')]);
  expect(mapiSets + mapiMachines).not.toContain('demo-worker3');
  expect(steps[3].stdout + steps[3].stderr).toContain('replaced it with demo-worker3-');
  expect(steps.at(-1)!.stdout).toMatch(/^demo-worker3-.* Running /m);
});

test.each([
  ['reported', 'True'],
  ['retried', 'False'],
])('in the variant %s, the write that fails is the one that unpauses', async (variant, paused) => {
  const { trace, steps } = await run('migration-stuck-paused', variant);
  const failed = trace.reconciles.filter(({ controller, error }) => controller === 'machineset-migration' && error);
  expect(failed.map(({ path }) => path.at(-2)!.state)).toEqual([expect.stringMatching(/^migrating.unpause/)]);
  expect(steps.at(-1)!.stdout).toBe(paused);
});

test('under the old age curve, an unmarked Machine goes in a three-way tie', async () => {
  const { trace } = await run('old-age-ties-with-mark', 'reported');
  const { facts }: any = trace.writes.find(({ note }) => note?.rule.id === 'mapi-machineset/deleted')!.note;
  expect([facts.machine, facts.ranking.map(({ score }) => score)]).toEqual(['veteran-b4x7k', [100, 100, 100]]);
});
