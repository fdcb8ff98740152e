import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extract } from '../../../src/import/text/extract';
import { importSources } from '../../../src/import/import';
import { isWorthImporting } from '../../../src/import/must-gather';
import { objectsIn } from '../../../src/import/objects';
import { parseScenario, scenarioText } from '../../../src/scenario/parse';
import { BadInput } from '../../../src/scenario/problem';
import { fixture, play, playOk } from '../../support/play';
import { readdirSync } from 'node:fs';

const SAMPLES = readdirSync(new URL('../../fixtures/samples', import.meta.url));
const sample = (number: string) => {
  const name = SAMPLES.find((file) => file.startsWith(number))!;
  return { name, text: fixture(`samples/${name}`) };
};
const pasted = (text: string) => importSources([{ name: 'pasted', text }]);

/** Imports samples, runs the printed scenario, and then `commands`, whose outputs it returns. */
async function imported(numbers: string[], ...commands: string[]) {
  const { scenario, report } = await importSources(numbers.map(sample));
  const text = scenarioText(scenario);
  const read = parseScenario(text);
  const run = await playOk({ ...read, steps: [...read.steps!, ...commands] });
  const out = run.steps.slice(read.steps!.length).map(({ stdout }) => stdout.trim());
  return {
    scenario,
    text,
    report,
    run,
    out,
    types: run.world.cloud
      .instances()
      .filter(({ role }) => role !== 'control-plane')
      .map(({ type }) => type),
  };
}

const PHASES = 'sim settle; oc get machine.m -o jsonpath={.items[*].status.phase}';

describe('the samples', () => {
  test('a set from oc get runs, with none of its noise', async () => {
    const { text, types, out } = await imported(['01'], PHASES);
    expect([types, out]).toEqual([['m6i.xlarge', 'm6i.xlarge'], ['Running Running']]);
    expect(text).not.toMatch(/managedFields|resourceVersion/);
  });

  test('a must-gather keeps its Machines and their ages, and the marked one goes first', async () => {
    const { out } = await imported(
      ['02'],
      'sleep 1m; oc get machine --no-headers',
      'oc scale machineset otter-x4m9p-worker-eu-west-1a --replicas 1; sim settle; oc get machine -o name',
    );
    expect(out[0].split('\n').map((row) => row.split(/ +/)[1])).toEqual(['Running', 'Running', 'Running', 'Failed']);
    expect(out[0]).toMatch(/master-0 .* \d+d/);
    expect(out[1]).toMatch(/master-0\n.*8xv2k\n.*d5wjn$/);
  });

  test('Azure and GCP sets choose their platforms', async () => {
    const [azure, gcp] = [await imported(['03']), await imported(['04'])];
    expect([azure.scenario.platform, azure.types]).toEqual(['azure', Array(3).fill('Standard_D4s_v3')]);
    expect([gcp.scenario.platform, gcp.types]).toEqual(['gcp', []]);
    expect(gcp.report.assumed.join()).toMatch(/MachineAutoscaler batch-c, which is missing/);
  });

  test('clusterctl output gives its workers, and names what it skips and supplies', async () => {
    const [old, current] = [await imported(['05']), await imported(['06'])];
    expect([old.types, current.types]).toEqual([Array(4).fill('m5.large'), Array(4).fill('m5.large')]);
    expect(old.report.skipped.map((line) => line.split(' ')[0])).toEqual([
      'AWSCluster',
      'ClusterResourceSet',
      'ConfigMap',
    ]);
    expect(current.report.assumed.join()).toMatch(/Cluster finch is referred to.*KubeadmConfigTemplate finch-md-0/);
  });

  test('an autoscaler scales its set from 2 to 4, and alone says that the set is missing', async () => {
    const { out } = await imported(['01', '07'], 'sleep 8m; oc get machineset -o jsonpath={.items[0].spec.replicas}');
    expect(out).toEqual(['4']);
    expect((await importSources([sample('07')])).report.assumed.join()).toMatch(
      /heron-7k2qd-worker-us-east-2a, which is missing/,
    );
  });

  test("a hosted cluster gives its pools, and never its Secret's data", async () => {
    const { scenario, text, types, report } = await imported(['08']);
    expect([scenario.cluster, scenario.versions, types]).toEqual([
      'hypershift',
      { openshift: '4.22.3' },
      ['m5.large', 'm5.large'],
    ]);
    expect(text).not.toContain('eyJhdXRocyI6e319');
    expect(report.skipped.join()).toMatch(/Namespace clusters.*Secret marten-pull-secret/);
  });

  test('a health check and a budget apply to an imported set', async () => {
    const { out, report } = await imported(['01', '09', '10'], 'sim settle; oc get mhc,pdb -A --no-headers');
    expect(out[0]).toMatch(/workers-2a +40% +2 +2\n.*checkout +2 +N\/A +0/);
    expect(report.skipped.join()).toContain('Service checkout');
  });

  test('a migrated set gets its counterpart, and one instance', async () => {
    const { types, out } = await imported(['11'], 'sim settle; oc get machineset.c -A -o name');
    expect(types).toEqual(['c6i.2xlarge']);
    expect(out[0].split('\n')).toHaveLength(1);
  });

  test('a transcript runs its commands and none of its output', async () => {
    const { scenario, report, run, out } = await imported(['12']);
    expect([scenario.cluster, report.used, out]).toEqual([
      'openshift-tech-preview',
      ['16 commands.', '6 outputs to compare.'],
      [],
    ]);
    expect(run.steps.filter(({ exitCode }) => exitCode !== 0).map(({ command }) => command)).toEqual([
      expect.stringMatching(/^oc annotate machine \$MACHINE_1 /),
    ]);
    const [, ours] = /wren-c6d2h-repro-zp5vq is (\S+) here/.exec(report.assumed.join())!;
    expect(run.steps.find(({ command }) => command.includes('grep repro'))!.stdout).toMatch(
      new RegExp(`${ours} +Deleting`),
    );
    expect(report.assumed.join()).toMatch(/HostedCluster kestrel.*MachineSet wren-c6d2h-worker-us-east-2a/);
    expect(run.steps.findLast(({ command }) => / np /.test(command))!.stdout).toMatch(
      /kestrel-extra +kestrel +\d +True/,
    );
  });

  test('an edited copy loads beside its original, and its machines fail', async () => {
    const { out } = await imported(
      ['01', '13'],
      `oc scale machineset heron-7k2qd-badtype-us-east-2a --replicas 1; ${PHASES}`,
    );
    expect(out[0]).toMatch(/Failed Running Running$/);
  });
});

