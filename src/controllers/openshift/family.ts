import type { Family } from '../../model/family';
import { ClusterOperators, ClusterVersions, Infrastructures, MachineConfigPools } from './api/kinds';
import clusterOperator from './cluster-operator/controller';
import machineConfigPool from './machine-config-pool/controller';

/** What OpenShift's procedures read around its machines. */
const openshift: Family = {
  name: 'openshift',
  kinds: [Infrastructures, ClusterVersions, ClusterOperators, MachineConfigPools],
  controllers: [clusterOperator, machineConfigPool],
};

export default openshift;
