import { expect, test } from 'vitest';
import {
  applyHosted,
  autoscale,
  condition,
  createPool,
  hosted,
  notesOf,
  patchPool,
  shows,
  upgradeTo,
  workload,
} from './support';

const NODES = '--context hosted nodes';
const upgraded = (version, within = '30m') => shows('nodepool a', '{.status.version}', version, { within });
const pool = (replicas) =>
  `${createPool(`--node-upgrade-type InPlace --replicas ${replicas}`)}; sim settle --timeout 1h`;

/** The most Nodes that were cordoned at one moment. */
function mostCordoned(run) {
  const cordoned = new Set();
  let most = 0;
  for (const { kind, key, object } of run.trace.writes) {
    if (kind !== 'nodes') continue;
    if (object.spec?.unschedulable) cordoned.add(key);
    else cordoned.delete(key);
    most = Math.max(most, cordoned.size);
  }
  return most;
}

test.each([
  [1, 1],
  [3, 3],
  ['50%', 2],
  ['10%', 1],
])('maxUnavailable %s takes %i of five Nodes at a time, and replaces no Machine', async (maxUnavailable, atOnce) => {
  const run = await hosted([
    pool(5),
    patchPool({ management: { inPlace: { maxUnavailable } } }),
    upgradeTo('4.22.2'),
    shows('nodepool a', condition('UpdatingVersion', 'message'), undefined, { matches: 'Total Nodes: 5. Upgraded: 0' }),
    upgraded('4.22.2'),
    shows(NODES, '{.items[*].spec.unschedulable}', ''),
    { expect: 'oc --context hosted get pods -n a-upgrade -o name', equals: '', within: '1m' },
  ]);
  expect(mostCordoned(run)).toBe(atOnce);
  expect(
    run.trace.writes.filter(({ kind, verb }) => kind === 'machines.cluster.x-k8s.io' && verb === 'create'),
  ).toHaveLength(5);
});

test('a percentage comes to 1 under autoscaling', async () => {
  const limit = patchPool({ management: { inPlace: { maxUnavailable: '100%' } } });
  const run = await hosted([pool(3), autoscale(3, 4), limit, upgradeTo('4.22.2'), upgraded('4.22.2')]);
  expect(mostCordoned(run)).toBe(1);
});

test('a disruption budget holds the drain for as long as it stands, whatever the drain timeout', async () => {
  const spec = { minAvailable: 1, selector: { matchLabels: { app: 'work' } } };
  await hosted([
    pool(1),
    workload(1),
    applyHosted({
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata: { name: 'work', namespace: 'default' },
      spec,
    }),
    patchPool({ nodeDrainTimeout: '1m' }),
    upgradeTo('4.23.0'),
    shows('--context hosted deployment work -n default', '{.status.readyReplicas}', '1', { throughout: '10m' }),
    shows(NODES, '{.items[*].spec.unschedulable} {.items[*].status.nodeInfo.kubeletVersion}', 'true v1.35.0'),
    'oc --context hosted delete pdb work -n default',
    upgraded('4.23.0', '5m'),
    shows(NODES, '{.items[*].status.nodeInfo.kubeletVersion}', 'v1.36.0'),
  ]);
});

test('a drain that has long been refused waits for its next attempt, although the budget has gone', async () => {
  const budget = { minAvailable: 1, selector: { matchLabels: { app: 'work' } } };
  const metadata = { name: 'work', namespace: 'default' };
  const run = await hosted([
    pool(1),
    workload(1),
    applyHosted({ apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata, spec: budget }),
    // The 17th attempt ends after 31 minutes, and the next begins 5 minutes later.
    `${upgradeTo('4.22.2')}; sleep 32m; oc --context hosted delete pdb work -n default`,
    shows('--context hosted deployment work -n default', '{.status.readyReplicas}', '1', { throughout: '3m' }),
    upgraded('4.22.2', '10m'),
  ]);
  expect(notesOf(run, 'inplace-drainer/backs-off')).not.toEqual([]);
});

test('a degraded Node stops the upgrade, and turns UpdatingVersion False', async () => {
  const state = (value) =>
    `oc --context hosted annotate $NODE --overwrite machineconfiguration.openshift.io/state=${value}`;
  await hosted([
    pool(2),
    `NODE=$(oc get ${NODES} -o name | head -1); ${state('Degraded')}`,
    `${upgradeTo('4.22.2')}; sleep 10m`,
    shows(
      'nodepool a',
      `${condition('UpdatingVersion')} ${condition('UpdatingVersion', 'reason')}`,
      'False InplaceUpgradeFailed',
    ),
    shows(NODES, '{.items[*].spec.unschedulable}', ''),
    state('Done'),
    upgraded('4.22.2'),
  ]);
});

test('a new instance type is complete at once, and reaches only new Machines', async () => {
  await hosted([
    pool(1),
    patchPool({ platform: { aws: { instanceType: 'm5.xlarge' } } }),
    shows('nodepool a', condition('UpdatingPlatformMachineTemplate'), 'False'),
    'oc scale nodepool a --replicas 2; sim settle --timeout 1h',
    shows('awsmachines -n clusters-demo', '{.items[*].spec.instanceType}', undefined, {
      matches: '^(m5.large m5.xlarge|m5.xlarge m5.large)$',
    }),
    { expect: 'oc get machinedeployments -n clusters-demo -o name', equals: '' },
  ]);
});

test('a second target during an upgrade is reached, also through restarts', async () => {
  await hosted([
    pool(2),
    upgradeTo('4.22.2'),
    'sleep 4m',
    upgradeTo('4.22.3'),
    'sleep 1m; sim restart all',
    upgraded('4.22.3'),
  ]);
});