describe('text as people paste it', () => {
  const set = sample('03').text;

  test('CRLF, a byte-order mark, no-break spaces and indentation change nothing', async () => {
    const clean = (await pasted(set)).scenario;
    for (const text of [
      `\ufeff${set.replaceAll('\n', '\r\n')}`,
      set.replaceAll(' ', '\u00a0'),
      set.replace(/^/gm, '    '),
    ])
      expect((await pasted(text)).scenario).toEqual(clean);
  });

  test.each([
    [
      'Markdown',
      `Do not run \`oc delete machineset --all\`.\n\n\`\`\`yaml\n${set}\`\`\`\nThen:\n\`\`\`\noc create -f ms.yaml\noc scale machineset lynx-5vt8c-infra-westeurope2 \\\n  –replicas 1\n\`\`\`\nThanks!`,
    ],
    [
      'Jira',
      `h3. Steps\n{code:yaml}${set}{code}\n1. {{oc create -f ms.yaml}}\n2. oc scale machineset lynx-5vt8c-infra-westeurope2 --replicas 1\noc get hangs after that.`,
    ],
  ])('%s gives its manifest and commands, but not its prose', async (_, text) => {
    const { scenario, report } = await pasted(text);
    expect(report.used).toEqual(['1 MachineSet: lynx-5vt8c-infra-westeurope2.', '2 commands.']);
    expect((await playOk(scenario)).world.cloud.instances()).toHaveLength(1);
  });

  test('times in another zone, and spaces at the ends of lines, change nothing', async () => {
    const live = sample('04').text;
    expect((await pasted(live.replace('2026-04-01T15:20:03Z', '2026-04-01 20:50:03+0530'))).scenario).toEqual(
      (await pasted(live)).scenario,
    );
    const commands = (text: string) => extract({ name: 't', text }).map((piece) => piece.text);
    expect(commands(sample('12').text.replaceAll('\n', ' \n'))).toEqual(commands(sample('12').text));
  });

  test('a large List, which is read in parts, gives the same objects', () => {
    const { text } = sample('02');
    const objects = (padding: string) => objectsIn({ source: 's', line: 1, text: `${text}#${padding}\n` });
    expect(objects('x'.repeat(600_000))).toEqual(objects(''));
    expect(objects('')).toHaveLength(9);
  });

  test('a variable takes its default, and one with none gets a stand-in that is reported', async () => {
    expect(
      (await pasted(set.replace('replicas: 3', 'replicas: ${COUNT:=2}'))).scenario.files!['manifests.yaml'],
    ).toContain('replicas: 2');
    const { scenario, report } = await pasted(set.replace('replicas: 3', 'replicas: ${COUNT}'));
    expect(scenario.files!['manifests.yaml']).toContain('replicas: 1');
    expect(report.assumed.join()).toContain('${COUNT} has no value in the text, and is taken to be 1');
  });

  test('a manifest that the server refuses is reported with its causes', async () => {
    const { gaps, scenario } = await pasted(set.replace('replicas: 3', 'replicas: "3"'));
    expect(gaps[0].text).toMatch(/The set-up fails here: .*is invalid: spec.replicas: .*must be of type integer/);
    expect((await play(scenario)).ok).toBe(false);
  });

  test('a set that commands use but nothing creates is supplied', async () => {
    const { scenario } = await pasted('$ oc scale machineset prod-worker-a --replicas=2 -n openshift-machine-api\n');
    expect(
      (await playOk(scenario)).world.cloud.instances().filter(({ machine }) => machine.startsWith('prod-worker-a')),
    ).toHaveLength(2);
  });

  test("a dump of one of the playground's own sets opens in place of it", async () => {
    const { steps } = await playOk({ steps: ['oc get machineset demo-worker-us-east-2a -o yaml'] });
    const { scenario } = await pasted(steps[0].stdout);
    expect((await playOk(scenario)).world.cloud.instances()).toHaveLength(1);
  });

  test('credentials stay out of the scenario', async () => {
    const text =
      '$ oc login --token=hunter2hunter2\n$ oc create secret generic s --from-literal=p=hunter2\n$ oc apply -f - <<EOF\nkind: Secret\napiVersion: v1\nstringData: {p: hunter2}\nEOF\n$ oc get nodes';
    expect(JSON.stringify(await pasted(text))).not.toContain('hunter2');
  });

  test.each([
    [
      'Name:         workers\nNamespace:    default\nLabels:       <none>',
      /oc describe.*Paste .*the output of `oc get/,
    ],
    ['It is broken, please help.', /No manifest or command/],
    [set.replace('kind: MachineSet', 'kind: machineset'), /no kind "machineset". Write "MachineSet"/],
    [set.replace('kind: MachineSet', 'kind: Machine Set.'), /Write "MachineSet"/],
    [set.replace('machine.openshift.io/v1beta1', 'v1beta1'), /nothing simulates it under apiVersion v1beta1/],
    [Buffer.from(`\uFEFF${set}`, 'utf16le').toString(), /pasted is not UTF-8 text/],
    [set.replace('  deletePolicy', ' deletePolicy'), /line 1[01]: /],
    [set.replace('  deletePolicy:', 'Delete policy'), /line 1[01]: /],
  ])('what cannot be used says why (%#)', async (text, message) => {
    await expect(pasted(text)).rejects.toThrow(message);
  });

  test('damaged text is imported or refused, and never crashes', async () => {
    const damage = fc.tuple(
      fc.constantFrom('03', '04', '06', '09'),
      fc.nat(),
      fc.nat(60),
      fc.constantFrom('', '\n', ': ', '"', '- ', '{', '$ oc ', ' null\n', ' []\n', '\t', '`'),
    );
    const property = fc.asyncProperty(damage, async ([number, at, removed, added]) => {
      const { text } = sample(number);
      const cut = at % text.length;
      const outcome = await pasted(text.slice(0, cut) + added + text.slice(cut + removed)).catch((error) => error);
      expect(outcome instanceof BadInput || outcome.scenario?.format === 1, String(outcome.stack)).toBe(true);
    });
    await fc.assert(property, { seed: 6, numRuns: 40 });
    const transcript = sample('12').text;
    fc.assert(
      fc.property(fc.nat(transcript.length), fc.string(), (at, added) =>
        extract({ name: 't', text: transcript.slice(0, at) + added }).every(({ line }) => line >= 1),
      ),
      { seed: 6 },
    );
  });
});

