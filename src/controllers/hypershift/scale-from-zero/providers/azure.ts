import { HOUR } from '../../../../engine/duration';
import { OPERATOR, upstream } from '../../source';
import { lookupChart } from '../lookup';
import type { Provider } from '../provider';
import { platformsAllowingZero } from '../support';

const azure: Provider = {
  name: 'azure',
  platformType: 'Azure',
  offeredBy: (release) => platformsAllowingZero(release).includes('Azure'),
  chart: lookupChart({
    id: 'azure-instance-types',
    title: 'Scale-from-zero provider for Azure',
    platform: 'azure',
    call: 'Azure Resource SKUs',
    cacheMs: HOUR,
    source: upstream(`${OPERATOR}/nodepool/instancetype/azure/provider.go`, 'GetInstanceTypeInfo'),
  }),
};

export default azure;
