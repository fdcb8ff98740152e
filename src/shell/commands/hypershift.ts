import { commandWithVerbs } from '../command';
import { createAwsPool, createAzurePool } from '../hypershift/create-nodepool';
import { install } from '../hypershift/install';

export default commandWithVerbs(['hypershift', 'hcp'], {
  summary: 'hypershift and hcp install the HyperShift operator, and create NodePools.',
  verbs: [install, createAwsPool, createAzurePool],
});
