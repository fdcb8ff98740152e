import type { Switch } from '../../../versions/switch';
import { repo } from '../common/changed';

export type Reported = 'nothing' | 'flag' | 'flagAndCondition';

export const absentInfrastructureReports: Switch<Reported> = {
  name: 'absentInfrastructureReports',
  component: 'cluster-api',
  values: [
    {
      value: 'nothing',
      means: 'A Cluster with a controlPlaneRef and no infrastructureRef stays Pending, and gets no instances.',
    },
    {
      value: 'flag',
      means:
        'A Cluster with no infrastructureRef has infrastructureReady, but no such condition, so no health check timeout runs.',
    },
    { value: 'flagAndCondition', means: 'It has the InfrastructureReady condition too.' },
  ],
  changes: [
    { to: 'flag', repo, commit: 'a6e73adacf', capi: '1.7', openshift: '4.18' },
    { to: 'flagAndCondition', repo, commit: '4a0900c5e7', capi: '1.7', openshift: '4.18' },
  ],
};
