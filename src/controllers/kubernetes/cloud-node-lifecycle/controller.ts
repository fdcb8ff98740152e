import { keyOf, MAIN_SERVER, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { MapiMachines } from '../../machine-api/api/kinds';
import { byProviderId, Nodes, readiness, type Node } from '../../../api/kinds/node';
import { isDeleting, type KubeObject } from '../../../api/object';
import type { Index } from '../../../api/table';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { chart, type Work } from './chart';

type Machine = KubeObject & { spec: { providerID?: string } };

const MACHINE_KINDS: Kind<Machine>[] = [MapiMachines, CapiMachines];

const byNotReady: Index<Node> = (node): string[] => (readiness(node) === 'True' ? [] : ['not ready']);

/** A Machine may go before it has learnt its provider ID, so any Node that is not Ready may be its own. */
function nodesLeftBehind({ verb, object }: WatchEvent<Machine>, around: Surroundings): Key[] {
  if (verb !== 'delete') return [];
  const server = around.nodeServerOf(object.metadata.namespace);
  return around
    .viewOf(server)
    .lookup(Nodes, byNotReady, 'not ready')
    .map((node) => keyOf(Nodes, node, server));
}

export default defineController<Work>({
  name: 'cloud-node-lifecycle',
  title: 'Cloud node lifecycle controller',
  about: 'Deletes a Node that has outlived both its instance and its Machine.',
  chart,
  watches: [
    watch(Nodes, ({ key, object }): Key[] => (readiness(object) === 'True' ? [] : [key])),
    ...MACHINE_KINDS.map((kind) => watch(kind, nodesLeftBehind)),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const node = reconcile.own(Nodes);
    const providerId = node?.spec?.providerID;
    if (!providerId || readiness(node) === 'True' || isDeleting(node)) return undefined;
    // Upstream knows nothing of Machines. Here a Machine keeps its Node, so that `sim instance terminate` shows a lost Node.
    const hasMachine = (kind: Kind<Machine>): boolean =>
      reconcile.viewOf(MAIN_SERVER).lookup(kind, byProviderId, providerId).length > 0;
    return MACHINE_KINDS.some(hasMachine) ? undefined : { node, providerId };
  },
});
