import { keyFor, keyOf, MAIN_SERVER, type Key } from '../../../api/key';
import { Nodes } from '../../../api/kinds/node';
import { PodDisruptionBudgets, Pods } from '../../../api/kinds/workloads';
import type { Index } from '../../../api/table';
import { defineController, watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { drainRequested, mco } from '../machine-config';
import { chart } from './chart';
import type { Work } from './steps';

const byDrainRequest: Index = (node): string[] => (drainRequested(node) ? ['open'] : []);

export default defineController<Work>({
  name: 'inplace-drainer',
  title: 'In-place drainer',
  about: 'Drains and uncordons a hosted Node when its machine-config daemon asks.',
  chart,
  reconciles: Nodes,
  // Upstream polls instead of watching these two.
  watches: [
    watch(Pods, ({ verb, object: { spec }, server }): Key[] =>
      verb === 'delete' && server !== MAIN_SERVER && spec.nodeName
        ? [keyFor(Nodes, undefined, spec.nodeName, server)]
        : [],
    ),
    watch(PodDisruptionBudgets, ({ server }, around) =>
      around
        .viewOf(server)
        .lookup(Nodes, byDrainRequest, 'open')
        .map((node) => keyOf(Nodes, node, server)),
    ),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const node = reconcile.own(Nodes);
    if (!node || reconcile.server === MAIN_SERVER || !drainRequested(node)) return undefined;
    return { node, request: mco(node, 'desiredDrain'), toEvict: [], stopping: 0, refusals: [] };
  },
});
