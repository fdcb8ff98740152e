import { describe, expect, test } from 'vitest';
import { complete } from '../../../src/shell/complete';
import { play, playOk } from '../../support/play';

async function last(steps: any[], settings = {}) {
  return (await play({ cluster: 'empty', ...settings, steps })).steps.at(-1)!;
}

describe('a session', () => {
  test('keeps variables, arrays, functions, the directory and files', async () => {
    const step = await last([
      'A=1; export B=2; L=(x "y z"); declare -A M=([k]=v); f() { echo "f $1"; }; mkdir d; cd d; echo é > n',
      { expect: 'A=9; cd /' },
      'echo $A "${L[1]}" ${M[k]} $PWD; f 3; cat n; bash -c \'echo $B\'',
    ]);
    expect(step.stdout).toBe('1 y z v /home/user/d\nf 3\né\n2\n');
  });

  test('stops at the first failure, and keeps what came before', async () => {
    const run = await play({ cluster: 'empty', steps: ['A=1; false; A=2', 'echo $A'] });
    expect(run.steps.map(({ exitCode, stdout }) => [exitCode, stdout])).toEqual([
      [1, ''],
      [0, '1\n'],
    ]);
  });

  test.each([
    ['sleep 1h 30', 3_630_000, 0],
    ['oc create ns a; oc get ns', 100, 0],
    ['oc wait ns default --for=delete', 3_600_000, 1],
    ["timeout 1m bash -c 'while true; do sleep 7; done'", 60_000, 124],
    ['echo 90 | timeout 1m xargs sleep', 60_000, 124],
    ['timeout 1m oc get ns -w', 60_000, 124],
  ])('%s takes its simulated time', async (script, endMs, exitCode) => {
    expect(await last([script])).toMatchObject({ endMs, exitCode });
  });

  test.each([
    ["timeout 1m bash -c 'while true; do echo a; sleep 25; done; echo b'", 'a\na\na\n'],
    ["timeout 1m bash -c 'oc get ns x || echo $?; oc wait ns default --for=delete; echo b'", '1\n'],
    ['timeout 1m oc get ns default -w -o name', 'namespace/default\n'],
  ])('%s keeps what it printed in time', async (script, stdout) => {
    expect(await last([script])).toMatchObject({ stdout, exitCode: 124, endMs: 60_000 });
  });

  test('goes on after a timeout', async () => {
    expect((await last(['timeout 5 sleep 9 || echo $?; echo on'])).stdout).toBe('124\non\n');
  });

  test.each([
    ['true\nsleep 1 &', /line 2.*actions/],
    ['echo $RANDOM', /RANDOM.*fixed name/],
    ['echo $((SECONDS + 1))', /date \+%s/],
    ["bash -c 'echo $RANDOM'", /RANDOM/],
    ["eval 'echo $RANDOM'", /RANDOM/],
    ["printf '%(%s)T' -1", /real clock/],
    ["awk 'BEGIN { print rand() }'", /replayed/],
    ['ls -la', /no times/],
    ['watch oc get nodes', /oc get -w/],
    ['true\nif true; then\nfi fi', /syntax error.*3/],
    ['oc debug x', /unknown command "debug"/],
    ['oc get nodes --colour', /unknown flag: --colour/],
    ['sim hold nobody', /capi-machineset/],
    ['sim check nothing', /surge-exceeded/],
    ["echo 'a: &x [*x]' | oc create -f -", /STDIN.*line 1.*alias/],
    ["printf 'a: 1\\n b: [\\n' | oc create -f -", /error parsing STDIN.*line \d/],
  ])('refuses %s', async (script, message) => {
    const { exitCode, stderr } = await last([script]);
    expect(stderr).toMatch(message);
    expect(exitCode).not.toBe(0);
  });

  test.each(['oc create ns a', 'sleep 1', 'sim hold all'])('an expectation cannot run %s', async (script) => {
    expect(await last([{ expect: script }])).toMatchObject({ held: false, endMs: 0 });
  });

  test.each([
    ['while true; do :; done', /commands/],
    ['sim new machineset a --replicas 1000000 | oc create -f -', /machines/],
  ])('ends the run at a limit: %s', async (script, limit) => {
    expect((await play({ cluster: 'empty', steps: [script] })).limit).toMatch(limit);
  });
});

