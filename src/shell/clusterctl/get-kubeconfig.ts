import { Secrets } from '../../api/kinds/core';
import { kubeconfigSecret } from '../../controllers/cluster-api/api/endpoint';
import { Clusters } from '../../controllers/cluster-api/api/kinds';
import type { Verb } from '../command';
import { managementOf, refuse } from './management';

// Cluster API v1.12.11, cmd/clusterctl/client/cluster/workload_cluster.go, GetKubeconfig.
export const getKubeconfig: Verb = {
  name: 'get kubeconfig',
  usage: 'NAME > FILE',
  summary:
    'Print the kubeconfig of a Cluster. Its Nodes are in the management cluster here, so that is where it leads.',
  run(call, args): void {
    const [name = refuse('please specify a workload cluster name')] = args.limited(1);
    const { view, namespace } = managementOf(call, args);
    const cluster = view.get(Clusters, namespace, name);
    // A control plane that is not simulated writes none, though a real one would have.
    const implied = cluster?.status?.initialization?.controlPlaneInitialized ? kubeconfigSecret(cluster) : undefined;
    const secret = view.get(Secrets, namespace, `${name}-kubeconfig`) ?? implied;
    if (!secret)
      refuse(`"${name}-kubeconfig" not found in namespace "${namespace}": secrets "${name}-kubeconfig" not found`);
    const value = secret.data?.value ?? refuse('missing key "value" in secret data');
    try {
      call.print(atob(value));
    } catch {
      refuse(`the value of Secret ${name}-kubeconfig is not base64`);
    }
  },
};
