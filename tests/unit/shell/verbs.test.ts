import { describe, expect, test } from 'vitest';
import { complete } from '../../../src/shell/complete';
import { play, playOk } from '../../support/play';

// What kubectl alone decides is in transcripts.test.ts. These need running controllers, or follow oc's source.

async function last(steps: any[], settings = {}) {
  const run = await play({ ...settings, steps });
  expect(run.steps.slice(0, -1).map(({ stderr }) => stderr)).toEqual(steps.slice(1).map(() => ''));
  return run.steps.at(-1)!;
}

const WEB = 'sim new workload web --replicas 2 | oc create -f -; sim settle';
const TOO_BIG = 'oc set resources deploy/web --requests=cpu=100';

function workload(kind: string, more = '') {
  const template = 'template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: c}]}}';
  return `echo '{apiVersion: apps/v1, kind: ${kind}, metadata: {name: w}, spec: {${more} selector: {matchLabels: {a: b}}, ${template}}}' | oc create -f -; sim settle`;
}

describe('set and create', () => {
  test('set image and set env change the template, and say nothing when it stays the same', async () => {
    const step = await last(
      [
        'oc create deployment web --image=a; oc set env deploy/web A=1 B=2 C=3',
        `oc set image deploy/web a=b; oc set image deploy web '*=b'; oc set env deploy/web A=x=y B-
         oc get deploy web -o jsonpath='{..containers[0].image} {..env[*].value}'; oc set image deploy/web z=b`,
      ],
      { cluster: 'empty' },
    );
    expect(step.stdout).toBe('deployment.apps/web image updated\ndeployment.apps/web env updated\nb x=y 3');
    expect(step.stderr).toBe('error: unable to find container named "z"\n');
  });

  test("a CronJob's pods get the default class, and the image that was set", async () => {
    const step = await last(
      [
        'oc create priorityclass low --value=-5 --global-default --preemption-policy Never',
        "oc create cronjob tick --image=a --schedule='*/5 * * * *'; oc set image cronjob/tick tick=b; sleep 6m",
        "oc get pods -o jsonpath='{..spec.priority} {..preemptionPolicy} {..restartPolicy} {..containers[0].image}'",
      ],
      { cluster: 'empty' },
    );
    expect(step.stdout).toBe('-5 Never OnFailure b');
  });
});

describe('diff', () => {
  const EMPTY = { cluster: 'empty' };
  const map = (data: string) => `echo '{apiVersion: v1, kind: ConfigMap, metadata: {name: m}, data: {${data}}}'`;
  const changes = (stdout: string) => stdout.split('\n').filter((line) => /^[-+] |^@@/.test(line));

  test('shows what apply would change, keeps what others set, and stores nothing', async () => {
    const { steps } = await play({
      ...EMPTY,
      steps: [
        `${map('a: x, b: x')} | oc apply -f -; oc patch cm m -p '{"data":{"c":"x"}}'`,
        `${map('a: z')} | oc diff -f -`,
        `${map('a: x, b: x')} | oc diff -f -`,
      ],
    });
    expect(steps[1].stdout).toMatch(/^diff -u -N \S+LIVE\S+\/v1\.ConfigMap\.openshift-machine-api\.m \S+MERGED/);
    expect(changes(steps[1].stdout)).toEqual(['@@ -1,7 +1,6 @@', '-  a: x', '-  b: x', '+  a: z']);
    expect([steps[1].exitCode, steps[2].exitCode, steps[2].stdout]).toEqual([1, 0, '']);
  });

  test('shows a new object whole, and none of the data of a Secret', async () => {
    const secret = (value: string) => `oc create secret generic s --from-literal=a=${value} --from-literal=b=1`;
    const diff = `${secret('2')} --dry-run=client -o yaml | oc diff -f -`;
    const { steps } = await play({ ...EMPTY, steps: [diff, secret('1'), diff] });
    expect(steps[0].stdout).toMatch(/^@@ -0,0 \+1,\d+ @@\n\+apiVersion: v1\n\+data:\n\+ {2}a: .\*\*\*.\n/m);
    expect(changes(steps[2].stdout).slice(1)).toEqual(['-  a: "*** (before)"', '+  a: "*** (after)"']);
  });

  test('exits with 2 on any error', async () => {
    const steps = [
      'oc diff -f none.yaml',
      'oc diff --nonsense',
      'echo a: b | oc diff -f -',
      `${map('a: 1')} | oc diff -f -`,
    ];
    const run = await play({ ...EMPTY, steps });
    expect(run.steps.map(({ exitCode, stdout }) => [exitCode, stdout])).toEqual(steps.map(() => [2, '']));
  });
});

