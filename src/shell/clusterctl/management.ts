import { MAIN_SERVER } from '../../api/key';
import type { View } from '../../api/view';
import type { Profile } from '../../versions/profile';
import { Failure } from '../failure';
import type { Arguments, Flags } from '../flags';
import { KUBECONFIG_FLAG, type Invocation } from '../invocation';

export const COMMON_FLAGS: Flags = {
  ...KUBECONFIG_FLAG,
  'kubeconfig-context': {
    type: 'string',
    completes: 'contexts',
    help: 'The management cluster, if not the current one.',
  },
  namespace: { type: 'string', short: 'n', completes: 'namespaces', help: 'The namespace, if not the current one.' },
  config: { type: 'string', inert: true, help: "clusterctl's own configuration." },
  v: { type: 'integer', short: 'v', inert: true, help: 'The log level.' },
};

/** A failure in clusterctl's form. */
export function refuse(message: string): never {
  throw new Failure(`Error: ${message}`);
}

/** Where a command looks. clusterctl is taken to be of the release that serves that namespace. */
export function managementOf(call: Invocation, args: Arguments): { view: View; namespace: string; profile: Profile } {
  const { api } = call.world;
  const server = call.serverOf(args.string('kubeconfig-context') || call.context);
  if (server !== MAIN_SERVER) refuse(`${server} is a hosted cluster, and clusterctl needs the management cluster`);
  const namespace = args.string('namespace') || (call.script.kubeconfig.namespaces[server] ?? 'default');
  call.reads('*');
  return { view: api.view(), namespace, profile: api.profileOf(server, namespace) };
}
