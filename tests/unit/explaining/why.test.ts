import { describe, expect, test } from 'vitest';
import { explain } from '../../../src/cluster/why/explain';
import { Records } from '../../../src/cluster/why/records';
import { bundledScenario } from '../../../src/scenario/bundled';
import { simulate } from '../../../src/scenario/simulate';
import { roll, scalable, withObject } from '../../support/cluster-api';
import { play, playOk } from '../../support/play';

const FIRST = `FIRST=$(oc get machine -o name | head -1)`;

async function lastOutput(object, steps) {
  return (await playOk(withObject(object, steps))).steps.at(-1)!.stdout;
}

describe('sim why', () => {
  test('traces a machine that is gone back to the command, with the ranking and the sources', async () => {
    const text = await lastOutput(scalable('MachineSet', 'web', { replicas: 3 }), [
      `${FIRST}; oc scale machineset web --replicas 2; sim settle`,
      'sim why $FIRST',
    ]);
    const chain = text.slice(text.indexOf('How it came to this'));
    expect(chain).toMatch(
      /You: Scaled MachineSet web from 3 to 2\.\n +\$ oc scale machineset web --replicas 2\n.*web has 3 machines and wants 2/,
    );
    expect(chain.match(/^ +\d\. web-\w+: \d+/gm)).toHaveLength(3);
    expect(chain.match(/\(chosen\)/g)).toHaveLength(1);
    expect(chain).toMatch(/checked against a real run: https:\/\/github.com\/kubernetes-sigs\/cluster-api\/blob\//);
    expect(text).not.toContain('waiting for');
  });

  test('blames a replacement on the deletion, not on the older change of size', async () => {
    const text = await lastOutput(scalable('MachineSet', 'web', { replicas: 1 }), [
      `${FIRST}; oc delete $FIRST; sim settle; oc label machineset web team=a`,
      'sim why $(oc get machine -o name)',
    ]);
    expect(text).toMatch(/^You: Deleted Machine web-/);
    expect(text).not.toMatch(/oc apply|oc label/);
  });

  test('says why an old machine does not go yet, and what would release it', async () => {
    const text = await lastOutput(scalable('MachineDeployment', 'web', { replicas: 4 }), [
      `${FIRST}; ${roll('web')}; sleep 1m`,
      'sim why $FIRST',
    ]);
    expect(text).toMatch(
      /4 available, and at least 4 must stay so\.\n +To release it: A new machine has to become available/,
    );
    expect(text).not.toContain('nothing to create or delete');
  });

  test('names a held controller and until when, and drops the waits that are out of date', async () => {
    const text = await lastOutput(scalable('MachineSet', 'web'), [
      'sim hold capi-machineset --for 1h; oc scale machineset web --replicas 5; sleep 1m',
      'sim why machineset web',
    ]);
    expect(text).toMatch(/MachineSet controller: A simulated fault disturbs this controller: held\.\n +Until 1h/);
    expect(text).not.toContain('wants 2');
  });

  test('refuses a name that never was, and points to one in the other API', async () => {
    const { steps } = await play({
      cluster: 'openshift',
      steps: [
        'sim why machine/nobody',
        'sim why machineset.c/demo-worker-us-east-2a',
        'sim why machineset/demo-worker-us-east-2a --brief',
      ],
    });
    expect(steps.map(({ exitCode }) => exitCode)).toEqual([1, 1, 0]);
    expect(steps[0]!.stderr).toContain('"nobody" not found');
    expect(steps[1]!.stderr).toContain('sim why machinesets.machine.openshift.io/demo-worker-us-east-2a');
    expect(steps[2]!.stdout).toContain('came with the starting cluster');
  });
});

test('every object has an answer at any moment, which cites nothing from later', async () => {
  const { trace, world } = await playOk(withObject(scalable('MachineDeployment', 'web'), [roll('web')]));
  const records = new Records(world.model);
  for (const { key, atMs, index } of trace.writes.slice(trace.firstWrite)) {
    const { summary, causes, holds } = explain(records, key, { atMs, writeCount: index + 1 })!;
    expect(summary.length, key).toBeGreaterThan(0);
    expect(['user', 'installer'], key).toContain(causes[0]!.actor);
    expect(Math.max(...[...causes, ...holds].map((reason) => reason.atMs)), key).toBeLessThanOrEqual(atMs);
  }
});

test('a scale-down by the autoscaler goes back to the pods that left, not to those that once came', async () => {
  const { trace, endMs, world } = await simulate(bundledScenario('scaling-up-and-down')!);
  const { key, object } = trace.writes.find((write) => write.verb === 'delete' && write.object.kind === 'Machine')!;
  const { causes } = explain(new Records(world.model), key, { atMs: endMs, writeCount: trace.writes.length })!;
  const [, from, to] = /Scaled Deployment \S+ from (\d+) to (\d+)/.exec(causes[0]!.text)!;
  expect(Number(to)).toBeLessThan(Number(from));
  expect(causes.findLast(({ actor }) => actor === 'autoscaler')!.text).toContain(object.metadata.name);
});
