import { describe, expect, test } from 'vitest';
import { formatDuration, SECOND } from '../../../src/engine/duration';
import { bundledNames, bundledScenario } from '../../../src/scenario/bundled';
import type { Scenario } from '../../../src/scenario/format';
import { checkScenario, parseScenario } from '../../../src/scenario/parse';
import { variantNames } from '../../../src/scenario/resolve';
import { simulate } from '../../../src/scenario/simulate';
import { obstaclesOf } from '../../../src/scenario/standing';
import { tasksDone, type Attempt } from '../../../src/scenario/tasks';
import { commandLine } from '../../../src/shell/typing';
import { openingOf } from '../../../src/ui/player/landmarks';
import { RunContext } from '../../../src/ui/worker/context';
import { sampled, THOROUGH } from '../../support/seeded';

async function attempt(given: Scenario, scripts: string[], atMs: number, variant?: string, more?: Partial<Attempt>) {
  const scenario = { ...given, actions: scripts.map((run) => ({ at: formatDuration(atMs), run })) };
  const run = await simulate(scenario, variant);
  const ticked = (await tasksDone({ scenario, run, ...more })).map(({ text }) => text);
  return { run, ticked, ...obstaclesOf(scenario, run) };
}

/** Commands that look like a solution, and do nothing. */
function idleLike(solution: string) {
  const first = solution.split(/; | \| grep/)[0]!;
  const writes = /^oc (--context \w+ )?(delete|patch|scale|annotate)/.test(first);
  return [
    commandLine('echo', solution),
    `# ${solution}`,
    `${first} --help`,
    ...(writes ? [`${first} --dry-run=client`, `${first} --dry-run=server`] : []),
  ];
}

const IDLE = ['oc get machines,machinesets,configmaps -A', 'oc logs scheduler', 'sim why nodes', 'sleep 1m'];

/** A task that would undo the story says "Once …", and so invites nothing before this expectation is decided. */
const INVITED_AFTER = {
  'Once it has two machines': 'both APIs count two machines',
  'Once the pods run': 'every pod runs',
  'Once etcd is whole again': 'three voters are healthy again',
  'Once all three are resized': 'all three are resized',
};

/** Other ways to do a task, and the clicks on the way to one. */
const ALSO_INVITED = {
  'rolling-update': [
    'oc scale machinedeployment workers --replicas 4',
    'oc scale machinedeployment workers --replicas 2',
    'oc delete --wait=false $(oc get machine -o name | tail -1)',
  ],
  'delete-policies': ['oc scale machineset workers --replicas 2'],
};

const WITH_TASKS = bundledNames().filter((name) => bundledScenario(name)!.tasks);

