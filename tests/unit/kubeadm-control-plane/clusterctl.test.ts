import { expect, test } from 'vitest';
import { field, patch, says, voters, withPlane } from './rig';

const WORKERS = 'sim new machinedeployment web --replicas 2 | oc create -f -; sim settle --timeout 1h';
const ROLLOUT = 'clusterctl alpha rollout';

test.each(['1.10', '1.12'])('describe cluster on %s', async (capi) => {
  const flags = '--show-machinesets --show-templates --show-conditions kubeadmcontrolplane+ --grouping=false';
  const steps = [
    `${WORKERS}; ${patch({ version: 'v1.34.0' })}; sleep 1m`,
    `clusterctl describe cluster wren; clusterctl describe cluster wren ${flags}`,
  ];
  const run = await withPlane(3, steps, capi, { settle: '0' });
  expect(run.steps.at(-1)!.stdout).toMatchSnapshot();
});

test('the kubeconfig leads to the Nodes, and mistakes are named', () =>
  withPlane(1, [
    'clusterctl get kubeconfig wren > wren.kubeconfig',
    says('cat wren.kubeconfig', 'current-context: wren-admin@wren'),
    { expect: 'kubectl --kubeconfig wren.kubeconfig get nodes -o name | wc -l', equals: '1' },
    says('clusterctl get kubeconfig lark', 'not found in namespace'),
    says('clusterctl describe cluster lark', 'Error: clusters.cluster.x-k8s.io'),
    says(`${ROLLOUT} restart kcp/wren`, 'valid values are [machinedeployment kubeadmcontrolplane]'),
    says(`${ROLLOUT} pause machinedeployment web`, 'must be in resource/name format'),
    says(`${ROLLOUT} undo machinedeployment/web`, 'unknown command'),
  ]));

test('a paused control plane or deployment neither restarts nor scales', () =>
  withPlane(1, [
    `${WORKERS}; BOTH='KubeadmControlPlane/wren machinedeployment/web'; ${ROLLOUT} pause $BOTH`,
    says(`${ROLLOUT} pause $BOTH`, 'KubeadmControlPlane is already paused'),
    says(`${ROLLOUT} restart machinedeployment/web`, 'run rollout resume first'),
    'oc scale kcp wren --replicas 3; sleep 10m',
    voters(1),
    `${ROLLOUT} resume $BOTH; ${ROLLOUT} restart machinedeployment/web; sim settle`,
    says(`${ROLLOUT} resume $BOTH`, 'not currently paused'),
    voters(3),
    field('md web', '.metadata.annotations.machinedeployment\\.clusters\\.x-k8s\\.io/revision', '2'),
  ]));

test('until 1.10, undo gives a deployment its last template', () =>
  withPlane(
    1,
    [
      WORKERS,
      says(`${ROLLOUT} undo machinedeployment/web`, 'no rollout history found'),
      `oc patch md web --type merge -p '{"spec":{"template":{"spec":{"version":"v1.33.0"}}}}'; sim settle`,
      says(
        `${ROLLOUT} undo machinedeployment/web --to-revision 7`,
        'unable to find specified MachineDeployment revision: 7',
      ),
      `${ROLLOUT} undo machinedeployment/web; sim settle`,
      field('machine', '.items[*].spec.version', 'v1.33.4 v1.33.4 v1.33.4'),
      { expect: 'oc get ms -o name | wc -l', equals: '2' },
    ],
    '1.10',
  ));
