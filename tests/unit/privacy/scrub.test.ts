import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scrub } from '../../../src/import/scrub/scrub';
import { bundledNames, bundledScenario } from '../../../src/scenario/bundled';
import type { Scenario } from '../../../src/scenario/format';
import { simulate, type Run } from '../../../src/scenario/simulate';
import { typedValues } from '../../../src/ui/share/share.query';
import type { RunContext } from '../../../src/ui/worker/context';
import { fixture } from '../../support/play';
import { sampled } from '../../support/seeded';

const ofScript = (run: string, rest: Partial<Scenario> = {}): Scenario => ({ format: 1, steps: [{ run }], ...rest });
const scrubbed = (run: string) => scrub(ofScript(run)).scenario.steps![0]!.run!;
const scrubbedTodo = (todo: string) => scrub({ format: 1, steps: [{ todo }] }).scenario.steps![0]!.todo;

/** When each machine, Node and pod came and went, and how each step ended. Names follow their template's hash. */
function story({ trace, steps, ok }: Run) {
  const lives = trace.writes.filter(
    ({ verb, object }) => verb !== 'update' && /^(Machine|Node|Pod)$/.test(object.kind),
  );
  return {
    ok,
    steps: steps.map(({ exitCode, held, endMs }) => ({ exitCode, held, endMs })),
    lives: lives.map(({ atMs, verb, object }) => `${atMs} ${verb} ${object.kind}`),
  };
}

async function expectSameRun(original: Scenario) {
  const { scenario } = scrub(original);
  expect(scrub(scenario)).toEqual({ scenario, notes: [] });
  const run = await simulate(original);
  expect(story(await simulate(scenario))).toEqual(story(run));
  return { run, text: JSON.stringify(scenario) };
}

describe('scrubbing changes no run, and nothing the second time', () => {
  const code = ({ files, env, steps, actions }: Scenario) => [
    files,
    env,
    actions,
    steps?.map(({ run, expect, equals, matches }) => [run, expect, equals, matches]),
  ];
  test.each(sampled(bundledNames(), 3))('%s', async (name) => {
    const original = bundledScenario(name)!;
    const { scenario } = scrub(original);
    expect(scrub(scenario).scenario).toEqual(scenario);
    // The same code gives the same run, so only the others are run.
    if (JSON.stringify(code(scenario)) !== JSON.stringify(code(original))) await expectSameRun(original);
  });

  const SAMPLES = readdirSync(new URL('../../fixtures/samples', import.meta.url));
  test.each([
    ['01', 'sim load', 'openshift'],
    ['02', 'sim load', 'openshift'],
    ['03', 'oc create', 'openshift'],
    ['04', 'oc create', 'openshift'],
    ['05', 'oc create', 'cluster-api'],
    ['07', 'oc create', 'openshift'],
    ['08', 'oc apply', 'hypershift'],
    ['09', 'oc create', 'openshift'],
    ['10', 'oc create', 'openshift'],
    ['11', 'sim load', 'openshift-tech-preview'],
  ] as const)('sample %s', async (number, verb, cluster) => {
    const files = { f: fixture(`samples/${SAMPLES.find((name) => name.startsWith(number))}`) };
    const { run } = await expectSameRun(
      ofScript(`oc create ns shop; oc create ns scale-test; ${verb} -f f; sleep 20m`, { files, cluster, settle: '1s' }),
    );
    expect(run.steps[0]).toMatchObject({ exitCode: 0 });
  });

  test.each([
    `N=kestrel; SIZE=c5.large; sim new machineset $N-a --instance-type "$SIZE" | oc create -f -; oc get machineset.m kestrel-a`,
    `oc get machineset.m demo-worker-us-east-2a -ojson | jq --arg n osprey '.metadata={name:$n} | .spec.replicas=2 | .metadata.annotations.note="quince"' | sed 's/demo-worker-us-east-2a/osprey/g; s/m6i.xlarge/r5.large/' | oc create -f -`,
    `P='{"spec":{"replicas":2,"template":{"metadata":{"annotations":{"a.example/b":"quince jam"}}}}}'; oc patch machineset.m demo-worker-us-east-2a --type merge -p "$P"`,
    `printf '{"spec":{"replicas":%s}}' 3 > p.json; oc patch machineset.m demo-worker-us-east-2a --type=merge --patch-file p.json`,
    `for z in a b; do oc annotate machineset.m demo-worker-us-east-2$z pear/owner=quince; done; test "$(oc get machineset.m -o yaml | grep -c 'pear/owner: quince')" = 2`,
    `oc label node --all tier=gold note=quince; oc get nodes -ltier=gold -oname | head -1 | xargs oc adm cordon`,
    `echo b3NwcmV5 | base64 -d > name; sim new machineset $(cat name) | oc create -f -; echo quince | base64 > other`,
    `grow() { oc scale machineset.m "$1" --replicas=$((1000-998)); }; grow demo-worker-us-east-2b`,
    `oc create job tally --image=quince/tools -- sh -c 'login quince && sleep 1234; exit 3'; sleep 1h`,
    `export NAME=osprey KEY=quince; cat > t <<'EOF'\nkind: ConfigMap\napiVersion: v1\nmetadata: {name: "\${NAME}"}\ndata: {k: "\${KEY}"}\nEOF\nenvsubst < t | oc create -f -; oc get cm osprey`,
    `KUBE_EDITOR="sed -i 's/replicas: 1/replicas: 2/'" oc edit machineset.m demo-worker-us-east-2c`,
  ])('%s', async (script) => {
    const { run, text } = await expectSameRun(ofScript(script, { settle: '5m' }));
    expect(run.steps[0]).toMatchObject({ exitCode: 0 });
    expect(text).not.toContain('quince');
  });

  test('a change of a hidden field rolls the machines, and writing the same value again does not', async () => {
    const patch = (proxy: string) =>
      `oc patch hc demo --type=merge -p '{"spec":{"configuration":{"proxy":{"httpProxy":"http://kim:${proxy}@proxy.corp:3128"}}}}'; sim settle`;
    const steps = [
      'sim new nodepool a --replicas 1 | oc create -f -; sim settle',
      ...['quince', 'quince', 'medlar'].map(patch),
    ];
    const { scenario } = scrub({ format: 1, cluster: 'hypershift', steps: steps.map((run) => ({ run })) });
    expect(JSON.stringify(scenario)).not.toMatch(/kim|quince|medlar|corp/);
    expect(story(await simulate(scenario)).lives.filter((line) => line.includes('create Machine'))).toHaveLength(3);
  });
});

