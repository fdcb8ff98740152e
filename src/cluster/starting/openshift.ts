import { MAPI_GROUP, MAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import { installOpenShift } from '../openshift-install';
import type { StartingCluster } from '../starting-cluster';

const openshift: StartingCluster = {
  name: 'openshift',
  namespace: MAPI_NAMESPACE,
  machineGroup: MAPI_GROUP,
  features: () => ({ techPreview: false, admission: true, migration: false }),
  build: installOpenShift,
};

export default openshift;
