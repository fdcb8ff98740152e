import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { SWITCHES } from '../../../src/controllers/all-switches';
import { CHARTS, newCatalog } from '../../../src/controllers/registry';
import { bundledScenario, catalogueNames, scenarioNames } from '../../../src/scenario/bundled';
import { branchHas, ENTRIES, LEDGERS, type Entry } from '../../../src/versions/ledger';
import { expectExplained } from '../../support/explained';
import { playOk } from '../../support/play';
import { sampled } from '../../support/seeded';

function pathsIn(node: any, prefix: string): string[] {
  return Object.entries(node.states).flatMap(([key, child]) => [prefix + key, ...pathsIn(child, `${prefix}${key}.`)]);
}

const STAGES = new Set([
  ...CHARTS.flatMap((chart) => [chart.id, ...pathsIn(chart.root, `${chart.id}/`)]),
  ...newCatalog()
    .all()
    .map(({ id }) => `admission/${id}`),
]);
const commitsWhere = (wrong: (entry: Entry) => unknown) => ENTRIES.filter(wrong).map(({ commit }) => commit);
const sameCommit = (a: string, b: string) => a.startsWith(b) || b.startsWith(a);

test('each entry is whole, and names stages, switches and scenarios that exist', () => {
  expect({
    unfilled: commitsWhere(({ title, first }) => !title || !first),
    state: commitsWhere(({ state }) => !['switch', 'no-effect', 'not-modelled'].includes(state)),
    unknownStages: ENTRIES.flatMap(({ stages = [] }) => stages.filter((stage) => !STAGES.has(stage))),
    noStage: commitsWhere(({ state, stages = [] }) => state !== 'no-effect' && stages.length === 0),
    noReason: commitsWhere(({ scenario, why }) => !scenario && !why),
    noSwitch: commitsWhere((entry) => entry.state === 'switch' && !SWITCHES.some(({ name }) => name === entry.switch)),
    noScenario: commitsWhere(({ scenario }) => scenario && !scenarioNames().includes(scenario)),
  }).toEqual({ unfilled: [], state: [], unknownStages: [], noStage: [], noReason: [], noSwitch: [], noScenario: [] });
});

test("no switch's commit is called unmodelled or without effect", () => {
  const switched = SWITCHES.flatMap(({ changes }) => changes.map(({ commit }) => commit));
  expect(
    commitsWhere(({ state, commit }) => state !== 'switch' && switched.some((one) => sameCommit(one, commit))),
  ).toEqual([]);
});

test('a switch with no scenario of its own names only scenarios that exist', () => {
  const named = ENTRIES.flatMap(({ why = '' }) => why.match(/\b[a-z\d]+(?:-[a-z\d]+){2,}(?= shows)/g) ?? []);
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter((name) => !scenarioNames().includes(name))).toEqual([]);
});

test("docs/fidelity.md has the ledgers' counts", async () => {
  const row = (title: string, entries: readonly Omit<Entry, 'repo'>[], dates: string) => {
    const inState = (wanted: string) => entries.filter(({ state }) => state === wanted);
    const shown = inState('switch').filter(({ scenario }) => scenario);
    const counts = [entries, inState('switch'), shown, inState('no-effect'), inState('not-modelled')];
    return `| ${[title, ...counts.map(({ length }) => length), dates].join(' | ')} |\n`;
  };
  const table = [
    '| Repository | Entries | Switch | with a scenario | No effect | Not modelled | Merged |\n',
    '|---|--:|--:|--:|--:|--:|---|\n',
    ...LEDGERS.map(({ repo, entries, from, to }) => row(repo, entries, `${from} to ${to}`)),
    row('All', ENTRIES, ''),
  ].join('');
  const path = '../../../docs/fidelity.md';
  const page = readFileSync(new URL(path, import.meta.url), 'utf8');
  expect(page).toContain('| Repository | Entries |');
  await expect(page.replace(/^\| Repository \| Entries \|.*\n(?:\|.*\n)*/m, table)).toMatchFileSnapshot(path);
});

test.each([
  [
    ['4.14.45', '4.16.3', '4.18'],
    ['4.14', '4.16', '4.18', '5.0', 'main'],
    ['4.15', '4.17'],
  ],
  [['4.23'], ['5.0', '5.1'], ['4.22']],
  [['1.7.5'], ['1.7'], ['1.6', '1.8']],
  [[], [], ['main']],
])('a change that came with %j is in %j, and not in %j', (first, has, lacks) => {
  expect([...has, ...lacks].filter((release) => branchHas(first, release))).toEqual(has);
});

/** Proving a cause takes further runs. */
const EXPLAINED = sampled(catalogueNames(), 8);

describe.each(catalogueNames())('%s', (name) => {
  const scenario = bundledScenario(name)!;

  test('is in the ledger, and has what the catalogue shows', () => {
    expect(scenario).toMatchObject({ category: 'bug', title: expect.any(String), summary: expect.any(String) });
    expect(ENTRIES.some((entry) => entry.scenario === name)).toBe(true);
  });

  test('breaks before its fix, holds after it, and says why', async () => {
    const [before, after] = [await playOk(scenario, 'before'), await playOk(scenario, 'after')];
    expect([before.broken.length > 0, after.broken]).toEqual([true, []]);
    if (EXPLAINED.includes(name)) await expectExplained(scenario, before, [after]);
  });
});
