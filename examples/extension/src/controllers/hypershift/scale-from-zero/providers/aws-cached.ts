import { HOUR } from '../../../../engine/duration';
import { cachedAwsProvider } from '../switches';
import { lookupChart } from '../lookup';
import type { Provider } from '../provider';

const awsCached: Provider = {
  name: 'aws-cached',
  platformType: 'AWS',
  offeredBy: (release) => release.switchValue(cachedAwsProvider),
  chart: lookupChart({
    id: 'aws-cached-instance-types',
    title: 'Caching scale-from-zero provider for AWS (hypothetical)',
    platform: 'aws',
    call: 'EC2 DescribeInstanceTypes',
    cacheMs: HOUR,
  }),
};

export default awsCached;
