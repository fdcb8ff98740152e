import { commandWithVerbs } from '../command';
import { createClusterVerbs } from '../hypershift/create-cluster';
import { createKubeconfig } from '../hypershift/create-kubeconfig';
import { createAwsPool, createAzurePool } from '../hypershift/create-nodepool';
import { install } from '../hypershift/install';
import { KUBECONFIG_FLAG } from '../invocation';

export default commandWithVerbs(['hypershift', 'hcp'], {
  summary: 'hypershift and hcp install the HyperShift operator, and create hosted clusters and NodePools.',
  verbs: [install, ...createClusterVerbs, createAwsPool, createAzurePool, createKubeconfig],
  flags: KUBECONFIG_FLAG,
});
