import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
// The built package runs these hundreds of simulations in half the time.
import { BadInput, importSources, parseScenario, scenarioText } from '../../../dist/node/index.js';
import { fixture, jsonLines, play, playOk } from '../../support/play';
import { sampled, seeded } from '../../support/seeded';

// All tickets are model-written, and their verdicts model-labelled.

const expectedIn = (folder: string) =>
  jsonLines(fixture(`${folder}/expected.jsonl`)).map((line) => ({ ...line, folder }));
const TICKETS = expectedIn('tickets');
const MORE = sampled(expectedIn('more-tickets'), 24);
const textOf = (number: string) => fixture(`tickets/${TICKETS.find(({ file }) => file.startsWith(number)).file}`);
const pasted = (text: string, answers = {}) => importSources([{ name: 'pasted', text }], answers);
const minor = (version: string) => version.split('.').slice(0, 2).join('.');

/** Replaces the last match, and fails if there is none. */
function changed(text: string, from: string, to: string) {
  const at = text.lastIndexOf(from);
  expect(at, from).toBeGreaterThanOrEqual(0);
  return text.slice(0, at) + to + text.slice(at + from.length);
}

test.each([...TICKETS, ...MORE])('$file is $verdict', async (wanted) => {
  const { scenario, verdict, versions, cluster, similar, gaps, notices } = await pasted(
    fixture(`${wanted.folder}/${wanted.file}`),
  );
  expect(verdict, [...gaps.map(({ text }) => text), ...notices].join('\n')).toBe(wanted.verdict);
  expect(Object.fromEntries(Object.entries(versions).map(([name, version]) => [name, minor(version)]))).toMatchObject(
    wanted.versions,
  );
  expect(cluster).toBe(wanted.cluster);
  if (wanted.similar) expect(similar.map(({ name }) => name)).toContain(wanted.similar);
  const probe = wanted.show ?? wanted.instead;
  if (!probe) return;
  const read = parseScenario(scenarioText(scenario));
  const run = await playOk({ ...read, steps: [...read.steps!, probe.command] });
  expect(run.steps.at(-1)!.stdout).toMatch(new RegExp(probe.matches));
});

describe('a reproduced ticket is no longer so', () => {
  const OTHER_SYMPTOMS = [
    ['01', 'g8k22 m6i.large', 'g8k22 m6i.2xlarge'],
    ['02', 'Running 10m', 'Provisioned 10m'],
    ['02', 'extra-swnfn', 'extra-b7k2x'],
    ['03', 'Deleting 74m', 'Running 74m'],
    ['04', 'zntlf Failed 71m', 'zntlf Deleting 71m'],
    ['04', 'zntlf Failed 71m', 'k8w2p Failed 3m'],
    ['05', '0               True', '2               True'],
    ['06', 'Deleting   52m', 'Running    52m'],
  ];
  test.each(sampled(OTHER_SYMPTOMS.toReversed(), 4))(
    'with another symptom: in %s, "%s" is "%s"',
    async (number, from, to) => {
      const { verdict, notices } = await pasted(changed(textOf(number), from, to));
      expect([verdict, notices[0]]).toEqual(['not-reproduced', expect.stringContaining('differs')]);
    },
  );

  test('if the marked machine is the one that goes', async () => {
    const text = changed(changed(textOf('03'), 'Deleting 74m', 'Running 74m'), 'Running 27m', 'Deleting 27m');
    expect((await pasted(text)).verdict).toBe('not-reproduced');
  });

  test.each([
    ['01', 'CAPA v2.10.1 / CAPI v1.11', 'CAPA v2.10.1 / CAPI v1.10'],
    ['04', '4.15.0-0.nightly-2023-12-02-081145', '4.19.9'],
    ['05', 'nightly-2026-01-05', 'nightly-2026-03-05'],
  ])('on a release without the fault: %s', async (number, from, to) => {
    expect((await pasted(changed(textOf(number), from, to))).verdict).toBe('not-reproduced');
  });
});