test.each([
  ['sleep 90; date -u +%FT%TZ; date -d "5 minutes ago" +%R', '2026-01-01T00:01:30Z\n23:56\n'],
  ["printf 'b 10\\nB 9\\na 9\\n' | sort -k2n", 'B 9\na 9\nb 10\n'],
  ["echo 'x: ${N:=3} $HOME' | envsubst", 'x: 3 /home/user\n'],
  ["echo 'a: {b: 1}' | yq '.a.c.d = \"yes\"'", 'a: {b: 1, c: {d: yes}}\n'],
  ['echo a b | xargs -P 4 -n1 echo; mktemp', 'a\nb\n/tmp/tmp.0000000001\n'],
  ['oc create cm a --from-literal=k=é >/dev/null; oc get cm a -o json | jq -r .data.k', 'é\n'],
])('%s', async (script, stdout) => {
  expect(await last([script])).toMatchObject({ stdout, stderr: '' });
});

test.each([
  ['.s.m.l = {}', { s: { m: { l: {} } } }],
  ['.s["a/b"].n += 2 | .s."c" //= .i[0].a', { s: { 'a/b': { n: 2 }, c: 1 } }],
  [
    '.i[].m.x = 1',
    {
      i: [
        { a: 1, m: { x: 1 } },
        { a: 2, m: { x: 1 } },
      ],
    },
  ],
  ['(.i[] | select(.a == 2)).a |= . * 5', { i: [{ a: 1 }, { a: 10 }] }],
  ['.i |= map(.a = if .a == 1 then "x=y" else 0 end)', { i: [{ a: 'x=y' }, { a: 0 }] }],
  ['del(.i[].x.y, .i[].a, .s.q)', { i: [{}, {}] }],
  ['del(.i[] | select(.a == 1))', { i: [{ a: 2 }] }],
])('jq assigns as jq does: %s', async (filter, changed) => {
  const input = { s: {}, i: [{ a: 1 }, { a: 2 }] };
  const { stdout, stderr } = await last([`echo '${JSON.stringify(input)}' | jq '${filter}'`]);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual({ ...input, ...changed });
});

test.each([
  ['cluster-api', 'aws', '4.18', 'machinedeployment', ''],
  ['cluster-api', 'gcp', 'main', 'machineset', ''],
  ['openshift', 'azure', 'main', 'machineset', ''],
  ['hypershift', 'aws', 'main', 'nodepool', '--context hosted'],
])('sim new makes Nodes on %s, %s, %s', async (cluster, platform, openshift, sort, context) => {
  const count = `oc ${context} get nodes -o name | wc -l`;
  const { steps, trace } = await playOk({
    cluster,
    platform,
    versions: { openshift },
    steps: [count, `sim new ${sort} web --replicas 2 | oc create -f -; sim settle`, count],
  });
  expect(Number(steps[2]!.stdout) - Number(steps[0]!.stdout)).toBe(2);
  expect([...trace.notices]).toEqual([]);
});

