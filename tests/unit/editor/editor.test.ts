import { describe, expect, test } from 'vitest';
import { bundledScenario } from '../../../src/scenario/bundled';
import { parseScenario } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';
import { DraftStore } from '../../../src/ui/drafts/store';
import { optionsAt } from '../../../src/ui/editor/completion';
import { completionSchema } from '../../../src/ui/editor/editor.task';
import { factsAt, withExpectation } from '../../../src/ui/editor/expect.query';
import { rewrite } from '../../../src/ui/editor/rewrite';
import { starterText, type Starter } from '../../../src/ui/editor/starter';
import { RunContext } from '../../../src/ui/worker/context';

test.each([
  ['clu', 'cluster'],
  ['cluster: hy', 'hypershift'],
  ['versions:\n  openshift: 4', '4.18'],
  ['versions: { capi: "1.9", op', 'openshift'],
  ['steps:\n  - run: |\n      a: b\n  - expect: x\n    wi', 'within'],
  ['steps:\n- run: x\n- ex', 'expect'],
  ['steps:\n  - predict:\n      choices:\n        - text: a\n          if', 'ifHeld'],
  ['variants:\n  fixed:\n    # why\n    kind: ', 'workaround'],
  ['steps:\n  - run: |\n      cl', undefined],
  ['files:\n  a.yaml: |\n    cl', undefined],
])('completion after %j offers %s', (text, wanted) => {
  const lines = text.split('\n');
  const labels = optionsAt(completionSchema(), lines.slice(0, -1), lines.at(-1)!).options.map(({ label }) => label);
  expect(labels).toEqual(wanted ? expect.arrayContaining([wanted]) : []);
});

test('a change made by a click keeps the comments of the text', () => {
  const text = '# Mine.\nformat: 1\nsteps:\n  - run: "true" # First.\n';
  const changed = {
    format: 1 as const,
    steps: [{ run: 'false' }, { run: 'true' }],
    actions: [{ at: '1m', run: 'ls' }],
  };
  expect(parseScenario(rewrite(text, changed))).toEqual(changed);
  expect(rewrite(text, changed)).toMatch(/# Mine[^]*# First/);
});

test.each([
  ['machine-api-set', 'aws', 'main', 2],
  ['machine-api-set', 'gcp', '4.14', 0],
  ['cluster-api-set', 'azure', '4.16', 1],
  ['deployment', 'aws', 'main', 3],
  ['deployment', 'gcp', '4.14', 1],
  ['pool', 'aws', 'main', 2],
  ['pool', 'azure', '4.18', 1],
  ['pool', 'gcp', 'main', 1],
])('a new %s on %s and %s works', async (sort, platform, openshift, replicas) => {
  const form = { sort, platform, openshift, replicas, name: 'mine', instanceType: '', workload: true } as Starter;
  const run = await simulate(parseScenario(starterText(form)));
  expect(run.steps.filter(({ exitCode, held }) => exitCode !== 0 || held === false)).toEqual([]);
  expect(run.steps.at(-1)!.stdout).toBe(String(replicas + 1));
});

test.each([
  ['inside a sleep', 100_000],
  ['at the end', Infinity],
])('what is on the stage %s becomes expectations that hold, and the run stays', async (_, wantedMs) => {
  const scenario = bundledScenario('rolling-update')!;
  const context = new RunContext(scenario, await simulate(scenario));
  const moment = context.momentAt(Math.min(wantedMs, context.run.endMs));
  const { key } = context.run.trace.writes.find(
    ({ object }) => object.kind === 'Machine' && object.metadata.name.startsWith('workers'),
  )!;
  const facts = factsAt(context, moment, key);
  expect(facts.length).toBeGreaterThan(2);
  for (const fact of [facts[0], facts.at(-1)!]) {
    const run = await simulate(await withExpectation(context, moment.atMs, fact));
    expect(run.steps.find(({ name }) => name?.startsWith(fact.name))).toMatchObject({ held: true, atMs: moment.atMs });
    expect([run.ok, run.trace.hash()]).toEqual([true, context.run.trace.hash()]);
  }
});

describe('what is on the stage while a `within` waits', async () => {
  const scenario = parseScenario(`
    format: 1
    timing: { boot: 12m }
    breaks: [it joins]
    steps:
      - run: oc scale machineset demo-worker-us-east-2a --replicas 2
      - { name: it joins, expect: oc get nodes -o name | wc -l, equals: "7", within: 10m }`);
  const context = new RunContext(scenario, await simulate(scenario));
  const expectAt = (atMs, name) =>
    withExpectation(
      context,
      atMs,
      factsAt(context, context.momentAt(atMs), undefined).find((fact) => name.test(fact.name))!,
    );

  test('is expected after it, under the time at which it is tested, and puts no sleep before it', async () => {
    const { steps } = await expectAt(300_000, /exist/);
    expect(steps!.slice(0, 2)).toEqual(scenario.steps);
    expect(steps!.slice(2)).toMatchObject([{ name: '7 Machine API machines exist at 10:00' }]);
  });

  test('is refused if it no longer holds by then', async () => {
    await expect(expectAt(5000, /Provisioning/)).rejects.toThrow('under way until 10:00');
  });
});

test.each([
  ['title: "Mine\nsteps:\n  - run: ls\n', 2, 'quote'],
  ["steps:\n  - run: 'oc get\n      machines\n  - run: ls\n\n", 3, 'quote'],
  ['tickets: [a, b\n\n# A note.\nsteps:\n  - run: ls\n', 2, '['],
  ['variants:\n  a: { versions: { capi: "1.9" },\n    seed: 2\n  b: {}\n', 3, '{'],
  ['steps:\n  - { run: "ls }\n  - run: ls\n', 3, 'quote'],
  ['steps:\n  - run: ls\n    only: [a\n', 4, '['],
])('what is unclosed in %j is marked on line %i', (text, line, mark) => {
  expect(() => parseScenario(`format: 1\n${text}`)).toThrow(`line ${line}: this ${mark} is never closed`);
});

describe('drafts', () => {
  function makeStore() {
    const items = new Map<string, string>();
    const store = new DraftStore(() => ({
      length: items.size,
      key: (index) => [...items.keys()][index],
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, value) => void items.set(key, value),
      removeItem: (key) => void items.delete(key),
    }));
    return { items, store };
  }
  const work = (text: string) => ({ title: 'A', text, bases: [] });

  test('a draft that another tab has changed is not written over', () => {
    const { store } = makeStore();
    const shared = store.save(work('start'), { id: 'a' });
    store.save(work('one'), shared);
    store.save(work('two'), shared);
    expect(
      store
        .list()
        .drafts.map(({ text }) => text)
        .sort(),
    ).toEqual(['one', 'two']);
  });

  test('what is damaged or from a later release is counted, and kept', () => {
    const { store, items } = makeStore();
    items.set('machine-playground.draft.1', '{"version":1,').set('machine-playground.draft.2', '{"version":2}');
    store.save(work('mine'), { id: 'a' });
    expect([store.list().unreadable, store.list().drafts.length, items.size]).toEqual([2, 1, 3]);
  });
});
