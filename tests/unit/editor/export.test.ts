import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { micromark } from 'micromark';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bundledNames, bundledScenario } from '../../../src/scenario/bundled';
import { bashScript } from '../../../src/scenario/export/bash';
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
    { name: `${ODD}!`, say: ODD, run: 'cat deep/* bare > both\nsim settle\noc annotate ns default "note=$NOTE"' },
    { name: ODD, expect: 'printf %s "$NOTE"', equals: ODD },
  ],
  variants: { [ODD]: {} },
};

/** Runs a script in a real bash, where `oc` only prints its words. */
function runExported(script: string) {
  const folder = mkdtempSync(join(tmpdir(), 'export-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'oc'), '#!/bin/sh\nprintf "oc %s\\n" "$*"\ncase "$*" in *"-f -") cat ;; esac\n', {
    mode: 0o755,
  });
  writeFileSync(join(folder, 'script.sh'), script.replace(/^exit "\$broken"$/m, 'cp both "$TMPDIR" || true; $&'));
  const env = { PATH: `${folder}:${process.env.PATH}`, TMPDIR: folder, MARK: join(folder, 'mark') };
  return { ...spawnSync('bash', ['script.sh'], { cwd: folder, env, encoding: 'utf8' }), folder };
}

async function scriptOf(fields: Partial<Scenario>) {
  const scenario: Scenario = { format: 1, cluster: 'empty', ...fields };
  return bashScript(scenario, await simulate(scenario));
}

describe('the bash script', () => {
  test('keeps text as text, writes the files exactly, and has sim steps as comments', async () => {
    const script = await scriptOf(odd);
    const { status, stdout, folder } = runExported(script);
    expect(script).toContain('\n# sim settle\n');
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
    expect(stdout).toContain('oc -n p get ns');
    expect(status).toBe(1);
  });

  test('holds the manifests that sim new prints, and writes no file outside its directory', async () => {
    const steps = [{ run: 'sim new workload web --replicas 3 | oc create -f -\nsleep 10ms' }];
    const { stdout, folder } = runExported(await scriptOf({ steps, files: { '../outside': 'x' } }));
    expect(stdout).toMatch(/kind: Deployment[^]*replicas: 3/);
    expect(existsSync(join(folder, 'outside'))).toBe(false);
  });

  test('is valid bash for every bundled scenario', async () => {
    const run = await simulate({ format: 1, cluster: 'empty' });
    for (const scenario of bundledNames().map((name) => bundledScenario(name)!)) {
      const input = await bashScript(scenario, { ...run, plan: resolve(scenario) });
      expect(spawnSync('bash', ['-n'], { input, encoding: 'utf8' }).stderr, scenario.title).toBe('');
      expect(input).not.toMatch(/^sim [^;&|\n]*$/m);
    }
  });
});

test('the summary has versions, steps, expected, actual and the link, and keeps text as text', async () => {
  const scenario: Scenario = {
    ...odd,
    versions: { openshift: '4.18' },
    steps: [...odd.steps!, { expect: 'echo seven', equals: 'six' }],
  };
  const summary = markdownSummary(scenario, await simulate(scenario), 'http://127.0.0.1/#format=1');
  const html = micromark(summary, { allowDangerousHtml: true });
  expect(html).toMatch(
    /OpenShift 4.18, Cluster API 1.8[^]*Steps[^]*oc annotate[^]*Expected[^]*six[^]*Actual[^]*broke[^]*seven/,
  );
  expect(html).toContain("<h2>&lt;b&gt;bold&lt;/b&gt; &quot;two&quot; 'one' `touch $MARK` $(touch $MARK)");
  expect(html.match(/<(?:a|b)\b[^>]*>/g)).toEqual(['<a href="http://127.0.0.1/#format=1">']);
});

test('the Playwright test gives back the title, the scenario and the verdicts as they were', async () => {
  const source = playwrightTest(odd, await simulate(odd))
    .replace(/^import .*/, '')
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
