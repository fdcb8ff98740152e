import { expect, test } from 'vitest';
import { compareRuns } from '../../../src/explore/compare';
import { overridden } from '../../../src/explore/turn/trials';
import { bundledScenario } from '../../../src/scenario/bundled';
import { checkScenario } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';
import { roll, scalable, withObject } from '../../support/cluster-api';

async function side(scenario, variant?: string, more = {}) {
  const changed = overridden(scenario, variant, more);
  return { scenario: changed, run: await simulate(changed, variant) };
}

function rollout() {
  const { steps, ...rest } = withObject(scalable('MachineDeployment', 'web'), [roll('web')]);
  return checkScenario({ format: 1, ...rest, versions: { capi: '1.11' }, steps: steps.map((run) => ({ run })) });
}

const annotation = bundledScenario('delete-annotation-ignored')!;

test('a run never parts from itself, nor over a switch that it does not need', async () => {
  const left = await side(rollout());
  const right = await side(rollout(), undefined, { switches: { capiHonoursMapiDeleteAnnotation: true } });
  expect(await compareRuns(left, left)).toEqual({ differences: [] });
  expect((await compareRuns(left, right)).parting).toBeUndefined();
});

test('of the switches between two releases, it names the one that matters', async () => {
  const [left, right] = [await side(rollout()), await side(rollout(), undefined, { versions: { capi: '1.10' } })];
  const { parting } = await compareRuns(left, right);
  expect(parting!.switches.map(({ name }) => name)).toEqual(['statusReplicasSource']);
  expect(parting!.switches[0]!.values.map(({ switchValue }) => switchValue)).toEqual(['snapshot', 'applyReply']);
  expect(parting!.decisions[0]!.text).toContain('two readings');
  expect((await compareRuns(right, left)).parting!.atMs).toBe(parting!.atMs);
});

test('a switch that the same pass read, but that changed nothing, is not blamed', async () => {
  const bystander = { switches: { deletingRanksFirst: false } };
  const { parting } = await compareRuns(await side(annotation, 'reported'), await side(annotation, 'fix', bystander));
  expect(parting!.switches.map(({ name }) => name)).toEqual(['capiHonoursMapiDeleteAnnotation']);
  expect(parting!.decisions.map((decision) => decision!.text)).toEqual([
    expect.stringContaining('the oldest'),
    expect.stringContaining('marked for deletion'),
  ]);
});

test('a workaround parts by its command, and by no switch', async () => {
  const { parting } = await compareRuns(await side(annotation, 'reported'), await side(annotation, 'workaround'));
  expect(parting!.switches).toEqual([]);
  expect(parting!.commands).toEqual([
    expect.stringContaining(' machine.openshift.io/delete-machine'),
    expect.stringContaining(' cluster.x-k8s.io/delete-machine'),
  ]);
});

test('the same change at another time is a difference', async () => {
  const { parting, differences } = await compareRuns(
    await side(rollout()),
    await side({ ...rollout(), timing: { boot: '5m' } }),
  );
  expect(differences).toEqual([{ what: 'timing', name: 'boot time', values: ['3m', '5m'] }]);
  expect(parting!.decisions[1]!.atMs - parting!.decisions[0]!.atMs).toBe(120_000);
});

test('it blames the switch that decides the outcome, and not the first that changes a write', async () => {
  const bug = bundledScenario('rollout-removes-too-few')!;
  const [fixed, reported] = [await side(bug, 'fixed'), await side(bug, 'reported')];
  const { contrast, parting } = await compareRuns(fixed, reported);
  expect(contrast).toEqual({ side: 1, troubles: ['the rollout reports no error'] });
  expect(parting!.switches.map(({ name }) => name)).toEqual(['rolloutPlanner']);
  expect(parting!.decisions[1]!.text).toContain('so the reconcile ends with an error');
  expect(parting!.atMs).toBeGreaterThan(reported.run.steps[1]!.atMs + 180_000);
});

test('variants that differ in a variable say which', async () => {
  const bug = bundledScenario('slow-machines-deleted-for-ever')!;
  const { contrast, parting, differences } = await compareRuns(await side(bug, 'reported'), await side(bug, 'longer'));
  expect([contrast!.side, parting!.switches]).toEqual([0, []]);
  expect(differences).toEqual([{ what: 'variable', name: '$TIMEOUT', values: ['0', '20m'] }]);
});
