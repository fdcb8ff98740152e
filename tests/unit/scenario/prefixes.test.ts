import { expect, test } from 'vitest';
import { bundledNames, bundledScenario } from '../../../src/scenario/bundled';
import { checkScenario } from '../../../src/scenario/parse';
import { Prefixes } from '../../../src/scenario/prefixes';
import { resolve } from '../../../src/scenario/resolve';
import { simulate } from '../../../src/scenario/simulate';
import { sampled } from '../../support/seeded';

async function recorded(scenario, prefixes?) {
  const { ok, trace, steps, actions } = await simulate(scenario, undefined, { prefixes });
  const paths = trace.reconciles.map(({ key, count, path }) => [key, count, ...path.map(({ state }) => state)].join());
  return [ok, trace.hash(), paths, trace.badges, trace.logs, trace.findings, steps, actions];
}

async function prefixesOf(scenario) {
  const prefixes = new Prefixes();
  for (let run = 0; run < 2; run++) await simulate(scenario, undefined, { prefixes });
  return prefixes;
}

const withAction = (scenario, atMs, run) => ({
  ...scenario,
  actions: [...(scenario.actions ?? []), { at: `${atMs}ms`, run }],
});

const stepsSkipped = (prefixes, scenario, atMs = Infinity) => prefixes.resume(resolve(scenario), atMs)?.results.length;

const scenarioOf = (...steps) =>
  checkScenario({ format: 1, cluster: 'cluster-api', steps: steps.map((run) => ({ run })) });

const small = bundledNames().filter((name) => bundledScenario(name)!.category !== 'fleet');

test.each(sampled(small, 24))('%s records the same from a prefix as from the start', async (name) => {
  const scenario = bundledScenario(name)!;
  const prefixes = await prefixesOf(scenario);
  const { steps } = await simulate(scenario);
  const late = withAction(scenario, steps[Math.floor(steps.length / 2)].endMs + 1, 'sim restart scheduler');
  const fresh = await recorded(late);
  for (let run = 0; run < 2; run++) expect(await recorded(late, prefixes)).toEqual(fresh);
});

test("a prefix has the shell's files, variables, functions, exports and project, and each run its own", async () => {
  const scenario = scenarioOf(
    'export A=1; B=2; list=(x y); f() { echo "f$1"; }; echo one >log; oc project kube-system; sleep 1m',
    'echo two >>log; list+=(z); A=$A$A; sleep 1m',
    'cat log; bash -c \'echo "$A-$B"\'; f "${list[*]}"; oc project -q',
  );
  const prefixes = await prefixesOf(scenario);
  const early = withAction(scenario, 90_000, 'true');
  expect(stepsSkipped(prefixes, early, 90_000)).toBe(1);
  for (let run = 0; run < 2; run++) {
    const { steps } = await simulate(early, undefined, { prefixes });
    expect(steps[2].stdout).toBe('one\ntwo\n11-\nfx y z\nkube-system\n');
  }
});

test('instances that are still booting, and faults in force, carry on in a copy', async () => {
  const scenario = scenarioOf(
    'sim new machinedeployment web --replicas 2 | oc apply -f -; sleep 40s',
    'sim hold capi-machineset --for 5m; sim lag capi-machine --kind Node --by 2s --for 9m; sleep 1s',
    'sim settle',
  );
  const prefixes = await prefixesOf(scenario);
  const late = withAction(scenario, 50_000, 'oc scale machinedeployment web --replicas 1');
  expect(stepsSkipped(prefixes, late, 50_000)).toBe(2);
  expect(await recorded(late, prefixes)).toEqual(await recorded(late));
});

test('there is no prefix where a closure holds part of the run, or a step differs, or an action came first', async () => {
  const scenario = scenarioOf('sleep 1m', 'sim write capi-machine --fail; sleep 1m');
  const prefixes = await prefixesOf(scenario);
  expect(stepsSkipped(prefixes, scenario)).toBe(1);
  expect(stepsSkipped(prefixes, scenarioOf('sleep 2m'))).toBeUndefined();
  expect(stepsSkipped(prefixes, { ...scenario, seed: 7 })).toBeUndefined();
  expect(stepsSkipped(prefixes, scenario, 60_000)).toBeUndefined();
});