describe('placeholders', () => {
  test.each([
    ['111122223333', '999000000001'],
    ['arn:aws:iam::111122223333:role/kim', 'arn:aws:iam::999000000000:redacted0001'],
    ['https://kim:pw@proxy.corp:3128/a?b=c', 'https://redacted0001.example'],
    ['kim.lee@corp.io', 'redacted0001@example.com'],
    ['10.4.15.23', '198.18.0.1'],
    ['ami-0ca75c98c070e44a5', 'ami-00000000000000001'],
    ['9573164a-9eeb-4203-b0f2-b5d2a7977bac', '00000000-0000-4000-8000-000000000001'],
    ['W2RlZmF1bHRd/Cm+hd3=', btoa('redacted0001')],
    ['correct horse battery staple', 'redacted0001'],
    ['a!7$q#2', 'redacted0001'],
    ['пароль', 'redacted0001'],
  ])('%s becomes %s, each time', (value, placeholder) => {
    const script = (text: string) => `A='${text}'\nB='${text}'`;
    expect(scrubbed(script(value))).toBe(script(placeholder));
    expect(scrubbed(script(placeholder))).toBe(script(placeholder));
  });

  test('one that is there already is not given out again', () => {
    expect(scrubbed('A=redacted0001 B=quince')).toBe('A=redacted0001 B=redacted0002');
  });

  test('a provider id keeps its machine and loses its account', () => {
    const patch = (id: string) => `oc patch machine vm-a -p '{"spec":{"providerID":"${id}"}}'`;
    expect(scrubbed(patch('gce://acme-prod-4711/us-central1-a/vm-a'))).toBe(
      patch('gce://redacted0001/us-central1-a/vm-a'),
    );
    const azure = (subscription: string, group: string) =>
      patch(
        `azure:///subscriptions/${subscription}/resourceGroups/${group}/providers/Microsoft.Compute/virtualMachines/vm-a`,
      );
    expect(scrubbed(azure('9573164a-9eeb-4203-b0f2-b5d2a7977bac', 'acme-rg'))).toBe(
      azure('00000000-0000-4000-8000-000000000001', 'redacted0002'),
    );
  });

  test('a script keeps its layout', () => {
    expect(scrubbed('# as kim told me\noc get nodes \\\n  --token sha256~abcDEF -o wide # or quince')).toBe(
      '# redacted0001\noc get nodes \\\n  --token redacted0002 -o wide # redacted0003',
    );
  });
});

test('sharing lists what the user typed and nothing reads, but nothing that is bundled or was scrubbed', () => {
  const listed = (scenario: Scenario) => typedValues({ scenario } as RunContext);
  const lesson = bundledScenario('drain-blocked-by-budget')!;
  const actions = [{ at: '1m', run: "oc scale machineset web --replicas 2 --token 'horse battery'; PW=sunshine" }];
  expect(listed(lesson)).toEqual([]);
  expect(listed({ ...lesson, actions })).toEqual(['horse battery', 'sunshine']);
  expect(listed(scrub({ format: 1, actions }).scenario)).toEqual([]);
});

