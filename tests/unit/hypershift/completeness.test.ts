import { describe, expect, test } from 'vitest';
import { condition, createPool, hosted, notesOf, patchPool, shows, upgradeTo } from './support';

const REPORTED = { versions: { openshift: '4.22', capi: '1.11' } };
const UPDATING = 'UpdatingPlatformMachineTemplate';

function changeType(settings: object, replicas = 2) {
  return hosted(
    [
      `${createPool(`--replicas ${replicas}`)}; sim settle --timeout 1h`,
      patchPool({ platform: { aws: { instanceType: 'm5.xlarge' } } }),
      `oc wait nodepool/a --for=condition=${UPDATING}=False --timeout=1h`,
      `oc get awsmachines -n clusters-demo -o jsonpath='{.items[*].spec.instanceType}'`,
      'sim settle --timeout 1h',
    ],
    settings,
  );
}

/** What the completeness test logged from `fromMs` to `toMs`, as `false 2/1/2`. */
function readings(run, fromMs = 0, toMs = Infinity) {
  return run.trace.logs
    .filter(({ atMs, text }) => atMs >= fromMs && atMs <= toMs && text.startsWith('MachineDeploymentComplete'))
    .map(({ text }) => text.replace(/.* replicas=(\d+) updated=(\d+) available=(\d+) complete=(\w+)/, '$4 $1/$2/$3'));
}

function tooEarly(run) {
  return run.trace.findings.filter(({ check }) => check === 'complete-too-early');
}

describe('a change of instance type on Cluster API 1.11', () => {
  test.each([1, 7, 1234])('logs the four reported readings with seed %i', async (seed) => {
    const run = await changeType({ ...REPORTED, seed });
    const [finding, ...others] = tooEarly(run);
    expect(others).toEqual([]);
    // The log of that second starts with the old set's recount, which frees the surge.
    const [recount, ...reported] = readings(run, finding.atMs - 500, finding.atMs + 500);
    expect(recount).toBe('false 3/1/2');
    expect(reported).toEqual(['false 2/1/2', 'true 2/2/2', 'true 2/2/2', 'false 3/2/2']);
    expect(notesOf(run, 'nodepool/completed').at(-1).facts).toMatchObject({ machines: 3 });
    expect(run.steps[3].stdout.split(' ').sort()).toEqual(['m5.large', 'm5.xlarge', 'm5.xlarge']);
  });

  test.each([1, 4])('is latched too early with %i replicas', async (replicas) => {
    const run = await changeType(REPORTED, replicas);
    expect(tooEarly(run)).toHaveLength(1);
    expect(run.steps[3].stdout).toContain('m5.large');
  });

  test("is seen through by HyperShift's fix, though the mixed status is still written", async () => {
    const run = await changeType({ ...REPORTED, switches: { completenessCheck: 'withV1beta2' } });
    expect(tooEarly(run)).toEqual([]);
    expect(run.steps[3].stdout).toBe('m5.xlarge m5.xlarge');
    const objections = notesOf(run, 'nodepool/awaits-rollout').filter(({ facts }) => facts.objection === 'v1beta2');
    expect(objections.at(-1).facts).toMatchObject({
      replicas: 2,
      updated: 2,
      available: 2,
      crossCheck: { upToDate: 1 },
    });
  });
});

test.each([1, 2])(
  'on Cluster API 1.10, a pool of %i is complete only when its old Machines are gone',
  async (replicas) => {
    const run = await changeType({ versions: { openshift: '4.22' } }, replicas);
    expect(tooEarly(run)).toEqual([]);
    expect(run.steps[3].stdout).not.toContain('m5.large');
  },
);

test('under the conversion-data check an upgrade stays Updating until the copy is refreshed', async () => {
  await hosted(
    [
      `${createPool()}; sim settle --timeout 1h`,
      shows('nodepool a', '{.status.version}', '4.22.1'),
      `${upgradeTo('4.22.2')}; sleep 2h`,
      shows('machines -n clusters-demo', '{.items[*].spec.version}', 'v4.22.2 v4.22.2'),
      shows('nodepool a', `{.status.version} ${condition('UpdatingVersion')}`, '4.22.1 True'),
      'oc annotate machinedeployment a -n clusters-demo example.com/any=thing',
      shows('nodepool a', `{.status.version} ${condition('UpdatingVersion')}`, '4.22.2 False', { within: '1s' }),
    ],
    { switches: { completenessCheck: 'withConversionData' } },
  );
});

test('a write in v1beta1 is not converted, whoever makes it, and so refreshes no copy', async () => {
  await hosted(
    [
      `${createPool()}; sim settle --timeout 1h; ${upgradeTo('4.22.2')}; sleep 2h`,
      'oc annotate machinedeployments.v1beta1.cluster.x-k8s.io a -n clusters-demo example.com/any=thing; sleep 1m',
      shows('nodepool a', `{.status.version} ${condition('UpdatingVersion')}`, '4.22.1 True'),
    ],
    { switches: { completenessCheck: 'withConversionData' } },
  );
});