test('of a must-gather, only the machine objects and Nodes are read', () => {
  const paths = [
    'mg/namespaces/openshift-machine-api/machine.openshift.io/machines/a.yaml',
    'mg/cluster-scoped-resources/core/nodes/n.yaml',
    'mine/SET.YAML',
    'mg/namespaces/x/core/secrets.yaml',
    'mg/namespaces/x/pods/p/logs/current.log',
  ];
  expect(paths.map(isWorthImporting)).toEqual([true, true, true, false, false]);
});

test('a pasted set that has lost its AMI still makes Machines, beside the default health check', async () => {
  const labels = { set: 'web', 'machine.openshift.io/cluster-api-cluster': 'wren' };
  const providerSpec = { value: { kind: 'AWSMachineProviderConfig', instanceType: 'm5.large' } };
  const paste = (kind: string, name: string, spec: object) =>
    JSON.stringify({
      apiVersion: 'machine.openshift.io/v1beta1',
      kind,
      metadata: { name, namespace: 'openshift-machine-api' },
      spec,
    });
  const sources = [
    paste('MachineSet', 'web', {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { providerSpec } },
    }),
    paste('MachineHealthCheck', 'machine-api-termination-handler', { selector: { matchLabels: { a: 'b' } } }),
  ];
  const { scenario } = await importSources(sources.map((text, at) => ({ name: `${at}.json`, text })));
  const running = { expect: 'oc get machine.m -l set=web -o jsonpath={..phase}', equals: 'Running', within: '6m' };
  await playOk({ ...scenario, steps: [...scenario.steps!, running] });
});
