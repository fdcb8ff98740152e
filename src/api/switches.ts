import type { Switch } from '../versions/switch';

// The switches that a kind's own rules read. The others are with their controllers.

export const startupTimeoutCanBeOff: Switch<boolean> = {
  name: 'startupTimeoutCanBeOff',
  component: 'machine-api',
  positions: [
    {
      value: false,
      means: 'A health check always has a startup timeout: "0" is refused, and "0s" runs out at once.',
    },
    { value: true, means: 'A nodeStartupTimeout of 0 turns the startup check off.' },
  ],
  changes: [{ to: true, repo: 'openshift/machine-api-operator', commit: '6afce911d', openshift: '4.8' }],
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
    { to: 'awsAndAzure', repo: 'openshift/hypershift', commit: 'ca3d34776b', openshift: 'main' },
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
