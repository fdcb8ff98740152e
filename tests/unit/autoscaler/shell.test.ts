import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { fixture, play, playOk } from '../../support/play';

const files = {
  'set.yaml': fixture('samples/01-aws-machineset-get.yaml'),
  'load.yaml': fixture('samples/07-autoscaler-and-job.yaml'),
  'bad.yaml': fixture('samples/13-edited-copy-bad-type.yaml'),
};
const replicasOf = (name: string) => `oc get machineset.m ${name} -o jsonpath={.spec.replicas}`;
const GOOD = 'heron-7k2qd-worker-us-east-2a';
const BAD = 'heron-7k2qd-badtype-us-east-2a';

describe("users' files", () => {
  test('an autoscaler and a Job take their set from 2 to 4, and then to its minimum', async () => {
    const steps = [
      'oc create namespace scale-test; oc create -f set.yaml; sleep 5m; oc create -f load.yaml',
      { expect: replicasOf(GOOD), equals: '4', within: '1m' },
      { expect: replicasOf(GOOD), equals: '4', throughout: '14m' },
      { expect: replicasOf(GOOD), equals: '1', within: '10m' },
    ];
    expect((await playOk({ cluster: 'empty', files, steps })).ok).toBe(true);
  });

  test('alone, they say that the target is missing', async () => {
    const run = await playOk({
      cluster: 'empty',
      files,
      steps: ['oc create namespace scale-test; oc create -f load.yaml; sleep 1; oc get events'],
    });
    expect(run.steps[0].stdout).toMatch(/FailedGetTarget.*not found/);
  });

  test('a copy with a bad type scales from zero by its stale annotations, and its Machines fail', async () => {
    const steps = [
      `oc create namespace scale-test; oc create -f set.yaml -f bad.yaml; sleep 5m; sed s/${GOOD}/${BAD}/ load.yaml | oc create -f -`,
      { expect: replicasOf(BAD), equals: '2', within: '1m' },
      { expect: 'oc get machine.m --no-headers | grep -c Failed', equals: '2', within: '10s' },
    ];
    expect((await playOk({ cluster: 'empty', settle: '0s', files, steps })).ok).toBe(true);
  });
});

describe('sim autoscaler', () => {
  test('refuses a bad flag, and names one without effect', async () => {
    const run = await play({
      cluster: 'cluster-api',
      steps: ['sim autoscaler --scan-interval=soon', 'sim autoscaler --kubeconfig=x'],
    });
    expect(run.steps.map(({ exitCode }) => exitCode)).toEqual([1, 0]);
    expect(run.steps[0].stderr).toContain('invalid argument "soon" for "--scan-interval" flag');
    expect([...run.trace.notices].join()).toContain('--kubeconfig');
  });

  test('restarts with the same flags', async () => {
    const run = await playOk({ cluster: 'cluster-api', steps: ['sim autoscaler; sim autoscaler; sim autoscaler'] });
    expect(run.trace.logs.filter(({ text }) => text.startsWith('Cluster Autoscaler'))).toHaveLength(3);
  });
});

describe('Failed machines that are never scaled down', () => {
  const scenario = parse(
    readFileSync(new URL('../../../scenarios/failed-machines-never-scaled-down.yaml', import.meta.url), 'utf8'),
  );
  const sizes = ({ trace }) => {
    const writes = trace.writes.filter(({ actor, object }) => actor === 'autoscaler' && object.kind === 'MachineSet');
    return writes.map(({ atMs, object }) => [Math.round((atMs - writes[0].atMs) / 1000), object.spec.replicas]);
  };

  test('the reported nightly has the same two at 102 minutes, and says why', async () => {
    const run = await playOk(
      { ...scenario, steps: [...scenario.steps, 'sim why machineset/demo-badtype'] },
      'reported',
    );
    expect(sizes(run)).toEqual([[0, 2]]);
    expect(run.steps.at(-3)?.stdout.match(/^demo-badtype-\w+ +Failed +102m$/gm)).toHaveLength(2);
    expect(run.steps.at(-1)?.stdout).toContain('no instance status');
  });

  test('4.14 is down at 15:20, and the nightly with both fixes keeps the same times', async () => {
    const [old, fixed] = [await playOk(scenario, '4.14'), await playOk(scenario, 'both-fixes')];
    expect(sizes(old).slice(0, 4)).toEqual([
      [0, 2],
      [920, 1],
      [920, 0],
      [1210, 2],
    ]);
    expect(sizes(fixed)).toEqual(sizes(old));
  });

  test('the status fix alone uncovers the other fault', async () => {
    const run = await playOk(scenario, 'status-fix');
    expect(run.trace.logs.map(({ text }) => text)).toContainEqual(
      expect.stringContaining('Failed to get node group options'),
    );
  });
});
