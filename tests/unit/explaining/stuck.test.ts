import { expect, test } from 'vitest';
import { goalOf } from '../../../src/explore/help/goal';
import { tryInTurn } from '../../../src/explore/help/in-turn';
import { helps, remediesFor } from '../../../src/explore/help/remedies';
import { wrongTurnOf } from '../../../src/explore/wrong-turn';
import { bundledScenario } from '../../../src/scenario/bundled';
import { checkScenario } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';

/** Runs some commands, and then asks `sim why` about each of `asked`. An answer is a list of sentences. */
async function stuck(rest: object, commands: string[], ...asked: string[]) {
  const steps = [...commands, ...asked.map((what) => `sim why ${what} --brief`)].map((run) => ({ run }));
  const scenario = checkScenario({ format: 1, ...rest, steps });
  const run = await simulate(scenario);
  expect(run.steps.filter(({ exitCode }) => exitCode !== 0)).toEqual([]);
  return { scenario, run, answers: run.steps.slice(commands.length).map(({ stdout }) => stdout.trim().split('\n')) };
}

/** Of the remedies that `pick` keeps, each title with whether it helps. */
async function remedies({ scenario, run }, pick = /./) {
  const side = { scenario, run };
  const goal = goalOf(run)!;
  const offered = remediesFor(side, goal, await wrongTurnOf(side)).filter(({ title }) => pick.test(title));
  const tried: Record<string, boolean> = {};
  for await (const one of tryInTurn(offered, (remedy) => helps(remedy, goal, run))) tried[one.remedy.title] = one.helps;
  return tried;
}

const like = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));
const POOL = 'sim new nodepool web --replicas 2 | oc create -f -; sleep 6m';
const RESIZE = `oc patch nodepool web --type=merge -p '{"spec":{"platform":{"aws":{"instanceType":"m5.xlarge"}}}}'`;
const pending = (flags: string) =>
  `${flags} $(oc get pod ${flags} --field-selector status.phase=Pending -o name | head -1)`;

test('an empty fallback is explained by the other group, which is sold out and counts as on its way', async () => {
  const bug = bundledScenario('sold-out-group-blocks-fallback')!;
  const scenario = { ...bug, steps: [...bug.steps!, { run: 'sim why machinedeployment/fallback' }] };
  const run = await simulate(scenario);
  const { stdout } = run.steps.at(-1)!;
  expect(stdout.split('\n').slice(0, 3)).toEqual(
    like(
      /refuses an instance for preferred-.*no m5.xlarge capacity/,
      /count as on their way for ever/,
      /no Node for 4 pending pods.* from preferred/,
    ),
  );
  expect(stdout).not.toContain('No pod needs a new Node');
  expect(await remedies({ scenario, run }, /^Autoscaler|^Restart: Cluster/)).toEqual({
    'Restart: Cluster autoscaler': false,
    'Autoscaler 1.27': true,
  });
});

test('a pool with autoscaling off has a fixed size, whatever upgrade it once had', async () => {
  const hosted = '--context hosted -n default';
  const load = `sim new workload app --replicas 42 --cpu 1 ${hosted} | oc create ${hosted} -f -; sleep 5m`;
  const side = await stuck(
    { cluster: 'hypershift' },
    [POOL, `${RESIZE}; sim settle`, load],
    'nodepool/web',
    pending(hosted),
  );
  const [pool, pod] = side.answers;
  expect(pool).toEqual(
    like(/web has a fixed size of 2: autoscaling is off.* 36 pods/, /^Scheduler: .*Insufficient cpu/),
  );
  expect(pod![0]).toMatch(/web, whose Nodes would suit it, has a fixed size/);
  expect(goalOf(side.run)!.problem).toBe('36 pods are stuck at the end.');
  expect(Object.values(await remedies(side, /^Scale web up/))).toEqual([true]);
});

test('a rollout that stands still is explained by the launch that fails, also to an old machine', async () => {
  const { answers } = await stuck(
    { cluster: 'hypershift', versions: { openshift: '4.16' }, settle: '1s' },
    [
      POOL,
      `OLD=$(oc get machine -n clusters-demo -o name | head -1); sim fail launch --reason quota; ${RESIZE}; sleep 20m`,
    ],
    'nodepool/web',
    '-n clusters-demo $OLD',
  );
  for (const answer of answers) expect(answer[0]).toMatch(/^Infrastructure provider, for 20m: .*VcpuLimitExceeded/);
});

test('a drain that never ends is explained by its budget, and can be skipped', async () => {
  const side = await stuck(
    { cluster: 'cluster-api', settle: '1s' },
    [
      'sim new machinedeployment web --replicas 1 | oc create -f -; sleep 6m',
      'sim new workload app --replicas 1 | oc create -f -; sim new budget app --min-available 1 | oc create -f -; sleep 1m',
      'oc delete machine --all --wait=false; sleep 11m',
    ],
    'machinedeployment/web',
  );
  expect(side.answers[0]![0]).toMatch(
    /default\/app can never allow an eviction: it needs 1 healthy pod, and covers only 1/,
  );
  expect(await remedies(side, /^Delete the budget|^Skip|^Restart: Machine c/).then(Object.values)).toEqual([
    true,
    true,
    false,
  ]);
});

test('a pending pod is explained by the maximum, and not by what keeps full Nodes from going', async () => {
  const set = 'demo-worker-us-east-2a';
  const { answers } = await stuck(
    { settle: '1s' },
    [
      `sim new autoscaler ${set} --min 1 --max 2 | oc apply -f -; sim new workload app -n default --replicas 20 --cpu 1 | oc create -f -; sleep 6m`,
    ],
    pending('-n default'),
    `machineset/${set}`,
  );
  for (const answer of answers) expect(answer[0]).toContain(`${set} is at its maximum of 2`);
  expect(answers.flat().join()).not.toContain('It keeps');
});

test('a master that stays is explained by its successor, which has no Node', async () => {
  const { answers } = await stuck(
    { settle: '1s' },
    ['sim fail join; oc delete machine demo-master-0 --wait=false; sleep 12m'],
    'machine/demo-master-0',
    'controlplanemachineset/cluster',
  );
  for (const answer of answers)
    expect(answer.slice(0, 2)).toEqual(
      like(/keeps the Node of demo-master-\w+-0 from joining/, /has an instance but no Node/),
    );
});

test('a run that is only cut off while a machine boots is not stuck', async () => {
  const { run } = await stuck({ settle: '1s' }, ['oc scale machineset demo-worker-us-east-2a --replicas 2']);
  expect(goalOf(run)).toBeUndefined();
});
