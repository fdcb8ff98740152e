import type { Switch } from '../switch';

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
