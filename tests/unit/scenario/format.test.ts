import { describe, expect, test } from 'vitest';
import { bundledScenario, bundledText } from '../../../src/scenario/bundled';
import { scenarioJsonSchema } from '../../../src/scenario/format';
import { parseScenario, scenarioText } from '../../../src/scenario/parse';
import { resolve } from '../../../src/scenario/resolve';
import { Profile } from '../../../src/versions/profile';
import { SWITCHES } from '../../../src/controllers/all-switches';
import { play, playOk } from '../../support/play';

test.each([
  ['format: 1\nsteps:\n  - run: a\n    witin: 5m', /line 4: steps\[0\]\.witin: there is no such field/],
  ['format: 1\ntiming: { boot: 180 }', /line 2: timing\.boot: expected a duration with a unit/],
  [
    'format: 1\nversions:\n  openshift: "4.9"',
    /line 3: versions\.openshift: OpenShift 4\.9 is older than the model; expected one of/,
  ],
  ['format: 1\nswitches: { nope: true }', /line 2: switches\.nope: there is no such switch/],
  [
    'format: 1\nsteps:\n  - { name: a, expect: b }\nbreaks: [c]',
    /line 4: breaks\[0\]: no expectation is named "c"; there are: a/,
  ],
  ['format: 1\nsteps:\n  - { run: a, only: [x] }', /line 3: .*no variant is named "x"/],
  ['format: 1\nsteps:\n  - { expect: a, matches: "(" }', /line 3: .*not an RE2 pattern/],
  ['format: 1\nsteps:\n  - run: a\n    expect: b', /line 4: .*either `run` or `expect`/],
  ['format: 2', /line 1: format: .*only format/],
  ['format: 1\ntitle: a\ntitle: b', /line 3: Map keys must be unique/],
  ['format: 1\nsteps: &x [*x]', /line 2: an alias cannot be inside its own anchor/],
  ['apiVersion: v1\nkind: Pod', /a Kubernetes manifest, not a scenario/],
  ['', /a scenario is a YAML mapping/],
])('%j is refused with its place and cause', (text, message) => {
  expect(() => parseScenario(text)).toThrow(message);
});

test('an alias bomb is refused', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
  expect(() => parseScenario(['format: 1', 'a0: &a0 x', ...levels].join('\n'))).toThrow(/cannot be expanded/);
});

test('unquoted values are read as they were typed', () => {
  const text =
    'format: 1\nversions: { openshift: 4.20, capi: 1.10 }\nenv: { N: 010 }\nsteps:\n- { expect: a, equals: 2 }\n- { expect: b, equals: true }\nvariants:\n  4.20:\n';
  expect(parseScenario(text)).toMatchObject({
    versions: { openshift: '4.20', capi: '1.10' },
    env: { N: '010' },
    steps: [{ equals: '2' }, { equals: 'true' }],
    variants: { '4.20': {} },
  });
});

test('CRLF, a byte-order mark and no-break spaces change nothing', () => {
  const saved = `\ufeff${bundledText('rolling-update')!.replaceAll('\n', '\r\n').replaceAll('  ', '\u00a0 ')}`;
  expect(parseScenario(saved)).toEqual(bundledScenario('rolling-update'));
});

test('a scenario survives being written out', () => {
  const scenario = bundledScenario('delete-annotation-ignored')!;
  expect(parseScenario(scenarioText(scenario))).toEqual(scenario);
});

test('the JSON Schema requires only the format', () => {
  expect(scenarioJsonSchema()).toMatchObject({ required: ['format'], additionalProperties: false });
});

test('a variant merges by key, and replaces breaks', () => {
  const base = {
    format: 1 as const,
    env: { A: '1', B: '1' },
    timing: { boot: '1m' },
    breaks: ['x'],
    variants: { one: {}, two: { env: { B: '2' }, timing: { launch: '1s' }, breaks: [] } },
  };
  expect(resolve(base)).toMatchObject({ variant: 'one', breaks: ['x'] });
  expect(resolve(base, 'two')).toMatchObject({
    env: { A: '1', B: '2' },
    breaks: [],
    settings: { timing: { bootMs: 60_000, launchMs: 1000, terminateMs: 30_000 } },
  });
  expect(() => resolve(base, 'three')).toThrow(/There are: one, two/);
});

