import { HOUR, SECOND } from '../../../../engine/duration';
import { lookupChart } from '../lookup';
import type { Provider } from '../provider';
import { platformsAllowingZero } from '../support';

/** Upstream has no provider for GCP. This one has Azure's cache and AWS's retry. */
const gcp: Provider = {
  name: 'gcp',
  platformType: 'GCP',
  offeredBy: (release) => platformsAllowingZero(release).includes('GCP'),
  chart: lookupChart({
    id: 'gcp-instance-types',
    title: 'Scale-from-zero provider for GCP (hypothetical)',
    platform: 'gcp',
    call: 'Compute machineTypes.list',
    cacheMs: HOUR,
    retryUnknownMs: 30 * SECOND,
  }),
};

export default gcp;
