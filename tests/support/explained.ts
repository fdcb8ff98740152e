import { expect } from 'vitest';
import { Records } from '../../src/cluster/why/records';
import { switchNamed } from '../../src/controllers/all-switches';
import { CHARTS } from '../../src/controllers/registry';
import { compareRuns } from '../../src/explore/compare';
import { explainWith } from '../../src/explore/proven-why';
import { Trials } from '../../src/explore/turn/trials';
import { wrongTurnOf } from '../../src/explore/wrong-turn';
import { expectationName } from '../../src/scenario/expectation-name';
import type { Scenario } from '../../src/scenario/format';
import type { Run } from '../../src/scenario/simulate';

/** Whether a stage of the run read a switch, by the records themselves. */
function readsSwitch({ trace }: Run, name: string, stage: { chart: string; state: string; key: string }) {
  return trace.reconciles.some(
    ({ chart, key, path }) =>
      chart === stage.chart &&
      key === stage.key &&
      path.some((one) => one.state === stage.state && name in (one.switches ?? {})),
  );
}

/**
 * Of a bug's run: "Why" opens with the cause and links to where its switch is read, and side by side with a run
 * that holds names switches that flip the verdict. `others` are the runs of the scenario's other variants.
 */
export async function expectExplained(scenario: Scenario, run: Run, others: Run[]) {
  const side = { scenario, run };
  const trials = new Trials(side, others);
  const records = new Records(run.world.model);
  const turn = (await wrongTurnOf(side, { trials, records }))!;
  expect(turn.switch, 'No switch ends the trouble').toBeDefined();
  const { name, switchValue, place } = turn.switch!;
  const [first] = explainWith(records, turn, turn.key!, turn.trouble)!.summary;
  expect(first!.text).toBe(switchNamed(name)!.values.find(({ value }) => value === switchValue)!.means);
  expect(first!.text, `The sentence of ${name}: ${switchValue} must stand alone`).not.toMatch(
    /^(It|Its|They|So|Such|Nor|That|This|Then)\b|\bundefined\b/,
  );
  expect(first!.atMs).toBeLessThanOrEqual(turn.trouble.atMs);
  const readInStage = run.trace.reconciles.some(({ path }) => path.some(({ switches = {} }) => name in switches));
  // What no reconcile reads is read by the API server, or in deciding whether to wake a controller.
  if (place === 'reconcile') expect(readsSwitch(run, name, first!.stage!)).toBe(true);
  else if (place === 'admission') expect(first!.who).toBe('API server');
  else
    expect([readInStage, CHARTS.some(({ id }) => id === first!.stage?.chart) || first!.who === 'Cloud']).toEqual([
      false,
      true,
    ]);

  const codeOf = ({ plan: { settings } }: Run) => JSON.stringify([settings.versions, settings.switches]);
  const holding = others.find((other) => codeOf(other) !== codeOf(run) && other.broken.length < run.broken.length)!;
  const { parting, contrast } = await compareRuns(side, { scenario, run: holding }, () => trials);
  expect(parting!.switches).not.toEqual([]);
  const flips = Object.fromEntries(parting!.switches.map((one) => [one.name, one.values[1].switchValue]));
  const held = ({ steps }: Run) => steps.filter((step) => step.held).map(expectationName);
  const won = run.broken.filter((one) => held(holding).includes(one));
  expect(contrast).toEqual({ side: 0, troubles: won });
  expect(held((await trials.flipped(flips))!)).toEqual(expect.arrayContaining(won));
}
