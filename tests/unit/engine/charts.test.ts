import { describe, expect, test } from 'vitest';
import { createActor, not, setup, type AnyStateMachine } from 'xstate';
import { getShortestPaths, getStateNodes, toDirectedGraph } from 'xstate/graph';
import { BadInput, bundledScenario, charts, simulate } from '../../../src/cli/library';
import { CONTROLLERS } from '../../../src/controllers/registry';
import { sourceOf } from '../../../src/ui/charts/source';

const transitionsOf = (node) => [...(node.always ?? []), ...[...node.transitions.values()].flat()];
const nodesOf = (machine: AnyStateMachine) => [machine.root, ...getStateNodes(machine)];

test('each controller has its chart under its name', () => {
  expect(CONTROLLERS.filter(({ name, chart }) => charts[name] !== chart)).toEqual([]);
});

describe.each(Object.entries(charts))('%s', (_, machine) => {
  const nodes = nodesOf(machine);
  const transitions = nodes.flatMap(transitionsOf);

  test('has at most ten states on a level, each described', () => {
    const widest = ({ children }) => Math.max(children.length, ...children.map(widest));
    expect(widest(toDirectedGraph(machine))).toBeLessThanOrEqual(10);
    expect(nodes.filter(({ description }) => !description).map(({ id }) => id)).toEqual([]);
  });

  test('names every guard and action, and implements each', () => {
    const { guards, actions } = machine.implementations;
    const named = (used: unknown[], known: object) => used.filter((name) => typeof name !== 'string' || !known[name]);
    expect(
      named(
        transitions.flatMap(({ guard }) => guard ?? []),
        guards,
      ),
    ).toEqual([]);
    const run = [
      ...nodes.flatMap(({ entry, exit }) => [...entry, ...exit]),
      ...transitions.flatMap((one) => one.actions),
    ];
    expect(named(run, actions)).toEqual([]);
    expect(transitions.some(({ guard }) => guard)).toBe(true);
  });

  test('has a way to every state', () => {
    const reached = new Set<any>();
    const enter = (node) => {
      for (let around = node; around; around = around.parent) reached.add(around);
      node.initial.target.forEach(enter);
    };
    enter(machine.root);
    for (const node of reached) for (const { target } of transitionsOf(node)) target.forEach(enter);
    expect(nodes.filter((node) => !reached.has(node)).map(({ id }) => id)).toEqual([]);
  });

  test('runs under XState alone, with no input', () => {
    expect(createActor(machine).start().getSnapshot().status).toBe('active');
    expect(getShortestPaths(machine).map(({ state }) => state.status)).not.toContain('error');
  });

  test('has a source that makes the same machine', () => {
    const body = sourceOf(machine)
      .replace(/^import .*/, '')
      .replace('export const machine =', 'return');
    const outline = (one: AnyStateMachine) =>
      nodesOf(one).map((node) => [
        node.id,
        node.entry,
        transitionsOf(node).map(({ eventType, guard, actions, target }) => [eventType, guard, actions, target[0].id]),
      ]);
    expect(outline(new Function('setup', body)(setup))).toEqual(outline(machine));
  });
});

describe('provide', () => {
  const scenario = bundledScenario('rolling-update')!;

  test('a replaced action runs instead, in that run alone', async () => {
    let skipped = 0;
    const provide = { 'capi-machine': { actions: { cordon: () => void skipped++ } } };
    const cordons = ({ trace }) => trace.writes.filter(({ object }) => object.spec?.unschedulable).length;
    expect(cordons(await simulate(scenario, undefined, { provide }))).toBe(0);
    expect(skipped).toBeGreaterThan(0);
    expect(cordons(await simulate(scenario))).toBeGreaterThan(0);
  });

  test("XState's own guards can stand in", async () => {
    const provide: any = { 'capi-machine': { guards: { drainSkipped: not('paused') } } };
    const { trace, broken } = await simulate(scenario, undefined, { provide });
    expect([broken, trace.writes.filter(({ object }) => object.spec?.unschedulable)]).toEqual([[], []]);
  });

  test("a Machine's phase is what its chart says", async () => {
    const provide = { 'capi-machine-phase': { guards: { bootstrapped: () => false } } };
    const { trace } = await simulate(scenario, undefined, { provide });
    const phases = trace.writes.flatMap(({ object }: any) => (object.kind === 'Machine' && object.status?.phase) || []);
    expect([...new Set(phases)]).toEqual(['Pending', 'Provisioned', 'Running', 'Deleting']);
  });

  test("a companion's guard can be replaced, and its answers are recorded", async () => {
    const provide = { 'autoscaler-group': { guards: { backoffHolds: () => false } } };
    const backedOff = ({ trace }) =>
      trace.reconciles.some(({ path }) => path.some(({ state }) => /^backedOff/.test(state)));
    const failing = bundledScenario('failed-machines-never-scaled-down')!;
    expect(backedOff(await simulate(failing))).toBe(true);
    const run = await simulate(failing, undefined, { provide });
    expect(backedOff(run)).toBe(false);
    const tried = run.trace.reconciles.flatMap(({ path }) => path.flatMap(({ guards = [] }) => guards));
    expect(tried).toContainEqual({ name: 'backoffHolds', held: false });
  });

  test.each([
    [{ 'capi-machin': {} }, /no chart "capi-machin".*capi-machine,/],
    [{ 'capi-machine': { guards: { pausd: () => true } } }, /capi-machine has no guard "pausd".*paused/],
    [{ 'capi-machine': { guard: {} } }, /takes guards and actions, not "guard"/],
    [{ 'capi-machine': { guards: { paused: true } } }, /paused of capi-machine must be a function/],
  ])('%j is refused', async (provide: any, message) => {
    const error = await simulate(scenario, undefined, { provide }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(BadInput);
    expect(error.message).toMatch(message);
  });
});