describe('prose', () => {
  test('a step that was not understood loses the quoted arguments of a command, and keeps a sentence', () => {
    const scrubbed = (todo: string) => scrub({ format: 1, steps: [{ todo }] }).scenario.steps![0].todo;
    for (const command of [`bash -c "oc label node a='X'"`, `curl -H 'Authorization: X'`, `A=1 ./prepare.sh # X`])
      expect(scrubbed(command.replace('X', 'purple horse winter'))).not.toMatch(/purple|horse|winter/);
    for (const sentence of ['Press "Go away" and wait', "wait until the customer's morning"])
      expect(scrubbed(sentence)).toBe(sentence);
  });

  test.each([
    'Wait until the nodepool condition UpdatingPlatformMachineTemplate is True, then wait until it is False.',
    'Install an Azure cluster with featureSet TechPreviewNoUpgrade',
    'Copy a worker machineset, set replicas=0 and an invalid instanceType in us-east-2b (m6i.2xlarge, 4.18.21)',
    "Rotate the pull secret and check that the token is refreshed. It doesn't reboot.",
    'Annotate the newer machine with machine.openshift.io/delete-machine=true',
  ])('stays readable: %s', (todo) => expect(scrubbedTodo(todo)).toBe(todo));

  test.each([
    ['Log in with password sunshine and scale it', 'Log in with password redacted0001 and scale it'],
    ['The passphrase is correct horse battery staple.', 'The passphrase is redacted0001.'],
    ['Use the key: dragon', 'Use the key: redacted0001'],
    ['Ask kim@corp.io about account 111122223333', 'Ask redacted0001@example.com about account 999000000002'],
    ['Open https://corp.io/a?t=1, or ssh to 10.4.15.23.', 'Open https://redacted0001.example, or ssh to 198.18.0.2.'],
    ['Set it to Tr0ub4dor&3 or table-horse-window', 'Set it to redacted0001 or redacted0002'],
    ['curl -u admin:monkey -p dragon', 'curl -u admin:redacted0001 -p redacted0002'],
  ])('loses what is private: %s', (todo, expected) => {
    expect(scrubbedTodo(todo)).toBe(expected);
    expect(scrubbedTodo(expected)).toBe(expected);
  });
});

test('run, process, rollout, explain and templates work as before, without their unread values', async () => {
  const template = `apiVersion: template.openshift.io/v1
kind: Template
metadata: {name: load}
labels: {suite: scaling}
parameters:
- {name: NAME, required: true, description: Ask hunter2}
- {name: COUNT, value: "1"}
- {name: CPU}
- {name: DB_PASS, value: hunter2}
- {name: NONCE, generate: expression, from: "n[a-z0-9]{5}"}
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: "\${NAME}"}
  spec:
    replicas: \${{COUNT}}
    selector: {matchLabels: {app: "\${NAME}"}}
    template:
      metadata: {labels: {app: "\${NAME}", nonce: "\${NONCE}"}}
      spec:
        containers:
        - {name: c, image: pause, env: [{name: P, value: "\${DB_PASS}"}], resources: {requests: {cpu: "\${CPU}"}}}
`;
  const files = {
    'load.yaml': template,
    'load.env': 'export CPU="1250m"\nCOUNT=4\n',
    'names.tmpl': '{{range $pod := .items}}{{if exists $pod "spec" "nodeName"}}{{slice $pod.kind 0 1}}{{end}}{{end}}',
  };
  const steps = [
    { run: 'oc process -f load.yaml -p NAME=finch -pDB_PASS=xk29vmq7 --param-file load.env | oc create -f -' },
    { run: 'oc create -f load.yaml; oc process load NAME=wren CPU=100m | oc create -f -' },
    { run: 'oc rollout status deploy/finch --timeout=5m; oc rollout restart deploy finch; sim settle' },
    { run: 'oc rollout undo deploy/finch --to-revision=1; oc rollout history deploy/finch; sim settle' },
    { run: 'oc run brief --image=quay.io/lark/tool:7 --restart=Never --env=DB_PASS=xk29vmq7 -l sort=lark7 sleep 4321' },
    { expect: `oc get pod -l sort=lark7 -o go-template='{{len .items | printf "%03d"}}{{"\\n"}}'`, equals: '001' },
    { run: 'oc wait pod/brief --for=jsonpath={.status.phase}=Succeeded --timeout=2h' },
    { expect: 'oc get pod -o go-template-file=names.tmpl | wc -c', equals: '6' },
    { run: 'oc explain machineset.spec.deletePolicy --api-version=machine.openshift.io/v1beta1; oc whoami' },
  ];
  const { run, text } = await expectSameRun({ format: 1, files, steps });
  expect(run.ok).toBe(true);
  expect(text).not.toMatch(/hunter2|xk29vmq7|lark\/tool/);
  expect(text).toMatch(/--env=DB_PASS=redacted\d+ /);
});
