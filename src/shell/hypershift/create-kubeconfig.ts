import { HostedClusters } from '../../controllers/hypershift/api/kinds';
import type { Verb } from '../command';
import { fail } from '../failure';
import { kubeconfigText } from '../kubeconfig';
import { inertFlags } from './inert-flags';
import { managementView } from './management';

// openshift/hypershift 3ee9615567, cmd/kubeconfig/create.go, Render.
export const createKubeconfig: Verb = {
  name: 'create kubeconfig',
  usage: '[--name CLUSTER] > FILE',
  summary: 'Print a kubeconfig for a hosted cluster, or one with a context for each.',
  flags: {
    name: { type: 'string', help: 'The HostedCluster.' },
    namespace: { type: 'string', help: 'Its namespace; clusters by default.' },
    ...inertFlags('port-forward', 'boolean'),
  },
  run(call, args): void {
    args.limited(0);
    call.reads(HostedClusters.id);
    const view = managementView(call);
    const [name, namespace = 'clusters'] = [args.string('name'), args.string('namespace')];
    if (name) {
      const cluster = view.get(HostedClusters, namespace, name) ?? fail(`${HostedClusters.id} "${name}" not found`);
      if (!cluster.status?.kubeconfig) fail("cluster doesn't report a kubeconfig");
    }
    const servers = view
      .list(HostedClusters, namespace)
      .filter(({ metadata, status }) => status?.kubeconfig && (!name || metadata.name === name))
      .map(({ metadata }) => metadata.name);
    if (servers.length === 0) fail(`no HostedCluster in namespace ${namespace} reports a kubeconfig`);
    call.stdout = kubeconfigText(
      servers.map((server) => ({ server, context: name ? 'admin' : `${namespace}-${server}` })),
    );
  },
};
