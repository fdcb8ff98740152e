import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { micromark } from 'micromark';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bundledNames, bundledScenario } from '../../../src/scenario/bundled';
import { bashScript } from '../../../src/scenario/export/bash';
import { SETTLE } from '../../../src/scenario/export/bash-helpers';
import { markdownSummary } from '../../../src/scenario/export/markdown';
import { playwrightTest } from '../../../src/scenario/export/playwright';
import type { Scenario } from '../../../src/scenario/format';
import { resolve } from '../../../src/scenario/resolve';
import { simulate } from '../../../src/scenario/simulate';

const ODD = '<b>bold</b> "two" \'one\' `touch $MARK` $(touch $MARK) ${x} */ [a](b)\ntouch $MARK\n```\nEOF\n\\';

const odd: Scenario = {
  format: 1,
  title: ODD,
  summary: ODD,
  cluster: 'empty',
  env: { NOTE: ODD },
  files: { 'deep/a $(b).txt': `${ODD}\n`, bare: ODD },
  steps: [
    { name: `${ODD}!`, say: ODD, run: 'cat deep/* bare > both\nsim clear\noc annotate ns default "note=$NOTE"' },
    { name: ODD, expect: 'printf %s "$NOTE"', equals: ODD },
  ],
  variants: { [ODD]: {} },
};

/** Keeps its project in its kubeconfig, has a machine that boots for as many looks as `BOOT` says, and prints other commands. */
const FAKE_OC = `#!/bin/sh
case "$*" in
  "config view"*) cat "$KUBECONFIG" ;;
  "config set-context"*) echo "\${4#*=}" > "$KUBECONFIG" ;;
  "project "*) echo "$2" > "$KUBECONFIG" ;;
  api-resources*) printf 'nodes\\nmachines.machine.openshift.io\\n' ;;
  "get machines"*) echo >> "$TMPDIR/looks"; [ $(wc -l < "$TMPDIR/looks") -gt "$BOOT" ] && echo a Running || echo a Provisioned ;;
  *" -w") exec /bin/sleep 60 ;;
  *) printf "%s: oc %s\\n" "$(cat "$KUBECONFIG")" "$*"; case "$*" in *"-f -") cat ;; esac ;;
esac
`;