describe('releases', () => {
  test('imply their components', () => {
    expect(new Profile({ openshift: '4.18' }).versions).toEqual({ openshift: '4.18', capi: '1.8', autoscaler: '1.31' });
    expect(
      [
        new Profile({}),
        new Profile({}, {}, true),
        new Profile({ openshift: '4.22' }, {}, true),
        new Profile({ openshift: '4.22', capi: '1.11' }, {}, true),
      ].map(({ versions }) => versions.capi),
    ).toEqual(['1.13', '1.13', '1.10', '1.11']);
  });

  test('have switches with distinct camel-case names, whose changes lead to listed positions', () => {
    expect(new Set(SWITCHES.map(({ name }) => name)).size).toBe(SWITCHES.length);
    for (const { name, values, changes } of SWITCHES) {
      expect(name).toMatch(/^[a-z][A-Za-z0-9]+$/);
      for (const { to, repo, commit } of changes) {
        expect(
          values.map(({ value }) => value),
          name,
        ).toContain(to);
        expect(commit, name).toMatch(
          repo === 'kubernetes/kubernetes' ? /^(v1\.\d+\.\d+|[0-9a-f]{7,40})$/ : /^[0-9a-f]{7,40}$/,
        );
      }
    }
  });
});

describe('steps', () => {
  const COUNT = 'oc get cm -o name | wc -l';
  const blink = { cluster: 'empty', actions: [{ at: '10s', run: 'oc create configmap a; oc delete cm a' }] };
  const times = (run) => run.steps.map(({ atMs, endMs, held }) => [atMs, endMs, held]);

  test('within stops at the first success, however brief, or uses all its time', async () => {
    const run = await play({
      ...blink,
      steps: [
        { expect: COUNT, equals: '1', within: '1m' },
        { expect: COUNT, equals: '2', within: '1m' },
      ],
    });
    expect(times(run)).toEqual([
      [0, 10_000, true],
      [10_000, 70_000, false],
    ]);
  });

  test('throughout breaks on a brief failure, and still uses all its time', async () => {
    expect(times(await play({ ...blink, steps: [{ expect: COUNT, equals: '0', throughout: '1m' }] }))).toEqual([
      [0, 60_000, false],
    ]);
  });

  test('a run is ok when exactly the expectations in breaks broke', async () => {
    const okWith = async (script, breaks) =>
      (await play({ cluster: 'empty', steps: [{ name: 'x', expect: script }], breaks })).ok;
    expect([
      await okWith('true', []),
      await okWith('false', []),
      await okWith('false', ['x']),
      await okWith('true', ['x']),
    ]).toEqual([true, false, true, false]);
  });

  test('the run goes on after a failed step, and is ok only if that may fail', async () => {
    const run = await play({ cluster: 'empty', steps: ['false; echo no', 'echo yes'] });
    expect([run.ok, ...run.steps.map(({ stdout }) => stdout)]).toEqual([false, '', 'yes\n']);
    await playOk({ cluster: 'empty', steps: [{ run: 'false', mayFail: true }] });
  });

  test('an action has a shell of its own, unless it names one', async () => {
    const actions = [
      { at: '1s', run: 'X=2; sleep 5', shell: 't' },
      { at: '2s', run: 'echo "[$X]"' },
      { at: '3s', run: 'echo "[$X]"', shell: 't' },
    ];
    const run = await play({ cluster: 'empty', steps: ['X=1'], actions });
    expect(run.actions.map(({ atMs, stdout }) => [atMs, stdout])).toEqual([
      [1000, ''],
      [2000, '[]\n'],
      [6000, '[2]\n'],
    ]);
  });

  test('passing a limit gives the trace so far, and names the limit', async () => {
    const run = await play({ cluster: 'empty', steps: ['oc create configmap a', 'sleep 400d'] });
    expect([run.ok, run.steps[0].exitCode]).toEqual([false, 0]);
    expect([...run.trace.notices].join()).toMatch(/limit of 31 simulated days/);
  });
});