describe.each(sampled(WITH_TASKS, 3))('%s', (name) => {
  const scenario = bundledScenario(name)!;
  const tasks = scenario.tasks!;
  const solved = tasks.filter(({ solution }) => solution);
  const writing = solved.filter(({ read, askedWhy, readLog }) => !(read ?? askedWhy ?? readLog));
  const variants = scenario.variants ? variantNames(scenario) : [undefined];
  const ofVariant = (variant?: string) => tasks.filter((task) => variant && task.variant === variant);
  const plainRuns = new Map<string | undefined, ReturnType<typeof attempt>>();
  const plain = (variant?: string) =>
    plainRuns.get(variant) ?? plainRuns.set(variant, attempt(scenario, [], 0, variant)).get(variant)!;

  test('each task has a solution or a variant, and none is done at the start', async () => {
    expect(tasks.filter(({ solution, variant }) => !solution && !variant)).toEqual([]);
    expect((await plain(variants[0])).ticked).toEqual([]);
  });

  test.each(variants)('variant %s ticks only its own task, and a solution only one more', async (variant) => {
    const { run, ticked } = await plain(variant);
    expect(ticked).toEqual(ofVariant(variant).map(({ text }) => text));
    for (const task of variant === variants[0] ? solved : writing.filter(({ only }) => only || THOROUGH)) {
      const fits = !task.only || task.only.includes(variant!);
      const wanted = tasks.filter((one) => (one === task && fits) || ticked.includes(one.text));
      expect((await attempt(scenario, [task.solution!], run.endMs, variant)).ticked).toEqual(
        wanted.map(({ text }) => text),
      );
    }
  });

  test.runIf(solved.length > 0)('idle commands tick nothing', async () => {
    const idle = [...IDLE, ...solved.flatMap(({ solution }) => idleLike(solution!))];
    const { ticked, failed } = await attempt(scenario, idle, (await plain(variants[0])).run.endMs);
    expect({ ticked, failed }).toEqual({ ticked: [], failed: [] });
  });

  const edits = [...writing, ...(ALSO_INVITED[name] ?? []).map((solution: string) => ({ text: solution, solution }))];
  test.each(edits)('no step fails and no expectation breaks, at whichever step it is done: $text', async (edit) => {
    const { run } = await plain(variants[0]);
    const after = Object.entries(INVITED_AFTER).find(([words]) => edit.text.startsWith(words))?.[1];
    const fromMs = after
      ? run.steps.find((step) => step.name === after)!.endMs
      : openingOf(new RunContext(scenario, run)).atMs;
    const starts = [fromMs, ...run.steps.map(({ atMs }) => atMs).filter((atMs) => atMs > fromMs)];
    const apart = starts.filter((one, place) => (starts[place + 1] ?? Infinity) - one > SECOND);
    for (const atMs of sampled(apart, 8)) {
      const edited = { ...scenario, actions: [{ at: formatDuration(atMs), run: edit.solution }] };
      const changed = await simulate(edited);
      const broken = changed.broken.filter((one) => !run.broken.includes(one));
      expect([...obstaclesOf(edited, changed).failed, ...broken], formatDuration(atMs)).toEqual([]);
    }
  });
});

test.each([
  'oc delete pdb shop -n default',
  'oc delete pdb shop -n default; oc scale deployment shop -n default --replicas 3',
  `oc patch pdb shop -n default --type=merge -p '{"spec":{"minAvailable":1}}'; oc scale deploy shop -n default --replicas 3`,
  'oc delete pods --all -n default',
])('the drain is not freed as the task asks by: %s', async (script) => {
  const { ticked, run } = await attempt(bundledScenario('drain-blocked-by-budget')!, [script], 120_000);
  expect(run.actions[0]!.exitCode).toBe(0);
  expect(ticked).toEqual([]);
});

test('a pool that never grew has not gone back to 0', async () => {
  const early = ['oc --context hosted delete deployment web -n default'];
  expect((await attempt(bundledScenario('empty-group-learns-its-size')!, early, 60_000)).ticked).toEqual([]);
});