describe('on a running cluster', () => {
  const SET =
    'sim new machineset web | oc create -f -; sim settle; M=$(oc get machine -o name); N=$(oc get $M -o jsonpath={.status.nodeRef.name})';
  const READY = `oc get node $N -o jsonpath='{.status.conditions[?(@.type=="Ready")].status}'`;
  const after = (...steps: any[]) => playOk({ cluster: 'cluster-api', steps: [SET, ...steps] });

  test('faults take effect, and end', () =>
    after(
      'sim node $M not-ready --for 1m',
      { expect: READY, equals: 'False' },
      { expect: READY, equals: 'True', within: '1m' },
      'sim instance stop $M',
      { expect: READY, equals: 'Unknown', within: '51s' },
      'sim clear',
      { expect: READY, equals: 'True', within: '4m' },
      'sim hold capi-machineset; oc scale ms web --replicas 2; sleep 1m',
      { expect: 'oc get machine -o name | wc -l', equals: '1' },
      'sim fail join; sim step capi-machineset web',
      { expect: 'oc get machine -o name | wc -l', equals: '2' },
      { expect: 'oc get node -o name | wc -l', equals: '2', throughout: '5m' },
    ));

  test('a lagging or disturbed controller acts late', () =>
    after(
      'sim lag capi-machineset --kind MachineSet --by 30s --for 1m; oc scale ms web --replicas 2',
      { expect: 'oc get machine -o name | wc -l', equals: '1', throughout: '29s' },
      { expect: 'oc get machine -o name | wc -l', equals: '2', within: '2s' },
      'sim settle; sim write capi-machineset --nth 1 --delay 20s; oc scale ms web --replicas 3',
      { expect: 'oc get machine -o name | wc -l', equals: '2', throughout: '19s' },
      'sim restart capi-machineset',
      { expect: 'oc get machine -o name | wc -l', equals: '3', within: '1s' },
    ));

  test('a drain waits for a disruption budget', () =>
    after(
      'sim new workload app | oc create -f -; oc create pdb app --selector app=app --min-available 1; sim settle',
      { run: 'oc adm drain $N --ignore-daemonsets --timeout 12s', mayFail: true },
      { expect: 'oc get pods --field-selector spec.nodeName=$N -o name | wc -l', equals: '1' },
      'oc delete pdb app; oc drain $N --ignore-daemonsets',
      { expect: 'oc get pods --field-selector spec.nodeName=$N -o name', equals: '' },
    ));

  test('edit, watch, describe and logs', async () => {
    const { steps } = await after(
      `KUBE_EDITOR="sed -i 's/replicas: 1/replicas: 2/'" oc edit ms web; oc get machine -w`,
      'oc describe ms web',
      'oc logs deploy/capi-controller-manager',
      { run: 'sim new workload app | oc create -f -; oc logs deploy/app', mayFail: true },
    );
    expect(steps[4]!.stderr).toContain('"app" is a workload, and its pods have no logs here');
    expect(steps[1]!.stdout).toMatch(/edited\n[^]*Provision[^]*Running/);
    expect(steps[2]!.stdout).toMatch(/^ {2}Replicas: +2$/m);
    expect(steps[3]!.stdout).toMatch(/capi-machineset\] web: /);
  });

  test('a saved cluster loads as it stood', async () => {
    const saved = (await after('oc get awsmachinetemplate,ms,machine,awsmachine -o yaml')).steps[1]!.stdout;
    await playOk({
      cluster: 'cluster-api',
      files: { 'saved.yaml': `\uFEFF${saved.replaceAll('\n', '\r\n').replaceAll('  ', '\u00A0 ')}` },
      steps: [
        'sim load -f saved.yaml',
        { expect: 'oc get machine -o jsonpath={..phase}', equals: 'Running', throughout: '1m' },
      ],
    });
  });

  test.each(['{"conditions":"x"}', '{"conditions":[null]}', '{"nodeRef":3}', '7'])(
    'refuses the status %s',
    async (status) => {
      const step = await last([SET, `oc patch $M --subresource status --type merge -p '{"status":${status}}'`], {
        cluster: 'cluster-api',
      });
      expect(step.stderr).toMatch(/is invalid/);
    },
  );

  test('completes verbs, flags and names', async () => {
    const { world } = await after();
    const ending = (line: string) => complete(line, { world, objects: world.api.truth });
    expect(ending('oc -n default sca')).toEqual(['scale']);
    expect(ending('oc scale ms web --repl')).toEqual(['--replicas']);
    expect(ending('true; oc get ms ')).toEqual(['web']);
    expect(ending('sim hold capi-machined')).toEqual(['capi-machinedeployment']);
    expect(ending('sim fail ')).toEqual(['join', 'launch']);
    expect(ending('sim instance --for 5m st')).toEqual(['start', 'stop']);
    expect(ending('sim instance stop ')).toEqual([expect.stringMatching(/^web-/)]);
    expect(ending('sim fail join --machine ')).toEqual(ending('sim instance stop '));
    expect(ending('sim new n')).toEqual(['nodepool']);
    expect(ending('sim node a not')).toEqual(['not-ready']);
    expect(ending('sim lag scheduler --kind MachineDe')).toEqual(['MachineDeployment']);
    expect(ending('oc config use-context m')).toEqual(['management']);
    expect(ending('oc get ms -n kube')).toEqual(['kube-system']);
    expect(ending('oc get ms -o y')).toEqual(['yaml']);
  });
});

test('each context has its own objects and namespace', async () => {
  const script =
    'oc config use-context demo; oc project -q; oc create cm a; oc --context hosted get cm a -o name; oc --context management get cm a -n default';
  const { stdout, stderr } = await last([script], { cluster: 'hypershift' });
  expect(stdout).toBe('Switched to context "demo".\ndefault\nconfigmap/a created\nconfigmap/a\n');
  expect(stderr).toMatch(/NotFound/);
});

test.each(['aws', 'azure', 'gcp'])('sim new gives a pool the platform of its HostedCluster on %s', async (platform) => {
  const script =
    "sim new nodepool a | oc create -f - >/dev/null; oc get hostedcluster,nodepool -o jsonpath='{.items[*].spec.platform.type}'";
  expect((await last([script], { cluster: 'hypershift', platform })).stdout.toLowerCase()).toBe(
    `${platform} ${platform}`,
  );
});
