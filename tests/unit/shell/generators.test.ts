import { describe, expect, test } from 'vitest';
import { play, playOk } from '../../support/play';

async function output(cluster: string, steps: string[], settings = {}) {
  return (await playOk({ cluster, steps, ...settings })).steps.at(-1)!.stdout;
}

const NEW_GROUP = {
  openshift: 'machineset',
  'cluster-api': 'machinedeployment',
  hypershift: 'nodepool',
};

describe.each(Object.entries(NEW_GROUP))('on %s', (cluster, kind) => {
  const create = `sim new ${kind} web | oc create -f -; sim settle`;
  const nodes = cluster === 'hypershift' ? '--context hosted' : '';

  test('an autoscaler grows its target for a job, up to the maximum', async () => {
    const replicas = await output(cluster, [
      create,
      `sim new autoscaler a --target web --max 3 | oc ${cluster === 'openshift' ? 'create' : 'apply'} -f -`,
      `sim new job load --replicas 20 --cpu 2 | oc create ${nodes} -f -; sleep 15m`,
      'sim instances | grep -c " web-"',
    ]);
    expect(replicas).toBe('3\n');
  });

  test.each(['', '--target web --timeout 1m --max-unhealthy 1 --startup-timeout 20m'])(
    'a health check %s replaces a stopped machine',
    async (flags) => {
      const machine = `$(sim instances | awk '/ web-/ { print $5 }')`;
      const after = await output(cluster, [
        create,
        `sim new healthcheck h ${flags} | oc create -f -; M=${machine}; sim instance stop $M; sleep ${flags ? 8 : 12}m`,
        `test ${machine} != $M; sim instances | awk '/ web-/ { print $4 }'`,
      ]);
      expect(after).toBe('running\n');
    },
  );
});

describe('sim new', () => {
  test('a bare autoscaler on OpenShift is the one that the operator heeds', async () => {
    const steps = ['sim new autoscaler mine | oc create -f -', 'oc get ca default -o jsonpath={.spec.scaleDown}'];
    expect(await output('openshift', steps)).toBe('{"enabled":true}');
  });

  test('a health check is written in the version that the release serves', async () => {
    const steps = ['sim new healthcheck h --max-unhealthy 40% | oc create -f - -o jsonpath={.spec.maxUnhealthy}'];
    expect(await output('cluster-api', steps, { versions: { capi: '1.9' } })).toBe('40%');
  });

  test.each([
    ['b', '3 1'],
    ['b --target deploy/app --min-available 100%', '3 0'],
  ])('a budget %s guards the workload', async (words, counts) => {
    const status = await output('openshift', [
      'oc project default; sim new workload app --replicas 3 | oc create -f -',
      `sim new budget ${words} | oc create -f -; sim settle`,
      "oc get pdb b -o jsonpath='{.status.expectedPods} {.status.disruptionsAllowed}'",
    ]);
    expect(status).toBe(counts);
  });

  test.each([
    ['sim new autoscaler a --target nope', /no group.*"nope".*demo-worker/],
    ['sim new healthcheck a --replicas 2', /--replicas does not apply/],
  ])('%s is refused', async (script, message) => {
    expect((await play({ cluster: 'openshift', steps: [script] })).steps[0].stderr).toMatch(message);
  });
});

test('sim instances shows one that is left over', async () => {
  const table = await output('openshift', [
    'M=$(oc get machines -o name | tail -1); sim hold all',
    `oc patch $M --type merge -p '{"metadata":{"finalizers":null}}'; oc delete $M --wait=false`,
    'sim instances',
  ]);
  expect(table).toMatch(/^ID +TYPE +ZONE +STATE +MACHINE\ni-\w+ +m6i.xlarge +us-east-2c +running +<none>\n/);
  expect(table.match(/<none>/g)).toHaveLength(1);
});

describe('hypershift create cluster', () => {
  test.each([
    ['aws --node-pool-replicas 2 --wait', 'c-us-east-1a=2 '],
    ['aws --zones a,b --base-domain example.com', 'c-a=0 c-b=0 '],
    ['aws --node-pool-replicas -1', ''],
    ['azure --node-pool-replicas 1 --wait', 'c=1 '],
    ['gcp --node-pool-replicas 1 --render | oc apply -f -; sim settle', 'c=1 '],
  ])('%s', async (words, pools) => {
    const listed = await output('hypershift', [
      `hcp create cluster ${words.replace(' ', ' --name c ')}`,
      "oc get np -o jsonpath='{range .items[*]}{.metadata.name}={.status.replicas} {end}'",
    ]);
    expect(listed).toBe(pools);
  });
});

describe('a kubeconfig', () => {
  const secret = 'secret/demo-admin-kubeconfig';

  test.each([
    ['hypershift create kubeconfig --name demo > f; KUBECONFIG=f oc config current-context', 'demo'],
    ['hypershift create kubeconfig > f; oc --kubeconfig f --context clusters-demo project -q', 'default'],
    [
      `oc get ${secret} -o jsonpath={.data.kubeconfig} | base64 -d > f; k --kubeconfig=f config current-context`,
      'demo',
    ],
    [`oc extract ${secret} --to=- > f; export KUBECONFIG=f; oc config current-context`, 'demo'],
    ['KUBECONFIG=/tmp/demo.kubeconfig oc config current-context', 'demo'],
    ['oc --kubeconfig guest/kubeconfig config current-context', 'demo'],
    ['export KUBECONFIG=guest; oc --kubeconfig mgmt.yaml config current-context', 'management'],
    ['KUBECONFIG=/home/demo/.kube/config oc config current-context', 'management'],
    ['KUBECONFIG=guest oc get ns >/dev/null; oc config current-context', 'management'],
  ])('%s', async (script, context) => {
    expect(await output('hypershift', [script])).toBe(`${context}\n`);
  });

  test.each([
    ['hypershift', 'oc --kubeconfig kc get nodes', /cannot tell.*management or demo/],
    ['hypershift', 'KUBECONFIG=demo-mgmt oc get nodes', /cannot tell/],
    ['hypershift', 'KUBECONFIG=demo hcp create nodepool aws --cluster-name demo', /needs the management/],
    ['openshift', 'KUBECONFIG=hosted.yaml oc get nodes', /there is none/],
  ])('on %s, %s is an error', async (cluster, script, message) => {
    expect((await play({ cluster, steps: [script] })).steps[0].stderr).toMatch(message);
  });

  test('means the only cluster, with a notice, and goes on meaning it', async () => {
    const steps = ['export KUBECONFIG=kc; hcp create cluster aws --name c; sim settle', 'oc config current-context'];
    const run = await playOk({ cluster: 'openshift', steps });
    expect(run.steps[1].stdout).toBe('management\n');
    expect([...run.trace.notices].join()).toContain('kc is taken to mean the only cluster');
  });
});

test.each(['aws', 'azure', 'gcp'])('a new control plane on %s raises no notice', async (platform) => {
  const steps = ['sim new controlplane cp | oc create -f -'];
  const { trace } = await playOk({ cluster: 'cluster-api', platform, steps, settle: '1s' });
  expect([...trace.notices]).toEqual([]);
});