describe("a scenario's own tasks", () => {
  const SET = 'demo-worker-us-east-2a';
  const MACHINE = '$(oc get machine -o name | tail -1)';
  const scale = (replicas: number | string) => `oc scale machineset ${SET} --replicas ${replicas}`;
  const withTask = (task: object, more: object = {}) =>
    checkScenario({ format: 1, settle: '1s', tasks: [{ text: 'it', ...task }], ...more });
  const hasTwo = { expect: `oc get machineset ${SET} -o jsonpath={.spec.replicas}`, equals: '2' };

  test.each([
    [{ acted: 'delete machine' }, `oc delete ${MACHINE} --wait=false`, true],
    [{ acted: 'delete machine' }, 'echo delete machine', false],
    [{ acted: 'delete machine' }, `echo "oc delete machine"; ${scale(2)} # delete machine`, false],
    [{ acted: 'delete machine' }, 'oc delete machines --all --dry-run=server', false],
    [{ acted: 'delete machine' }, 'oc delete machine nope || true', false],
    [{ acted: 'delete machine' }, 'oc delete machine nope --ignore-not-found', false],
    [{ acted: 'scale' }, scale(1), false],
    [{ acted: 'sim why' }, `sim why machineset/${SET}`, true],
    [{ acted: 'sim why' }, 'sim why --help', false],
    [{ acted: 'sim fail' }, 'sim fail launch --instance-type m5.large --reason capacity', true],
    [{ acted: 'get nodes.*grep' }, 'oc get nodes | grep Ready', true],
    [{ acted: 'replicas \\$N' }, `N=2; ${scale('$N')}`, true],
    [{ acted: '^sleep' }, 'sleep 5', true],
    [{ acted: 'scale', expect: 'oc get nodes' }, scale(2), true],
    [{ deleted: 'machine' }, `k delete ${MACHINE} --wait=false`, true],
    [{ deleted: 'machine' }, scale(0), false],
    [{ deleted: 'machine.cluster.x-k8s.io' }, `oc delete ${MACHINE} --wait=false`, false],
    [{ changed: `machinesets/${SET}`, to: { spec: { replicas: 2 } } }, `${scale(2)}; ${scale(3)}`, true],
    [{ changed: 'machineset', to: { spec: { replicas: 1 } } }, `oc label machineset ${SET} a=b`, false],
    [{ changed: 'machineset/other' }, scale(2), false],
    [{ read: `machineset/${SET}` }, 'oc describe machinesets', true],
    [{ read: `machineset/${SET}` }, `oc get machineset ${SET}`, false],
    [{ readLog: 'mapi-machineset' }, 'oc logs deploy/machine-api-controllers', true],
    [hasTwo, scale(2), true],
  ])('%j after `%s`: %s', async (task, script, done) => {
    expect((await attempt(withTask(task), [script], 1000)).ticked).toEqual(done ? ['it'] : []);
  });

  test("a step's command is not the reader's, even while an action waits", async () => {
    const steps = [{ run: `sleep 5; oc delete ${MACHINE} --wait=false` }];
    for (const task of [{ deleted: 'machine' }, { acted: 'delete machine' }])
      expect((await attempt(withTask(task, { steps }), ['oc get machines -w --timeout 1m'], 0)).ticked).toEqual([]);
  });

  test('an outcome that the variant brings about is no task done, but one that an edit brings about is', async () => {
    const more = { steps: [{ run: scale('$N') }], variants: { one: { env: { N: '1' } }, two: { env: { N: '2' } } } };
    const given = withTask(hasTwo, more);
    expect((await attempt(given, ['oc label nodes --all a=b'], 1000, 'two')).ticked).toEqual([]);
    expect((await attempt(withTask({ ...hasTwo, variant: 'two' }, more), [], 0, 'two')).ticked).toEqual(['it']);
    expect((await attempt({ ...given, steps: [{ run: scale(2) }] }, [], 0, 'one', { given })).ticked).toEqual(['it']);
  });

  test('the Why panel counts as `sim why`', async () => {
    const explained = `management/machinesets.machine.openshift.io/openshift-machine-api/${SET}`;
    const ticks = async (task: object) => (await attempt(withTask(task), [], 0, undefined, { explained })).ticked;
    expect(await ticks({ askedWhy: `machineset/${SET}` })).toEqual(['it']);
    expect(await ticks({ acted: `sim why machineset/${SET}` })).toEqual(['it']);
    expect(await ticks({ askedWhy: 'machine' })).toEqual([]);
  });

  test.each([{ run: 'false' }, { todo: 'Something.' }])('nothing ticks in a run with the step %j', async (step) => {
    expect((await attempt(withTask({ changed: 'machineset' }, { steps: [step] }), [scale(2)], 0)).ticked).toEqual([]);
  });

  test.each([
    ['untouched: pdb', /line 3: .*to tell when it is done/],
    ['deleted: machin', /line 4: .*KIND or KIND\/NAME/],
    ['readLog: nobody', /line 4: .*no controller is named "nobody"/],
    ['deleted: machine\n    to: { a: 1 }', /line 3: .*belongs with `changed`/],
    ['deleted: machine\n    only: [nope]', /line 5: .*no variant is named "nope"/],
  ])('a task with `%s` is refused, with its line', (fields, message) => {
    expect(() => parseScenario(`format: 1\ntasks:\n  - text: T\n    ${fields}`)).toThrow(message);
  });
});
