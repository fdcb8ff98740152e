import { CAPI_GROUP } from '../../api/cluster-api/names';
import { CAPI_NAMESPACE, MAPI_NAMESPACE } from '../../api/machine-api/names';
import { installCluster } from '../cluster-api-install';
import { installMachines } from '../openshift-install';
import type { StartingCluster } from '../starting-cluster';

const techPreview: StartingCluster = {
  name: 'openshift-tech-preview',
  namespace: MAPI_NAMESPACE,
  machineGroup: CAPI_GROUP,
  features: ({ platform, profile }) => ({
    techPreview: true,
    admission: true,
    migration: platform === 'aws' && profile.atLeast('openshift', '4.19'),
  }),
  build(world): void {
    installCluster(world, CAPI_NAMESPACE);
    installMachines(world);
  },
};

export default techPreview;
