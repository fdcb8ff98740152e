import type { Commit } from './switch';

/** Fields or flags that the model takes on every release, though the older ones lack them. */
export interface Addition {
  /** The kinds that have the fields, as `Kind.group`, or `autoscaler` for its flags. */
  of: readonly string[];
  names: readonly string[];
  added?: Commit;
  removed?: Commit;
}

function capi(commit: string, since: string, kinds: string[], ...names: string[]): Addition {
  const of = kinds.map((kind) => `${kind}.cluster.x-k8s.io`);
  return { of, names, added: { repo: 'kubernetes-sigs/cluster-api', commit, capi: since } };
}

function hypershift(commit: string, since: string, kind: string, ...names: string[]): Addition {
  const of = [`${kind}.hypershift.openshift.io`];
  return { of, names, added: { repo: 'openshift/hypershift', commit, openshift: since } };
}

function autoscaler(commit: string, since: string, ...names: string[]): Addition {
  return { of: ['autoscaler'], names, added: { repo: 'kubernetes/autoscaler', commit, autoscaler: since } };
}

const WITH_MACHINE_SPEC = ['Machine', 'MachineSet', 'MachineDeployment'];

export const ADDITIONS: readonly Addition[] = [
  {
    of: ['MachineDeployment.cluster.x-k8s.io'],
    names: ['spec.strategy.remediation', 'spec.remediation'],
    added: { repo: 'kubernetes-sigs/cluster-api', commit: 'fba0337063', capi: '1.7', openshift: '4.18' },
  },
  {
    of: ['MachineSet.cluster.x-k8s.io', 'MachineDeployment.cluster.x-k8s.io'],
    names: ['spec.machineNamingStrategy', 'spec.machineNaming'],
    added: { repo: 'kubernetes-sigs/cluster-api', commit: '42e26cbc39', capi: '1.9', openshift: '4.20' },
  },
  {
    of: ['ControlPlaneMachineSet.machine.openshift.io'],
    names: ['spec.machineNamePrefix'],
    added: { repo: 'openshift/cluster-control-plane-machine-set-operator', commit: 'f76260755c', openshift: '4.19' },
  },
  capi('1c66d112bb', '1.12', WITH_MACHINE_SPEC, 'spec.taints', 'spec.template.spec.taints'),
  capi('9569cd60e3', '1.9', WITH_MACHINE_SPEC, 'spec.readinessGates', 'spec.template.spec.readinessGates'),
  capi(
    '4a2e16a3d7',
    '1.10',
    WITH_MACHINE_SPEC,
    'spec.readinessGates.polarity',
    'spec.template.spec.readinessGates.polarity',
  ),
  capi(
    'f068d1ccb8',
    '1.12',
    ['MachineHealthCheck'],
    'spec.unhealthyMachineConditions',
    'spec.checks.unhealthyMachineConditions',
  ),
  hypershift('e1328c24dc', '4.17', 'NodePool', 'spec.nodeVolumeDetachTimeout'),
  hypershift('9ffa1dc306', '4.22', 'NodePool', 'spec.platform.gcp'),
  hypershift('ec8b56d7bf', '4.22', 'NodePool', 'spec.platform.aws.placement.marketType'),
  hypershift('832b8480e7', '4.23', 'NodePool', 'spec.osImageStream'),
  hypershift(
    '5a3972d043',
    '4.18',
    'HostedCluster',
    ...['scaling', 'scaleDown', 'expanders', 'balancingIgnoredLabels', 'maxFreeDifferenceRatioPercent'].map(
      (field) => `spec.autoscaling.${field}`,
    ),
  ),
  autoscaler(
    '0f8ed0b81f',
    '1.27',
    '--memory-difference-ratio',
    '--max-allocatable-difference-ratio',
    '--max-free-difference-ratio',
  ),
  autoscaler('6cf8c329da', '1.27', '--scale-down-unready-enabled'),
  autoscaler('ff6fe5833d', '1.27', '--skip-nodes-with-custom-controller-pods'),
  autoscaler('d2fe118db9', '1.29', '--startup-taint', '--status-taint'),
  autoscaler('702883d72f', '1.30', '--frequent-loops-enabled'),
  autoscaler('696af986ed', '1.33', '--blocking-system-pod-distruption-timeout'),
  autoscaler('5120459905', '1.35', '--max-node-startup-time'),
  {
    of: ['autoscaler'],
    names: ['--scale-from-unschedulable'],
    added: { repo: 'kubernetes/autoscaler', commit: '2cd7445fd4', autoscaler: '1.35', openshift: '4.19' },
  },
  autoscaler('4374210255', '1.36', '--startup-taint-prefix'),
  {
    of: ['autoscaler'],
    names: ['--max-empty-bulk-delete'],
    removed: { repo: 'kubernetes/autoscaler', commit: '241ad7af1e', autoscaler: '1.33' },
  },
];
