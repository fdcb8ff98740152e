import type { Switch } from '../switch';

export const STARTUP_TIMEOUT_CAN_BE_OFF: Switch<boolean> = {
  name: 'mapi-startup-timeout-can-be-off',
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

export const HEALTH_CHECK_READS_FAILURE: Switch<boolean> = {
  name: 'capi-healthcheck-reads-failure',
  component: 'cluster-api',
  positions: [
    { value: true, means: 'A Machine with a failure reason or message is unhealthy at once.' },
    {
      value: false,
      means: 'A health check ignores failure reasons, so a failed launch waits for the startup timeout.',
    },
  ],
  changes: [{ to: false, repo: 'kubernetes-sigs/cluster-api', commit: '34237d9d1c', capi: '1.11' }],
};
