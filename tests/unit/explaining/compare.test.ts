import { expect, test } from 'vitest';
import { compareRuns } from '../../../src/explore/compare';
import { overridden } from '../../../src/explore/culprits';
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
  expect(await compareRuns(left, left)).toEqual({ settings: [] });
  expect((await compareRuns(left, right)).parting).toBeUndefined();
});

test('of the switches between two releases, it names the one that matters', async () => {
  const [left, right] = [await side(rollout()), await side(rollout(), undefined, { versions: { capi: '1.10' } })];
  const { parting } = await compareRuns(left, right);
  expect(parting!.switches.map(({ name }) => name)).toEqual(['statusReplicasSource']);
  expect(parting!.switches[0]!.positions.map(({ position }) => position)).toEqual(['snapshot', 'applyReply']);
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
  const { parting, settings } = await compareRuns(
    await side(rollout()),
    await side({ ...rollout(), timing: { boot: '5m' } }),
  );
  expect(settings).toEqual(['timing']);
  expect(parting!.decisions[1]!.atMs - parting!.decisions[0]!.atMs).toBe(120_000);
});
