import { kubernetesVersion } from '../../../versions/releases';
import type { Verb } from '../../command';

export default {
  name: 'version',
  usage: '',
  summary: 'Print the versions that are simulated.',
  flags: { client: { type: 'boolean', help: 'Only that of the client.' } },
  run(call, args): void {
    const { server, namespace } = call.place(args);
    const { openshift, capi, autoscaler } = call.world.api.profileOf(server, namespace).versions;
    call.print('Client Version: v1.34.3 (simulated)');
    if (args.boolean('client')) return;
    call.print(`Server Version: ${openshift}\nKubernetes Version: ${kubernetesVersion(openshift)}`);
    call.print(`Cluster API Version: ${capi}\nCluster Autoscaler Version: ${autoscaler}`);
  },
} satisfies Verb;