/** Runs a script in a real bash, where time passes quickly. */
function runExported(script: string, bootLooks = 0) {
  const folder = mkdtempSync(join(tmpdir(), 'export-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'oc'), FAKE_OC, { mode: 0o755 });
  writeFileSync(join(folder, 'sleep'), '#!/bin/sh\n[ "$1" = 5 ] || exec /bin/sleep 0.02\n', { mode: 0o755 });
  writeFileSync(join(folder, 'config'), 'mine\n');
  writeFileSync(join(folder, 'script.sh'), script.replace(/^exit "\$\{broken/m, 'cp both "$TMPDIR" || true; $&'));
  const env = { PATH: `${folder}:${process.env.PATH}`, TMPDIR: folder, MARK: join(folder, 'mark') };
  const more = { KUBECONFIG: 'config', BOOT: String(bootLooks) };
  const result = spawnSync('bash', ['script.sh'], { cwd: folder, env: { ...env, ...more }, encoding: 'utf8' });
  return { ...result, folder };
}

async function scriptOf(fields: Partial<Scenario>) {
  const scenario: Scenario = { format: 1, cluster: 'empty', ...fields };
  return bashScript(scenario, await simulate(scenario));
}

describe('the bash script', () => {
  test('keeps text as text, writes the files exactly, and has sim steps as comments', async () => {
    const script = await scriptOf(odd);
    const { status, stdout, folder } = runExported(script);
    expect(script).toContain('\n# sim clear\n');
    expect(stdout).toContain(`oc annotate ns default note=${ODD}\nheld: ${ODD}`);
    expect(readFileSync(join(folder, 'both'), 'utf8')).toBe(`${ODD}\n${ODD}`);
    expect(existsSync(join(folder, 'mark'))).toBe(false);
    expect(status).toBe(0);
  });

  test('goes on after a broken expectation and a step that may fail, and exits 1', async () => {
    const steps = [
      { name: 'wrong', expect: 'echo 1', equals: '2' },
      { run: 'false; sim settle', mayFail: true },
      { name: 'right', expect: 'echo " a 12"', matches: '^[\\w]\\s\\d+$' },
    ];
    const { status, stdout } = runExported(
      await scriptOf({ steps, actions: [{ at: '0', run: 'oc get ns', project: 'p' }] }),
    );
    expect(stdout).toMatch(/BROKE: wrong[^]*held: right/);
    expect(stdout).toContain('p: oc get ns');
    expect(status).toBe(1);
  });

  test('holds the manifests that sim new prints, and writes no file outside its directory', async () => {
    const steps = [{ run: 'for n in 3; do sim new workload web --replicas $n | oc create -f -; done\nsleep 10ms' }];
    const { stdout, folder } = runExported(await scriptOf({ steps, files: { '../outside': 'x' } }));
    expect(stdout).toMatch(/kind: Deployment[^]*replicas: 3/);
    expect(existsSync(join(folder, 'outside'))).toBe(false);
  });

  test("keeps each shell's project and files to itself, and leaves the user's own project alone", async () => {
    const steps = [
      { run: 'oc project default; echo step > f' },
      { expect: 'oc project kube-system' },
      { run: 'until [ ! "$MARK" ] || [ -e "$TMPDIR/acted" ]; do sleep 1; done; sleep 2; oc get pods; cat f' },
    ];
    const actions = [
      { at: '0', shell: 'terminal', run: 'oc get nodes; oc project clusters || true' },
      { at: '0', shell: 'terminal', run: 'oc get jobs; cat f; [ ! "$MARK" ] || touch "$TMPDIR/acted"' },
    ];
    const { stdout, folder, status } = runExported(await scriptOf({ steps, actions, files: { f: 'given\n' } }));
    expect(stdout.split('\n').filter((line) => !line.startsWith('held'))).toEqual([
      ...['openshift-machine-api: oc get nodes', 'clusters: oc get jobs', 'given'],
      ...['default: oc get pods', 'step', ''],
    ]);
    expect(readFileSync(join(folder, 'config'), 'utf8')).toBe('mine\n');
    expect(readdirSync(folder).filter((name) => name.startsWith('tmp.'))).toEqual([]);
    expect(status).toBe(0);
  });

  test('waits in sim settle and in a watch, and no longer than it is told', async () => {
    const ending = (run: string) => scriptOf({ steps: [{ run }, { expect: 'oc get machines', equals: 'a Running' }] });
    for (const run of ['sim settle', 'if true; then sim settle; fi', 'oc get nodes -w'])
      expect(runExported(await ending(run), 20)).toMatchObject({ status: 0 });
    const hurried = runExported(await ending('sim settle --timeout 1m'), 20);
    expect(hurried).toMatchObject({ status: 1, stderr: expect.stringContaining('after 60 seconds:\na Provisioned') });
  });

  // The simulated cluster stands in for a real one, so that the script's queries meet real objects.
  test.each([
    ['openshift', 'oc scale machineset demo-worker-us-east-2a --replicas 3'],
    [
      'hypershift',
      'sim new nodepool a | oc create -f -; sim settle; oc patch np a --type merge -p \'{"spec":{"platform":{"aws":{"instanceType":"m5.large"}}}}\'',
    ],
  ] as const)('settles on %s when its machines do', async (cluster, change) => {
    const run = `settle_seconds=1800 quiet_seconds=30\n${SETTLE}\nsettle`;
    const { steps, trace } = await simulate({ format: 1, cluster, steps: [{ run: change }, { run }] });
    const lastChangeMs = trace.writes.findLast(({ object }) => object.kind === 'Machine')!.atMs;
    expect(steps[1]!.stderr).toBe('');
    expect(Math.abs(steps[1]!.endMs - lastChangeMs - 30_000)).toBeLessThan(11_000);
  });

  test("waits out a deadline that the run's settling waited for", async () => {
    const run =
      'sim new healthcheck demo-worker-us-east-2a --timeout 8m | oc create -f -\nsim node $(oc get machines -o jsonpath={.items[3].status.nodeRef.name}) not-ready\nsim settle';
    expect(await scriptOf({ cluster: 'openshift', steps: [{ run }] })).toMatch(/quiet_seconds=51\d\n/);
  });

  test('ends a script at its first failure, and leaves out an action that was refused', async () => {
    const steps = [
      { run: 'A=1; f() { false; echo inner; }; f; A=2; echo outer', mayFail: true },
      { run: 'echo "A is $A"' },
      { name: 'early', expect: 'false; true' },
    ];
    const actions = [
      { at: '0', shell: 't', run: 'oc adm upgrade --to 4.99' },
      { at: '0', shell: 't', run: 'oc create ns a; false; oc create ns b' },
      { at: '0', shell: 't', run: 'oc create ns c' },
    ];
    const { stdout } = runExported(await scriptOf({ steps, actions }));
    expect(stdout).toMatch(/A is 1[^]*BROKE: early[^]*ns a[^]*ns c/);
    expect(stdout).not.toMatch(/inner|outer|upgrade|ns b/);
  });

  test('times an action from the step that it fell in', async () => {
    const steps = [{ run: 'sleep 1m30s' }, { run: 'sleep 10m' }];
    const script = await scriptOf({ steps, actions: ['2m', '12m'].map((at) => ({ at, run: 'oc get ns' })) });
    expect(script.match(/^after_step_began \d+ \d+|^sleep .*/gm)).toEqual([
      'after_step_began 2 30',
      'after_step_began 3 30',
      'sleep 90',
      'sleep 600',
    ]);
  });

  test('is valid bash for every bundled scenario', async () => {
    const run = await simulate({ format: 1, cluster: 'empty' });
    for (const scenario of bundledNames().map((name) => bundledScenario(name)!)) {
      const input = bashScript(scenario, { ...run, plan: resolve(scenario) });
      expect(spawnSync('bash', ['-n'], { input, encoding: 'utf8' }).stderr, scenario.title).toBe('');
      expect(input).not.toMatch(/^sim (?!settle|new)[^;&|\n]*$/m);
    }
  });
});

test('the summary has versions, steps, expected, actual and the link, and keeps text as text', async () => {
  const scenario: Scenario = {
    ...odd,
    versions: { openshift: '4.18' },
    steps: [...odd.steps!, { expect: 'echo seven', equals: 'six' }],
    actions: [{ at: '1m', run: 'oc get pods', project: 'default' }],
  };
  const summary = markdownSummary(scenario, await simulate(scenario), 'http://127.0.0.1/#format=1');
  const html = micromark(summary, { allowDangerousHtml: true });
  expect(html).toMatch(
    /OpenShift 4.18, Cluster API 1.8[^]*Steps[^]*oc annotate[^]*Expected[^]*six[^]*Actual[^]*broke[^]*seven/,
  );
  expect(html).toContain("<h2>&lt;b&gt;bold&lt;/b&gt; &quot;two&quot; 'one' `touch $MARK` $(touch $MARK)");
  expect(html).toContain('At 1m, in a new terminal that starts in project default:');
  expect(html.match(/<(?:a|b)\b[^>]*>/g)).toEqual(['<a href="http://127.0.0.1/#format=1">']);
});

test('the Playwright test gives back the title, the scenario and the verdicts as they were', async () => {
  const source = playwrightTest(odd, await simulate(odd))
    .replace(/^import .*/m, '')
    .replace(': Scenario =', ' =');
  const seen: unknown[] = [];
  const record = (...values: unknown[]) => void seen.push(...values);
  const playground = { open: record, seek: record, verdicts: () => [], machines: () => [] };
  let finished;
  new Function('test', 'expect', source)(
    (title, body) => (record(title), (finished = body({ playground }))),
    () => ({ toMatchObject: record, toHaveCount: record }),
  );
  await finished;
  expect(seen).toEqual([ODD, odd, { variant: ODD }, [{ name: ODD, held: true }], 'end', 0, 0]);
});