test('create quota stores its limits, and a notice says that they do nothing', async () => {
  const { steps, trace } = await play({
    cluster: 'empty',
    steps: [
      'oc create quota q --hard=cpu=0.5,memory=1024Mi --scopes=NotTerminating; oc get quota q -o jsonpath={.spec}',
      'oc create resourcequota r --hard=cpu',
    ],
  });
  expect(steps[0].stdout).toBe(
    'resourcequota/q created\n{"hard":{"cpu":"500m","memory":"1Gi"},"scopes":["NotTerminating"]}',
  );
  expect(steps[1].stderr).toBe('error: Invalid argument syntax cpu, expected <resource>=<value>\n');
  expect([...trace.notices].join()).toMatch(/ResourceQuota/);
});

describe('rollout', () => {
  test('status waits until a restart has replaced every pod', async () => {
    const slow = `oc patch deploy web -p '{"spec":{"template":{"spec":{"containers":[{"name":"pause","readinessProbe":{"initialDelaySeconds":400}}]}}}}'`;
    const step = await last([
      WEB,
      `${slow}; sim settle`,
      'oc rollout restart deploy/web; oc rollout status deploy/web',
    ]);
    expect(step.stdout).toMatch(
      /restarted\n[^]*: 1 out of 2 new[^]*: 1 old replicas[^]*"web" successfully rolled out\n$/,
    );
    // Longer than the progress deadline, which each new pod puts off.
    expect(Math.round((step.endMs - step.atMs) / 10_000)).toBe(80);
  });

  test.each([
    [TOO_BIG, '', 'deployment "web" exceeded its progress deadline', 601],
    [`${TOO_BIG}; sleep 4m`, '', 'deployment "web" exceeded its progress deadline', 361],
    [`${TOO_BIG}; sleep 1h`, '-w=false', 'deployment "web" exceeded its progress deadline', 0],
    [TOO_BIG, '--timeout=90s', 'timed out waiting for the condition', 90],
    ['oc scale deploy/web --replicas 40', '', 'timed out waiting for the condition', 3600],
    [`${TOO_BIG}; oc rollout pause deploy/web`, '', 'timed out waiting for the condition', 3600],
  ])('after %s, status %s fails', async (change, flags, problem, seconds) => {
    const { stderr, exitCode, atMs, endMs } = await last([WEB, change, `oc rollout status deploy/web ${flags}`]);
    expect([stderr, exitCode, Math.round((endMs - atMs) / 1000)]).toEqual([`error: ${problem}\n`, 1, seconds]);
  });

  test('undo ends a stuck rollout, and an expectation looks once', () =>
    playOk({
      steps: [
        `${WEB}; ${TOO_BIG}; sleep 20m`,
        { expect: '! oc rollout status deploy/web' },
        'oc rollout undo deploy/web',
        { expect: 'oc rollout status deploy/web --revision=3', within: '2m' },
      ],
    }));

  test.each([
    ['DaemonSet', '', /^daemon set "w" successfully rolled out$/],
    ['StatefulSet', 'replicas: 2,', /^partitioned roll out complete: 2 new pods have been updated...$/],
    [
      'StatefulSet',
      'updateStrategy: {type: RollingUpdate},',
      /^statefulset rolling update complete 1 pods at revision w-/,
    ],
  ])('restarts a %s with {%s}', async (kind, more, ending) => {
    const step = await last([workload(kind, more), `oc rollout restart ${kind} w; oc rollout status ${kind} w`]);
    expect(step.stdout).toMatch(/Waiting/i);
    expect(step.stdout.trim().split('\n').at(-1)).toMatch(ending);
  });

  test('restarts the controllers of a real Deployment, in its own namespace', async () => {
    const both = 'for verb in restart status; do oc rollout $verb deploy/machine-api-controllers; done';
    const { steps, trace } = await play({ steps: ['sleep 1', both, 'sleep 1; oc project default', both] });
    expect(steps[1]!.stdout).toMatch(/restarted\n.*successfully rolled out\n$/);
    expect(
      trace.reconciles.some((reconcile) => reconcile.controller === 'mapi-machineset' && reconcile.lastStartMs >= 1000),
    ).toBe(true);
    expect(steps[3]!.stderr).toMatch(/NotFound/);
  });

  test("restarts the autoscaler's Deployment", async () => {
    const restart =
      'oc rollout restart deploy/cluster-autoscaler-default; oc rollout status deploy/cluster-autoscaler-default';
    const step = await last(['sim new autoscaler default 2>/dev/null | oc create -f -; sleep 1m', restart]);
    expect(step.stdout).toMatch(/restarted\n.*successfully rolled out\n$/);
  });
});

