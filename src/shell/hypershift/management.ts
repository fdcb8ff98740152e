import { MAIN_SERVER } from '../../api/key';
import type { View } from '../../api/view';
import { fail } from '../failure';
import type { Invocation } from '../invocation';

/** The management cluster's objects. It fails under a hosted cluster's kubeconfig, as the real command does. */
export function managementView(call: Invocation): View {
  const { kubeconfigFile } = call;
  if (kubeconfigFile && call.place().server !== MAIN_SERVER)
    fail(
      `${call.name} needs the management cluster, and the kubeconfig "${kubeconfigFile.path}" is a hosted cluster's`,
    );
  return call.world.api.view();
}