test('a ticket that the fix contradicts is reproduced on a release before the fix', async () => {
  expect(
    (await pasted(textOf('07').replace('4.18.z', '4.15').replace('4.18.21', '4.15.2').replaceAll('fjqgd', 'zjqgd')))
      .verdict,
  ).toBe('reproduced');
});

test.each([
  ['01', { openshift: '4.22', capi: '1.10' }],
  ['04', { openshift: '4.19' }],
  ['05', { openshift: '4.22' }],
])(
  "the symptom of %s is an expectation, which breaks on the ticket's release and holds on %j",
  async (number, versions) => {
    const { scenario } = await pasted(textOf(number));
    const heldOn = async (own: object) => {
      const { steps } = await play({ ...scenario, versions: own });
      expect(steps.filter(({ held, exitCode }) => held === undefined && exitCode !== 0)).toEqual([]);
      return steps.flatMap(({ held }) => held ?? []);
    };
    expect([await heldOn(scenario.versions!), await heldOn(versions)]).toEqual([[false], [true]]);
  },
);

describe('a watch', () => {
  const watched = (
    replicas: number,
    rows: string[],
    output = 'custom-columns=NAME:.metadata.name,PHASE:.status.phase',
  ) =>
    pasted(
      [
        'OCP 4.19',
        '[10:00:00] + oc get machineset web -n openshift-machine-api',
        '[10:00:00] NAME   DESIRED   CURRENT   READY   AVAILABLE   AGE',
        '[10:00:00] web    2         2         2       2           5h',
        `[10:00:05] + oc scale machineset web -n openshift-machine-api --replicas=${replicas}`,
        `[10:00:05] + timeout 600 oc get machines -n openshift-machine-api -w --no-headers -o ${output}`,
        ...rows.map((row) => `[10:10:05] ${row}`),
      ].join('\n'),
    );
  const [A, B, C] = ['web-b7k2x', 'web-g8k22', 'web-zntlf'];

  test.each([
    ['shows two going at once', 0, [A, B, B, A].map((name) => `${name} Deleting`), 'reproduced'],
    ['shows one too many going', 1, [A, B, B, A].map((name) => `${name} Deleting`), 'not-reproduced'],
    [
      'lasts until one has joined',
      3,
      [`${C} Provisioning`, ...[A, B, C].map((name) => `${name} Running`)],
      'reproduced',
    ],
  ])('that %s', async (_, replicas, rows, verdict) => expect((await watched(replicas, rows)).verdict).toBe(verdict));

  test('whose lines name no object is not compared', async () => {
    const { verdict, notices } = await watched(
      3,
      ['Running', 'Running', 'Provisioning', 'Running'],
      'jsonpath={.status.phase}',
    );
    expect([verdict, notices.filter((notice) => notice.includes('differs'))]).toEqual(['incomplete', []]);
  });
});

describe('a gap', () => {
  test('names what the ticket does not show, and stands as a todo step', async () => {
    const { gaps, scenario } = await pasted(textOf('10'));
    expect(gaps.map(({ text }) => text).join()).toMatch(/throttle-profile\.yaml.*migrate-under-load\.sh/);
    expect(scenario.steps!.filter(({ todo }) => todo)).toHaveLength(2);
    expect((await play(scenario)).ok).toBe(false);
    expect((await pasted(textOf('09'))).gaps.map(({ text }) => text).join()).toMatch(
      /health check.*screenshot.*as text/,
    );
  });

  test('is filled by an answer, and stays open for one that fails', async () => {
    const text = changed(
      textOf('06'),
      'Then I scaled the machinedeployment to 2 and went for lunch. When I came back:',
      '❯ ./shrink.sh',
    );
    const [{ step }] = (await pasted(text)).gaps;
    const wrong = await pasted(text, { [step!.key]: 'kubectl scale md other --replicas 2 --nonsense' });
    expect([wrong.verdict, wrong.gaps[0].step?.key]).toEqual(['incomplete', step!.key]);
    expect((await pasted(text, { [step!.key]: 'kubectl scale md avocet-md-0 --replicas 2' })).verdict).toBe(
      'reproduced',
    );
    expect((await pasted(text, { [step!.key]: '' })).verdict).not.toBe('reproduced');
  });

  test('is what a quota gets, which would limit nothing, but not a diff, which changes nothing', async () => {
    const { gaps } = await pasted('OCP 4.19\n$ oc diff -f set.yaml\n$ oc create quota q --hard=pods=1\n');
    expect(gaps.flatMap(({ step, text }) => (step ? text : []))).toEqual([
      expect.stringMatching(/quota.* not simulated/),
    ]);
  });

  test('is what a command gets that fails only here', async () => {
    const { verdict, gaps, scenario } = await pasted(
      textOf('07').replace('--replicas=2', '--replicas=2 --no-such-flag'),
    );
    expect([verdict, gaps[0].text]).toEqual(['incomplete', expect.stringContaining('--no-such-flag')]);
    expect(scenario.steps!.filter(({ mayFail }) => mayFail)).toEqual([]);
  });
});

