import { SECOND } from '../../../../engine/duration';
import { OPERATOR, upstream } from '../../source';
import { lookupChart } from '../lookup';
import type { Provider } from '../provider';
import { capacityWriter } from '../support';

const aws: Provider = {
  name: 'aws',
  platformType: 'AWS',
  offeredBy: (release) => capacityWriter(release) !== 'none',
  chart: lookupChart({
    id: 'aws-instance-types',
    title: 'Scale-from-zero provider for AWS',
    platform: 'aws',
    call: 'EC2 DescribeInstanceTypes',
    retryUnknownMs: 30 * SECOND,
    source: upstream(`${OPERATOR}/nodepool/instancetype/aws/provider.go`, 'GetInstanceTypeInfo'),
  }),
};

export default aws;