describe('process', () => {
  const files = {
    't.yaml': `apiVersion: template.openshift.io/v1
kind: Template
metadata: {name: t}
labels: {made-by: "\${NAME}"}
parameters:
- {name: NAME, required: true, description: What it is called}
- {name: NUM, value: "3"}
- {name: EMPTY}
- {name: ID, generate: expression, from: 'id-[a-c]{12}[\\d]{2}'}
objects:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: "\${NAME}", namespace: dropped}
  data: {text: "\${NUM}-\${NUM}\${EMPTY}", "\${NAME}-key": "\${OTHER} $NUM", inner: "x\${{NUM}}"}
- apiVersion: example.com/v1
  kind: Widget
  metadata: {name: w, namespace: "\${NAME}", labels: {own: kept}}
  spec: {count: "\${{NUM}}", word: "\${{NAME}}", id: "\${ID}"}
`,
    values: '# a comment\nNAME=a\nexport NUM="[1, 2]"\n',
  };
  const process = (script: string) => last([script], { cluster: 'empty', files });

  test('fills in text and JSON, adds labels, and drops a fixed namespace', async () => {
    const { stdout } = await process('oc process -f t.yaml -p NAME=a -l x=y');
    expect(stdout).toMatch(
      /^\{\n {4}"kind": "List",\n {4}"apiVersion": "v1",\n {4}"metadata": \{\},\n {4}"items": \[\n/,
    );
    const labels = { 'made-by': 'a', x: 'y' };
    expect(JSON.parse(stdout).items).toEqual([
      {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: 'a', labels },
        data: { text: '3-3', 'a-key': '${OTHER} $NUM', inner: 'x${{NUM}}' },
      },
      {
        apiVersion: 'example.com/v1',
        kind: 'Widget',
        metadata: { name: 'w', namespace: 'a', labels: { ...labels, own: 'kept' } },
        spec: { count: 3, word: 'a', id: expect.stringMatching(/^id-[ab]{12}\d\d$/) },
      },
    ]);
  });

  test.each([
    ['oc process --local -f - NAME=a -o name < t.yaml', 'configmap/a\nwidget.example.com/w\n'],
    ['oc create -f t.yaml >/dev/null; oc process t -p NAME=b -o name | head -1', 'configmap/b\n'],
    ["oc process -f t.yaml --param-file values -o jsonpath='{..count}'", '[1,2]'],
    [
      "oc process -f t.yaml --param-file values -p NUM=7 -p ID=x -o go-template='{{(index .items 1).spec}}'",
      'map[count:7 id:x word:a]',
    ],
    [
      'oc process -f t.yaml -p NAME=a -p NO=1 --ignore-unknown-parameters -o yaml | tail -2',
      'kind: List\nmetadata: {}\n',
    ],
    [
      'oc process -f t.yaml --parameters | head -2',
      'NAME                DESCRIPTION         GENERATOR           VALUE\nNAME                What it is called                       \n',
    ],
  ])('%s', async (script, stdout) => expect((await process(script)).stdout).toBe(stdout));

  test.each([
    ['oc process -f t.yaml', 'template.parameters[0]: parameter NAME is required and must be specified'],
    ['oc process -f t.yaml -p NAME=a -p NO=1', 'unknown parameter name "NO"'],
    ['oc process -f t.yaml -p NAME=a NAME=b', 'provided more than once: NAME'],
    ['oc process nope', 'template "nope" could not be found'],
    [`sed 's/"3"/3/' t.yaml | oc process -f - NAME=a`, 'cannot unmarshal number'],
    ["echo 'NAME=$HOME' | oc process -f t.yaml --param-file -", 'is supported here: NAME=$HOME'],
    ['oc create cm a --dry-run=client -o yaml | oc process -f -', 'not a valid Template'],
  ])('%s fails', async (script, problem) =>
    expect(await process(script)).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining(problem) }),
  );
});

