import type { StartingCluster } from '../starting-cluster';

const empty: StartingCluster = {
  name: 'empty',
  namespace: 'openshift-machine-api',
  machineGroup: 'cluster.x-k8s.io',
  features: () => ({ techPreview: true, admission: false, migration: false }),
};

export default empty;
