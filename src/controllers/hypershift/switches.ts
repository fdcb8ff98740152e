import type { Switch } from '../../versions/switch';

const repo = 'openshift/hypershift';

export const completenessCheck: Switch<'v1beta1Only' | 'withConversionData' | 'withV1beta2'> = {
  name: 'completenessCheck',
  component: 'hypershift',
  positions: [
    { value: 'v1beta1Only', means: 'A rollout is complete when the three v1beta1 counts equal the desired count.' },
    {
      value: 'withConversionData',
      means: 'The counts in the conversion-data annotation must agree too, though a status write never refreshes them.',
    },
    { value: 'withV1beta2', means: 'The up-to-date and available counts under status.v1beta2 must agree too.' },
  ],
  changes: [
    { to: 'withConversionData', repo, commit: 'f1b235f0af', openshift: '4.23' },
    { to: 'withV1beta2', repo, commit: '5ae09a372a', openshift: '4.23' },
  ],
};

export const scaleFromZeroWriter: Switch<'none' | 'machineDeploymentsOnly' | 'nodePool'> = {
  name: 'scaleFromZeroWriter',
  component: 'hypershift',
  positions: [
    { value: 'none', means: 'Nothing tells the autoscaler the size of an empty NodePool.' },
    {
      value: 'machineDeploymentsOnly',
      means: 'A controller of its own writes capacity annotations on MachineDeployments, so an InPlace pool gets none.',
    },
    { value: 'nodePool', means: 'The NodePool controller writes capacity annotations on whichever child a pool has.' },
  ],
  changes: [
    { to: 'machineDeploymentsOnly', repo, commit: '0b1ba21a59', openshift: '4.22' },
    { to: 'nodePool', repo, commit: '9100a59e69', openshift: '4.22' },
  ],
};

export const zeroMinimumNeedsProvider: Switch<boolean> = {
  name: 'zeroMinimumNeedsProvider',
  component: 'hypershift',
  positions: [
    { value: false, means: 'An AWS pool may shrink to 0 even if nothing can tell the autoscaler its size.' },
    { value: true, means: "A minimum of 0 counts as 1 unless the operator has a provider for the pool's platform." },
  ],
  changes: [{ to: true, repo, commit: 'ca3d34776b', openshift: '4.23' }],
};

export const upstreamCapacityKeys: Switch<boolean> = {
  name: 'upstreamCapacityKeys',
  component: 'hypershift',
  positions: [
    { value: false, means: 'HyperShift writes CPU, memory and GPUs under machine.openshift.io keys alone.' },
    { value: true, means: 'It also writes them under the capacity.cluster-autoscaler.kubernetes.io keys.' },
  ],
  changes: [],
};

export const zeroMinimumPlatforms: Switch<'none' | 'aws' | 'awsAndAzure'> = {
  name: 'zeroMinimumPlatforms',
  component: 'hypershift',
  positions: [
    { value: 'none', means: "A NodePool's autoScaling.min must be at least 1." },
    { value: 'aws', means: 'autoScaling.min may be 0 on AWS.' },
    { value: 'awsAndAzure', means: 'autoScaling.min may be 0 on AWS and Azure, and Azure has a provider.' },
  ],
  changes: [
    { to: 'aws', repo: 'openshift/hypershift', commit: 'c48a216f87', openshift: '4.22' },
    { to: 'awsAndAzure', repo: 'openshift/hypershift', commit: 'ca3d34776b', openshift: '4.23' },
  ],
};

export const gcpScaleFromZero: Switch<boolean> = {
  name: 'gcpScaleFromZero',
  component: 'hypershift',
  positions: [
    { value: false, means: 'GCP has no scale-from-zero provider, and its pools need a minimum of 1.' },
    { value: true, means: 'GCP has a scale-from-zero provider, and its pools may have a minimum of 0.' },
  ],
  changes: [],
};