describe('explain', () => {
  test('has authoritativeAPI under Tech Preview', () =>
    playOk({
      cluster: 'openshift-tech-preview',
      steps: ['oc explain machinesets.machine.openshift.io.spec.authoritativeAPI'],
    }));

  test("prints a field in kubectl's layout", async () => {
    expect((await last(['oc explain machinesets.machine.openshift.io.spec.deletePolicy'])).stdout).toBe(
      'GROUP:      machine.openshift.io\nKIND:       MachineSet\nVERSION:    v1beta1\n\nFIELD: deletePolicy <string>\n' +
        'ENUM:\n    Random\n    Newest\n    Oldest\n\nDESCRIPTION:\n    <empty>\n\n',
    );
  });

  test.each([
    ['1.6', false],
    ['1.10', true],
  ])('lists only what Cluster API %s has', async (capi, has) => {
    const { stdout } = await last(['oc explain md.spec.strategy --recursive'], {
      cluster: 'cluster-api',
      versions: { capi },
    });
    expect(stdout).toContain('  rollingUpdate\t<Object>\n    deletePolicy\t<string>\n');
    expect(stdout.includes('remediation')).toBe(has);
  });
});

describe('describe', () => {
  test('shows a simulated pod, running or unschedulable, and the Node that it fills', async () => {
    const { steps } = await playOk({
      steps: [
        `${WEB}; oc run big --image=a --overrides='{"spec":{"nodeSelector":{"no":"match"}}}'; sleep 1m`,
        'oc describe pod web',
        'oc describe pod big',
        `oc describe node $(oc get pod -l app=web -o go-template='{{(index .items 0).spec.nodeName}}')`,
      ],
    });
    const [, running, pending, node] = steps.map(({ stdout }) => stdout);
    expect(running).toMatch(
      /^Node: +ip-\S+\/10\.[^]*^Controlled By: +ReplicaSet\/web-[^]*State: +Running[^]*Ready: +True/m,
    );
    expect(pending).toMatch(/^Status: +Pending\n[^]*PodScheduled +False[^]*Warning +FailedScheduling/m);
    expect(node).toMatch(/^Roles: +worker\n[^]*^ {2}cpu +899m \(25%\) +0 \(0%\)\n {2}memory +4009Mi \(26%\)/m);
  });
});

test.each([
  ['oc whoami', 'system:admin\n'],
  ['oc whoami --show-server', 'https://api.management.example:6443\n'],
  ['oc whoami -c', 'management\n'],
])('%s', async (script, stdout) => expect((await last([script], { cluster: 'empty' })).stdout).toBe(stdout));

const POD = 'oc run a --image=a --overrides';
test.each([
  ['oc whoami -t', 'no token'],
  ['oc run a --image=a -it --rm -- sh', 'containers are not run here'],
  [`${workload('DaemonSet')}; oc rollout undo ds/w`, 'keeps no revisions of daemonset.apps/w'],
  ['oc rollout pause deploy/machine-api-controllers', 'is no object here'],
  ['oc rollout latest dc/a', '"oc rollout latest" is not supported here'],
  [
    'hypershift create nodepool gcp',
    '"hypershift create nodepool gcp" is not supported here. Choose from: create nodepool aws, create nodepool azure.',
  ],
  ['clusterctl alpha rollout status md/a', '"clusterctl alpha rollout status" is not supported here'],
  ['oc explain machineset.spec.nope', 'field "nope" does not exist'],
  ['oc explain machineset.spec.authoritativeAPI', 'does not exist'],
  ['oc explain pod.spec.dnsPolicy', 'cannot tell whether it exists'],
  [`${POD}='{"spec":{"volumes":[{"name":"v","iscsi":{}}]}}'; oc describe pod a`, 'of type iscsi'],
  [`${POD}='{"spec":{"containers":[{"name":"a","env":"A"}]}}'; oc describe pod a`, 'wrong type'],
  [`oc get ns default -o go-template='{{js .kind}}'`, 'not supported here'],
  [`oc get ns default -o go-template='{{printf "%#v" .}}'`, '%#v is not supported here'],
  [`oc get ns default -o go-template='{{define "a"}}{{template "a"}}{{end}}{{template "a"}}'`, 'may never end'],
  [`oc get ns default -o go-template='{{range 9999999999}}{{end}}'`, 'may never end'],
  [`oc get ns default -o go-template='{{$a := "a"}}{{range 99}}{{$a = print $a $a}}{{end}}'`, 'may never end'],
])('%s is refused', async (script, problem) =>
  expect(await last([script], { cluster: 'empty' })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(problem),
  }),
);

test('the verbs of rollout are completed, and so are their objects', async () => {
  const { world } = await playOk({ steps: [WEB] });
  const ending = (line: string) => complete(line, { world, objects: world.api.truth });
  expect(ending('oc rollout res')).toEqual(['restart', 'resume']);
  expect(ending('oc rollout status deploy/')).toEqual(['deploy/image-registry', 'deploy/router-default', 'deploy/web']);
  expect(ending('oc get pod -o go')).toEqual(['go-template=']);
});