test.each([
  ['Node 10.4.15.23 went away.', { openshift: 'main' }],
  ['Fix Version: 4.19\nAffects Version: 4.17.z', { openshift: '4.17' }],
  ['It works on 4.14, but fails on 4.16.3. We plan to go to 4.18.', { openshift: '4.16.3' }],
  ['Seen on the 4.20 nightly of 2025-05-28.', { openshift: '4.20.0-0.nightly-2025-05-28-000000' }],
  ['CAPA v2.7.1, Kubernetes 1.31, Cluster API v1.9.6', { capi: '1.9.6' }],
])('the release in "%s"', async (text, versions) => {
  expect((await pasted(`${text}\n$ oc get machines`)).versions).toEqual(versions);
});

test('a release older than the model is refused by name', async () => {
  const { verdict, gaps } = await pasted(textOf('07').replaceAll('4.18', '4.9'));
  expect([verdict, gaps[0].text]).toEqual(['incomplete', expect.stringContaining('4.9.21 is older')]);
});

test.each([
  ['Windows line ends', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['a stray NUL', (text: string) => text.replace('\n', '\0\n').replaceAll('$ oc', '$ \0oc')],
  ['no-break spaces', (text: string) => text.replaceAll(' ', '\u00a0')],
  ['a signature after the last prompt', (text: string) => `${text}\n[ops@jump01 ~]$ Zespół wsparcia`],
  ['a mail quote', (text: string) => text.replace(/^/gm, '> ')],
  ['an empty line after each', (text: string) => text.replaceAll('\n', '\n\n')],
])('%s changes no verdict', async (_, mangled) => {
  expect([(await pasted(mangled(textOf('05')))).verdict, (await pasted(mangled(textOf('07')))).verdict]).toEqual([
    'reproduced',
    'not-reproduced',
  ]);
});

test('a damaged ticket is imported or refused, and never crashes', async () => {
  const damage = fc.tuple(
    fc.constantFrom('03', '04', '05', '06', '07', '09', '10'),
    fc.nat(),
    fc.nat(200),
    fc.constantFrom(
      '',
      '\n',
      ' ',
      '"',
      "'",
      '```',
      '{code}',
      '$ oc ',
      ' 99999999d ',
      ' -1 ',
      '<<EOF\n',
      '$(',
      '\\',
      ' NAME AGE ',
    ),
  );
  const property = fc.asyncProperty(damage, async ([number, at, removed, added]) => {
    const text = textOf(number);
    const cut = at % text.length;
    const outcome = await pasted(text.slice(0, cut) + added + text.slice(cut + removed)).catch((error) => error);
    if (!(outcome instanceof BadInput))
      expect(parseScenario(scenarioText(outcome.scenario ?? outcome)).format, outcome.stack).toBe(1);
  });
  await fc.assert(property, seeded(13, 10));
});

test.each([
  [`$ oc get machines ${'a'.repeat(20_000)}`, /line 1 is past the limit/],
  [`$ oc get machines ${'oc '.repeat(60)}x`, /50 calls/],
  ['$ oc get machines\n'.repeat(1001), /1000 commands/],
  ['$ oc scale machineset a --replicas 1\n'.repeat(401), /400 steps/],
])('text past a limit is refused (%#)', (text, message) => expect(pasted(text)).rejects.toThrow(message));
